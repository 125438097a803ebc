// From any wishes to a legal board. With no wishes at all, that makes a random one.
#include "fuzz/boards/allocate.h"
#include "fuzz/own/own.h"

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
};

// By key. A wish counts if it has this repair's stamp.
struct wish {
    uint64_t stamp;
    int value;
    bool is_pinned;
};
static struct wish *wishes;
static uint64_t stamp;
static struct fields fields;
static struct {
    char rule[200];
    int line;
} last_refusal;

static void wish_for(const struct field *list, int count) {
    for (int i = 0; i < count; i++)
        wishes[list[i].key] = (struct wish){stamp, list[i].value, list[i].is_pinned};
}

static void supply(struct pass *pass, struct field *field, const char *name) {
    (void)name;
    const struct repairing *repairing = pass->context;
    struct wish wish = wishes[field->key];
    if (repairing->in_order && fields.count < repairing->count) {
        const struct field *wished = &repairing->in_order[fields.count];
        wish = (struct wish){stamp, wished->value, wished->is_pinned};
    }
    if (wish.stamp == stamp && field->choices < 0)
        wish.value = larger(field->least, smaller(field->most, wish.value));
    bool is_granted = wish.stamp == stamp && allows(&fields, field, wish.value);
    field->value = is_granted ? wish.value : fresh_value(repairing->style, &fields, field);
    field->is_pinned = is_granted && wish.is_pinned;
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

bool repair(const struct field *list, int count, enum matching matching, const struct style *style,
            ts_board *board) {
    if (!wishes)
        wishes = must_allocate((size_t)key_count(), sizeof *wishes);
    stamp++;
    struct repairing repairing = {style, matching == BY_ORDER ? list : NULL, count};
    if (matching == BY_KEY)
        wish_for(list, count);
    struct pass pass = {.supply = supply, .context = &repairing, .fields = &fields};
    for (int passes = 0, calls = 0;
         passes < LEAST_PASSES || (calls < MOST_CALLS && passes < MOST_PASSES); passes++) {
        bool holds = run_format(&pass);
        enum mending mending = mend_pieces(style);
        if (holds && mending == WAS_RIGHT) {
            seal_board(&fields, board);
            return true;
        }
        if (!holds) {
            snprintf(last_refusal.rule, sizeof last_refusal.rule, "%s", pass.refusal);
            last_refusal.line = pass.refusal_line;
        }
        if (mending != MENDED && (!style->random || fields.count == 0 || holds))
            return false;
        if (mending != MENDED)
            redraw_one(style);
        wish_for(fields.items, fields.count);
        repairing.in_order = NULL;
        calls += fields.count;
    }
    return false;
}

struct fields fields_of_last_repair(void) {
    return fields;
}

// The plainest board, or else the first that chance finds. It stands in whenever a repair fails.
static const ts_board *first_board(void) {
    enum { TRIES = 300 };
    static ts_board *board;
    if (board)
        return board;
    board = board_new(&own.rules);
    struct random random = random_seeded(0);
    struct style style = {0};
    for (int tries = 0; !repair(NULL, 0, BY_KEY, &style, board); tries++) {
        if (tries == TRIES)
            rules_fault(last_refusal.line,
                        "no board was found that fits the format, in %d tries. The last broke "
                        "this: %s\nIf few random boards keep that rule, put it in the bounds of "
                        "ts_int() or in ts_pieces(), or require it of each value as it is read.",
                        TRIES, last_refusal.rule);
        style = random_style(&random, 1 << tries % 31 / (tries < TRIES / 2 ? 6 : 1));
    }
    return board;
}

static void make_in_style(struct style style, ts_board *board) {
    for (int tries = 0; tries < 8; tries++)
        if (repair(NULL, 0, BY_KEY, &style, board))
            return;
    board_copy(board, first_board());
    for (int edits = 0; edits < 8; edits++)
        own_edit(style.random, board, false);
}

void own_small(struct random *random, ts_board *board) {
    int reach = random_one_in(random, 4)
                    ? random_between(random, 6, random_one_in(random, 4) ? 40 : 12)
                    : random_between(random, 1, 5);
    make_in_style(random_style(random, reach), board);
}

void own_sketch(struct random *random, ts_board *board) {
    static const int reaches[] = {4, 10, 30, 100, 1000, 30000, INT_MAX, INT_MAX};
    int reach = reaches[random_below(random, sizeof reaches / sizeof *reaches)];
    make_in_style(random_style(random, reach), board);
}

void own_uniform(struct random *random, ts_board *board) {
    make_in_style(
        (struct style){.random = random, .reach = INT_MAX, .density = 16, .is_uniform = true},
        board);
}

void own_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    struct random random = random_seeded(hash_bytes(bytes, size));
    if (size == 0)
        board_copy(board, first_board());
    else
        own_small(&random, board);
}
