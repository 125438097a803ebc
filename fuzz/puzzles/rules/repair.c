// From any proposed values to a legal board. With no proposed values at all, that makes a random
// one.
#include "fuzz/puzzles/rules/rules.h"

// The first fields are most likely sizes, and the others cells.
enum { HEADER_FIELDS = 4 };
// A repair may take so many calls of the format, and at least a few passes.
enum { MOST_CALLS = 200000, LEAST_PASSES = 8, MOST_PASSES = 400 };

struct style random_style(struct random *random, int reach) {
    struct style style = {.random = random, .reach = reach};
    style.density = random_one_in(random, 4) ? 16 : random_between(random, 1, 12);
    style.favourite = random_one_in(random, 4) ? random_between(random, 1, 3) : 0;
    return style;
}

static int draw_number(const struct style *style, const struct field *field, int plainest) {
    struct random *random = style->random;
    int64_t reach = style->reach;
    // Most numbers of a wide range are large, and small ones are as telling.
    if (!style->is_uniform && reach > 32 && field->most - (int64_t)field->least > 32 &&
        random_one_in(random, 2))
        reach = 1 + (int64_t)(random_bits(random) >> 33 >> random_below(random, 31)) % reach;
    int64_t least = plainest - reach < field->least ? field->least : plainest - reach;
    int64_t most = plainest + reach > field->most ? field->most : plainest + reach;
    if (!style->is_uniform && random_one_in(random, 6))
        return (int)(random_one_in(random, 3) ? least : most);
    return (int)(least + (int64_t)(random_bits(random) % (uint64_t)(most - least + 1)));
}

// Pieces are placed later, so a few more draws try to avoid them.
int draw_value(const struct style *style, const struct fields *fields, const struct field *field) {
    const char *choices = choices_of(fields, field);
    int value = plainest_value(fields, field);
    if (!choices)
        return style->random ? draw_number(style, field, value) : value;
    for (int tries = 0; tries == 0 || (tries < 16 && is_piece(fields, field, value)); tries++)
        value = (unsigned char)choices[style->random ? random_below(style->random, field->most + 1)
                                                     : smaller(tries, field->most)];
    return value;
}

static int fresh_value(const struct style *style, const struct fields *fields,
                       const struct field *field) {
    const char *choices = choices_of(fields, field);
    if (!style->random || (fields->count < HEADER_FIELDS && !choices) ||
        random_below(style->random, 16) < style->density)
        return draw_value(style, fields, field);
    int plainest = plainest_value(fields, field);
    int favourite = choices ? choices[style->favourite % (field->most + 1)]
                    : style->favourite == 1
                        ? field->most
                        : plainest + (style->favourite && plainest < field->most);
    return is_piece(fields, field, favourite) ? draw_value(style, fields, field) : favourite;
}

struct repairing {
    const struct style *style;
    const struct field *in_order; // or NULL
    int count;
    // Or else this, if it is set.
    int (*draw)(void *context, const struct fields *fields, const struct field *field);
    void *context;
};

static const char TOO_LARGE[] = "the board is too large";

// By key. A proposal counts if it has this repair's stamp.
struct proposal {
    unsigned stamp : 31, is_pinned : 1;
    int value;
};
static struct proposal *proposals;
static struct proposal fresh; // with this repair's stamp
static struct fields fields;
static struct {
    char rule[200];
    int line;
} last_refusal;

static struct proposal proposal_for(int value, bool is_pinned) {
    struct proposal proposal = fresh;
    proposal.value = value;
    proposal.is_pinned = is_pinned;
    return proposal;
}

static void propose(const struct field *list, int count) {
    for (int i = 0; i < count; i++)
        proposals[list[i].key] = proposal_for(list[i].value, list[i].is_pinned);
}

static void supply(struct pass *pass, struct field *field, const char *) {
    const struct repairing *repairing = pass->context;
    if (fields.count == repairing->style->most_fields && fields.count > 0)
        refuse_board(pass, TOO_LARGE);
    struct proposal proposal = repairing->draw ? fresh : proposals[field->key];
    if (repairing->in_order && fields.count < repairing->count) {
        const struct field *proposed = &repairing->in_order[fields.count];
        proposal = proposal_for(proposed->value, proposed->is_pinned);
    } else if (repairing->draw) {
        proposal = proposal_for(repairing->draw(repairing->context, &fields, field), false);
    }
    if (proposal.stamp == fresh.stamp && field->choices < 0)
        proposal.value = larger(field->least, smaller(field->most, proposal.value));
    bool is_granted = proposal.stamp == fresh.stamp && allows(&fields, field, proposal.value);
    field->value = is_granted ? proposal.value : fresh_value(repairing->style, &fields, field);
    field->is_pinned = is_granted && proposal.is_pinned;
}

