#include "fuzz/puzzles/rules/make.h"

// A rule that trying again has met before is worth more tries.
enum { LEAST_PATIENCE_FOR_ITEMS = 200 };
enum { SIZES_MAX = 16, MOST_ENDINGS = 4, LEAST_PASSES = 8, LAST = 4, RECENT = 32 };

struct maker {
    struct pass pass;
    struct making *making;
    int count;                // of the values that the last pass got
    int again_from, again_to; // those that are chosen again
    int replaced[LAST];
    int lacking, lacking_from; // a piece, and the value from which on it may be placed
    int item_size;             // the values since the rule before the one that refused
    int overcome;              // places at which a rule was met by trying again
    int furthest, stalls;      // the most values so far, and the passes since
    int size_count;
    struct size {
        const char *name;
        int place, least;
    } sizes[SIZES_MAX]; // what might be one: the first number of each name, and the latest lists
};

static int *values;
static int room;

static void note_size(struct maker *maker, const struct field *field) {
    int known = 0;
    while (known < maker->size_count && maker->sizes[known].name != field->text)
        known++;
    if (known < SIZES_MAX && (known == maker->size_count || field->kind == LENGTH))
        maker->sizes[known] = (struct size){field->text, maker->pass.count, field->least};
    maker->size_count += known == maker->size_count && known < SIZES_MAX;
}

static void supply(struct pass *pass, struct field *field) {
    struct maker *maker = (struct maker *)pass;
    struct making *making = maker->making;
    int place = pass->count;
    making->is_too_large = place > 0 && place == making->most_values;
    if (making->is_too_large)
        refuse_board(pass, "the board is too large");
    RESERVE(values, room, place + 1);
    bool is_again = place < maker->count;
    bool is_kept = is_again && (place < maker->again_from || place >= maker->again_to) &&
                   allows(field, values[place]);
    int value =
        is_kept ? values[place] : making->chooser->choose(making->chooser, pass, field, is_again);
    if (field->kind != CHARACTER) {
        note_size(maker, field);
    } else if (maker->lacking && place >= maker->lacking_from && !is_piece(pass, value) &&
               allows(field, maker->lacking)) {
        value = maker->lacking;
        maker->lacking = 0;
    } else {
        value = within_pieces(pass, field, value);
    }
    field->value = values[place] = value;
}

static bool run_pass(struct maker *maker) {
    enum { A_PASS = 16 };
    maker->size_count = 0;
    bool holds = run_format(&maker->pass);
    maker->making->calls +=
        maker->pass.count + A_PASS +
        (int64_t)(loaded.facts.board_size < LEAST_PAGED ? loaded.facts.board_size : LEAST_PAGED) /
            512;
    maker->again_to = maker->lacking = 0;
    return holds;
}

// The largest value of a size, under its own, with which the board passes that rule. Its own if
// none.
static int fitting_size(struct maker *maker, const int *kept, struct size size, int line) {
    int64_t fits = size.least - 1LL;
    for (int64_t refused = kept[size.place]; refused - fits > 1;) {
        int64_t tried = fits < size.least ? size.least : (fits + refused) / 2;
        memcpy(values, kept, (size_t)maker->count * sizeof *kept);
        values[size.place] = (int)tried;
        if (run_pass(maker) || maker->pass.refusal_line != line)
            fits = tried;
        else
            refused = tried;
    }
    return fits < size.least ? kept[size.place] : (int)fits;
}

// Lowers the latest size that lets the board pass the rule, and no further than it must.
static bool end_list(struct maker *maker) {
    // The last pass may have been undone.
    bool holds = run_pass(maker);
    maker->count = maker->pass.count;
    if (holds)
        return true;
    const struct maker stalled = *maker;
    size_t bytes = (size_t)maker->count * sizeof *values;
    int *kept = memcpy(must_allocate(1, bytes), values, bytes);
    bool is_lowered = false;
    for (const struct size *size = stalled.sizes + stalled.size_count;
         !is_lowered && size-- > stalled.sizes;) {
        int fits = fitting_size(maker, kept, *size, stalled.pass.refusal_line);
        is_lowered = fits < kept[size->place];
        kept[size->place] = fits;
    }
    memcpy(values, kept, bytes);
    free(kept);
    return is_lowered;
}

