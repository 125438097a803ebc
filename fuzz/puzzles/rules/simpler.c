// Boards one step simpler: with fewer fields, or with values nearer to the plainest.
#include "fuzz/puzzles/rules/rules.h"

enum { SIZE_FIELDS = 6, HALVINGS = 32, LOW_VALUES = 32 };

static struct fields fields; // of the board that is being shrunk
static struct field *proposals;
static int longest_side; // of its text, in lines or in fields

static int64_t distance_from_plainest(const struct fields *list, const struct field *field) {
    const char *choices = choices_of(list, field);
    return choices ? strchr(choices, field->value) - choices
                   : (int64_t)field->value - plainest_value(list, field);
}

// Each step must lower this order, so shrinking ends.
static bool is_simpler(const ts_board *board) {
    static struct fields others;
    if (rules_board(board)->count != fields.count)
        return rules_board(board)->count < fields.count;
    list_fields(board, &others, NULL);
    int64_t gain = 0;
    for (int i = 0; i < fields.count; i++)
        gain += llabs(distance_from_plainest(&fields, &fields.items[i])) -
                llabs(distance_from_plainest(&others, &others.items[i]));
    return gain > 0;
}

static void start_proposals(void) {
    memcpy(proposals, fields.items, (size_t)fields.count * sizeof *proposals);
}

static bool grant(int count, enum matching matching, ts_board *simpler) {
    return repair(proposals, count, matching, &(struct style){0}, simpler);
}

// All the way to the plainest value, then half of the way, a quarter, and so on down to one step.
static bool lower(int place, int halvings, ts_board *simpler) {
    const struct field *field = &fields.items[place];
    int64_t distance = distance_from_plainest(&fields, field);
    int64_t step = distance / (INT64_C(1) << halvings);
    if (step == 0)
        return false;
    start_proposals();
    proposals[place].value = field->choices < 0 ? (int)(field->value - step)
                                                : choices_of(&fields, field)[distance - step];
    proposals[place].is_pinned = true;
    return grant(fields.count, BY_KEY, simpler);
}

// A mistake about numbers often shows at scattered values, which halving passes by.
static bool make_low(int place, int value, ts_board *simpler) {
    const struct field *field = &fields.items[place];
    if (field->choices >= 0 || distance_from_plainest(&fields, field) <= 2 * LOW_VALUES)
        return false;
    start_proposals();
    proposals[place].value = plainest_value(&fields, field) + value;
    return grant(fields.count, BY_KEY, simpler);
}

// Numbers may have to stay equal, or a fixed distance apart. So all those that are at least as
// large as this one go down together.
static bool lower_together(int place, int halvings, ts_board *simpler) {
    const struct field *field = &fields.items[place];
    int step = field->choices < 0 ? larger(field->value, 0) >> smaller(halvings, 31) : 0;
    if (step == 0)
        return false;
    start_proposals();
    for (int i = 0; i < fields.count; i++)
        if (proposals[i].choices < 0 && proposals[i].value >= field->value)
            proposals[i].value -= step;
    return grant(fields.count, BY_KEY, simpler);
}