// A cell for the piece to leave, or one without a piece for it to go to. A pinned one is the last
// resort. Returns NULL if there is none.
static struct field *cell_for(const struct style *style, struct miscount miscount) {
    int size = miscount.end - miscount.first;
    int start = style->random ? random_below(style->random, size) : 0;
    for (int i = 0; i < 2 * size; i++) {
        struct field *cell = &fields.items[miscount.end - 1 - (start + i) % size];
        if (cell->choices < 0 || cell->most == 0 || (cell->is_pinned && i < size))
            continue;
        if (miscount.found > miscount.wanted
                ? cell->value == miscount.piece
                : allows(&fields, cell, miscount.piece) && !is_piece(&fields, cell, cell->value))
            return cell;
    }
    return NULL;
}

// A value for a cell that has a piece too many: one that is no piece, or else the rarest piece.
static int replacement_for(const struct field *cell, struct miscount miscount) {
    int best = cell->value;
    int most_lacking = 0;
    for (const char *choice = choices_of(&fields, cell); *choice; choice++) {
        if (!is_piece(&fields, cell, *choice))
            return *choice;
        int lacking = 0;
        for (const char *piece = fields.strings + cell->pieces; *piece; piece++)
            lacking += *piece == *choice;
        for (int i = miscount.first; i < miscount.end; i++)
            lacking -= fields.items[i].choices >= 0 && fields.items[i].value == *choice;
        best = lacking > most_lacking ? *choice : best;
        most_lacking = larger(lacking, most_lacking);
    }
    return best;
}

enum mending { WAS_RIGHT, MENDED, CANNOT_MEND };

static enum mending mend_pieces(const struct style *style) {
    struct miscount miscount;
    int changes = 0;
    for (; find_miscount(&fields, &miscount); changes++) {
        struct field *cell = cell_for(style, miscount);
        if (!cell || changes > 2 * fields.count) {
            snprintf(last_refusal.rule, sizeof last_refusal.rule,
                     "ts_pieces() asks for %d of '%c', which the choices of its cells do not allow",
                     miscount.wanted, miscount.piece);
            last_refusal.line = 0;
            return CANNOT_MEND;
        }
        cell->value =
            miscount.found > miscount.wanted ? replacement_for(cell, miscount) : miscount.piece;
    }
    return changes ? MENDED : WAS_RIGHT;
}

// A rule is most likely about the fields just before it.
static void redraw_one(const struct style *style) {
    struct random *random = style->random;
    int span = random_one_in(random, 3) ? fields.count : smaller(fields.count, 3);
    struct field *field = &fields.items[fields.count - 1 - random_below(random, span)];
    struct style wider = *style;
    wider.reach = larger(style->reach, fields.count);
    field->value = draw_value(&wider, &fields, field);
}

static bool run_passes(struct repairing repairing, ts_board *board) {
    const struct style *style = repairing.style;
    struct pass pass = {.supply = supply, .context = &repairing, .fields = &fields};
    for (int passes = 0, calls = 0;
         passes < LEAST_PASSES || (calls < MOST_CALLS && passes < MOST_PASSES); passes++) {
        bool holds = run_format(&pass);
        enum mending mending = pass.refusal == TOO_LARGE ? CANNOT_MEND : mend_pieces(style);
        if (holds && mending == WAS_RIGHT) {
            seal_board(&fields, board);
            return true;
        }
        if (!holds) {
            snprintf(last_refusal.rule, sizeof last_refusal.rule, "%s", pass.refusal);
            last_refusal.line = pass.refusal_line;
        }
        if (mending != MENDED &&
            (!style->random || fields.count == 0 || holds || pass.refusal == TOO_LARGE))
            return false;
        if (mending != MENDED)
            redraw_one(style);
        propose(fields.items, fields.count);
        repairing = (struct repairing){.style = style};
        calls += fields.count;
    }
    return false;
}

static void start_repair(void) {
    if (!proposals)
        proposals = must_map((size_t)key_count() * sizeof *proposals);
    fresh.stamp++;
    *last_refusal.rule = '\0';
}

bool repair(const struct field *list, int count, enum matching matching, const struct style *style,
            ts_board *board) {
    start_repair();
    if (matching == BY_KEY)
        propose(list, count);
    return run_passes(
        (struct repairing){style, matching == BY_ORDER ? list : NULL, count, NULL, NULL}, board);
}

bool repair_drawing(int (*draw)(void *context, const struct fields *fields,
                                const struct field *field),
                    void *context, const struct style *style, ts_board *board) {
    start_repair();
    return run_passes((struct repairing){style, NULL, 0, draw, context}, board);
}

struct fields fields_of_last_repair(void) {
    return fields;
}

bool was_too_large(void) {
    return strcmp(last_refusal.rule, TOO_LARGE) == 0;
}

const char *last_broken_rule(int *line) {
    *line = last_refusal.line;
    return last_refusal.rule;
}