// A rule is most likely about the values since the rule before it, or else about the last few.
static void choose_again(struct maker *maker) {
    struct random *random = maker->making->random;
    // A smaller size is the easy way past most rules, so the first values come last.
    bool keeps_sizes =
        maker->count > HEADER_FIELDS && maker->stalls < maker->making->patience * 3 / 4;
    int open = maker->count - (keeps_sizes ? HEADER_FIELDS - 1 : 0);
    bool is_item = maker->item_size > 0 && maker->item_size <= LAST;
    int kind = maker->stalls < 2 ? 0 : random_below(random, is_item ? 12 : 4);
    int span = kind == 1 ? RECENT : kind == 2 ? open : smaller(1 + maker->stalls, LAST);
    int back = is_item && (kind == 0 || kind > 3) ? maker->item_size
                                                  : 1 + random_below(random, smaller(span, open));
    maker->again_from = maker->count - smaller(back, open);
    maker->again_to = kind == 1 || kind == 2 ? maker->again_from + 1 : maker->count;
    memcpy(maker->replaced, values + maker->again_from,
           (size_t)(maker->again_to - maker->again_from) * sizeof *values);
}

// A choice that is refused sooner would lose the items after it, so it is undone. Late on, some
// stay, since a path can lead into a corner.
static bool undo_if_worse(struct maker *maker, int again_to) {
    if (again_to == 0 || maker->pass.count >= maker->count ||
        ((maker->stalls > maker->making->patience / 2 && maker->stalls % 8 == 0) &&
         maker->count - maker->pass.count < RECENT / 4))
        return false;
    memcpy(values + maker->again_from, maker->replaced,
           (size_t)(again_to - maker->again_from) * sizeof *values);
    maker->stalls++;
    return true;
}

// It may not fit from there on. The next pass then tries another place.
static void place_piece(struct maker *maker) {
    const struct pass *pass = &maker->pass;
    maker->lacking = pass->lacking_piece;
    maker->lacking_from =
        random_between(maker->making->random, pass->first_of_pieces, pass->count - 1);
}

static void note_refusal(struct maker *maker, bool has_placed) {
    struct making *making = maker->making;
    const struct pass *pass = &maker->pass;
    bool is_further = pass->count > maker->furthest;
    maker->overcome += is_further && maker->furthest > 0;
    maker->stalls = is_further ? 0 : maker->stalls + !has_placed;
    maker->furthest = larger(maker->furthest, pass->count);
    maker->count = pass->count;
    maker->item_size = pass->count - pass->ruled[1];
    making->refusals += !pass->lacking_piece;
    making->rule_line = pass->refusal_line;
    making->rule[0] = '\0';
    strncat(making->rule, pass->refusal, sizeof making->rule - 1);
}

bool make_board(struct making *making, ts_board *board) {
    struct maker maker = {.pass = {.supply = supply, .board = board, .checks_places = true},
                          .making = making};
    for (int passes = 0, endings = 0, pieces = 0, again_to = 0; !run_pass(&maker); passes++) {
        if (making->is_too_large || maker.pass.count == 0)
            return false;
        bool is_undone = undo_if_worse(&maker, again_to);
        if (!is_undone)
            note_refusal(&maker, maker.pass.pieces_placed > pieces);
        pieces = is_undone ? pieces : maker.pass.pieces_placed;
        bool is_spent = making->calls > making->most_calls && passes >= LEAST_PASSES + pieces;
        if (is_spent || maker.stalls > larger(making->patience,
                                              maker.overcome ? LEAST_PATIENCE_FOR_ITEMS : 0)) {
            if (endings++ == MOST_ENDINGS || !end_list(&maker))
                return false;
            maker.furthest = maker.stalls = passes = 0;
        } else if (maker.pass.lacking_piece && !is_undone) {
            place_piece(&maker);
        } else {
            choose_again(&maker);
        }
        again_to = maker.again_to;
    }
    return true;
}