// A size that goes down by one loses the last line, the last column or both. This takes out
// another in its place: the line or column so many before the last.
static bool take_out(int size, int lines_back, int columns_back, ts_board *simpler) {
    if (fields.items[size].choices >= 0 ||
        distance_from_plainest(&fields, &fields.items[size]) <= 0)
        return false;
    start_proposals();
    proposals[size].value--;
    // Without its last line the board may break a rule, but that still shows which fields go.
    grant(fields.count, BY_KEY, simpler);
    const struct fields kept = fields_of_last_repair();
    if (kept.count >= fields.count)
        return false;
    LOCAL_ARRAY(bool, is_kept, (size_t)key_count());
    for (int i = 0; i < fields.count; i++)
        is_kept[fields.items[i].key] = false;
    for (int i = 0; i < kept.count; i++)
        is_kept[kept.items[i].key] = true;

    struct field lost_line = {.row = -1};
    struct field lost_column = {.column = -1};
    int last_row = -1;
    for (int i = fields.count - 1; i >= 0; i--) {
        const struct field *field = &fields.items[i];
        if (is_kept[field->key])
            continue;
        last_row = larger(last_row, field->row);
        if (field->column == 0)
            lost_line = *field;
        else if (is_kept[field[-1].key])
            lost_column = *field;
    }
    int row = lost_line.row - lines_back;
    int column = lost_column.column - columns_back;
    if ((lines_back && row <= fields.items[size].row) || (columns_back && column < 0))
        return false;
    int count = 0;
    for (int i = 0; i < fields.count; i++) {
        struct field proposal = proposals[i];
        bool is_in_grid = proposal.row >= lost_column.row && proposal.row <= last_row;
        if (proposal.row != row && !(is_in_grid && proposal.column == column))
            proposals[count++] = proposal;
    }
    return grant(count, BY_ORDER, simpler);
}

// The halves of the fields become plain, then the quarters, and so on.
static bool clear_part(int index, ts_board *simpler) {
    int parts = 2;
    for (; index >= parts; parts *= 2)
        index -= parts;
    start_proposals();
    bool has_changed = false;
    for (int i = (int)((int64_t)fields.count * index / parts);
         i < (int64_t)fields.count * (index + 1) / parts; i++) {
        if (is_piece(&fields, &proposals[i], proposals[i].value) ||
            (i < SIZE_FIELDS && proposals[i].choices < 0))
            continue;
        proposals[i].value = plainest_value(&fields, &proposals[i]);
        has_changed |= proposals[i].value != fields.items[i].value;
    }
    return has_changed && grant(fields.count, BY_KEY, simpler);
}

// Counts `index` off against a series of this length. Returns whether it falls in it.
static bool is_among(int *index, int length) {
    if (*index < length)
        return true;
    *index -= length;
    return false;
}

static enum candidate make_candidate(int index, ts_board *simpler) {
    int sizes = smaller(fields.count, SIZE_FIELDS);
    bool is_made;
    if (is_among(&index, sizes * LOW_VALUES)) {
        is_made = make_low(index / LOW_VALUES, index % LOW_VALUES, simpler);
    } else if (is_among(&index, sizes * HALVINGS)) {
        is_made = lower(index / HALVINGS, index % HALVINGS, simpler);
    } else if (is_among(&index, sizes * 3 * longest_side)) {
        int back = 1 + index / 3 % longest_side;
        is_made = take_out(index / 3 / longest_side, index % 3 == 1 ? 0 : back,
                           index % 3 == 0 ? 0 : back, simpler);
    } else if (is_among(&index, fields.count / 2)) {
        is_made = clear_part(index, simpler);
    } else if (is_among(&index, sizes * HALVINGS)) {
        is_made = lower_together(index / HALVINGS, index % HALVINGS, simpler);
    } else if (is_among(&index, (fields.count - sizes) * HALVINGS)) {
        is_made = lower(sizes + index / HALVINGS, index % HALVINGS, simpler);
    } else {
        return CANDIDATES_END;
    }
    return is_made && is_simpler(simpler) ? CANDIDATE_MADE : CANDIDATE_SKIPPED;
}

enum candidate rules_simpler(const ts_board *board, int index, ts_board *simpler) {
    static uint64_t listed;
    if (!proposals || listed != rules_board(board)->hash) {
        list_fields(board, &fields, NULL);
        proposals = must_grow(proposals, (size_t)fields.count * sizeof *proposals);
        listed = rules_board(board)->hash;
        longest_side = 1;
        for (int i = 0; i < fields.count; i++)
            longest_side =
                larger(longest_side, larger(fields.items[i].row, fields.items[i].column));
    }
    return make_candidate(index, simpler);
}
