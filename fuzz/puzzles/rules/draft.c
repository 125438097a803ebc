#include "fuzz/puzzles/rules/draft.h"
#include "fuzz/puzzles/rules/board.h"

void draft_reset(struct draft *draft) {
    const struct field *fields = draft->fields.items;
    for (int i = 0; i < draft->count; i++)
        draft->items[i] = (struct item){fields[i].value, fields[i].line,
                                        i == 0 || fields[i].row != fields[i - 1].row, false};
}

static bool might_be_size(const struct draft *draft, int place) {
    enum { FIRST_FIELDS = 4 }; // sizes may be read in a loop
    const struct field *field = field_at(draft, place);
    bool is_first = field->kind == NUMBER;
    for (int i = 0; is_first && place >= FIRST_FIELDS && i < draft->size_count; i++)
        is_first = field_at(draft, draft->sizes[i])->text != field->text;
    return is_first || (field->kind == LENGTH && draft->size_count < DRAFT_SIZES * 3 / 4);
}

void draft_open(struct draft *draft, const ts_board *board) {
    if (!draft->items || draft->board != rules_board(board)->hash) {
        list_fields(board, &draft->fields);
        draft->board = rules_board(board)->hash;
        draft->count = draft->fields.count;
        RESERVE(draft->items, draft->room, draft->count + 1);
        draft->size_count = 0;
        for (int i = 0; i < draft->count && draft->size_count < DRAFT_SIZES; i++)
            if (might_be_size(draft, i))
                draft->sizes[draft->size_count++] = i;
    }
    draft_reset(draft);
}

struct closing {
    struct pass pass;
    struct draft *draft;
    struct chooser *chooser;
    int most_values;
    int next;         // of the draft's items
    int row;          // of the last field
    bool has_row;     // the draft has one for it
    int missing_line; // no later row of the draft starts with this call
};

// The next item for the same call: at the start of a row if the field is, and else in the current
// one. -1 if there is none.
static int find_item(struct closing *closing, const struct field *field) {
    const struct draft *draft = closing->draft;
    bool starts_row = closing->pass.count == 0 || field->row != closing->row;
    closing->row = field->row;
    int place = closing->next;
    if (starts_row ? closing->missing_line == field->line : !closing->has_row)
        place = draft->count;
    for (; place < draft->count && (starts_row || !draft->items[place].starts_row); place++)
        if (draft->items[place].line == field->line &&
            draft->items[place].starts_row == starts_row) {
            closing->has_row = true;
            return place;
        }
    closing->has_row &= !starts_row;
    closing->missing_line = starts_row ? field->line : closing->missing_line;
    return -1;
}

static void leave_out_until(struct closing *closing, int place) {
    for (; closing->next < place; closing->next++)
        closing->draft->items[closing->next].is_left_out = true;
}

static void supply(struct pass *pass, struct field *field) {
    struct closing *closing = (struct closing *)pass;
    if (pass->count == closing->most_values)
        refuse_board(pass, "the board is too large");
    int place = find_item(closing, field);
    if (place >= 0) {
        leave_out_until(closing, place);
        closing->draft->items[closing->next++].is_left_out = false;
        field->value = closing->draft->items[place].value;
    }
    if (place >= 0 && field->kind != CHARACTER)
        field->value = larger(field->least, smaller(field->most, field->value));
    else if (place < 0 || !allows(field, field->value))
        field->value = closing->chooser->choose(closing->chooser, pass, field, false);
}

bool draft_close(struct draft *draft, struct chooser *chooser, int most_values, ts_board *board) {
    struct closing closing;
    closing.pass = (struct pass){.supply = supply, .board = board};
    closing.draft = draft;
    closing.chooser = chooser;
    closing.most_values = most_values;
    closing.next = closing.row = closing.missing_line = 0;
    closing.has_row = false;
    bool holds = run_format(&closing.pass);
    leave_out_until(&closing, draft->count);
    return holds;
}

void draft_set(struct draft *draft, int place, int64_t value) {
    int narrowed = (int)(value < INT_MIN ? INT_MIN : value > INT_MAX ? INT_MAX : value);
    if (place >= 0 &&
        (field_at(draft, place)->kind != CHARACTER || allows(field_at(draft, place), narrowed)))
        draft->items[place].value = narrowed;
}

static int in_next_row(const struct draft *draft, int place, int step) {
    const struct field *from = field_at(draft, place);
    for (int i = place + step; i >= 0 && i < draft->count; i += step) {
        const struct field *field = field_at(draft, i);
        if (abs(field->row - from->row) > 1)
            break;
        if (field->row != from->row && field->column == from->column)
            return i;
    }
    return -1;
}

int field_beside(const struct draft *draft, int place, enum way way, int fold) {
    if (place < 0)
        return -1;
    const struct field *from = field_at(draft, place);
    int step = way == RIGHT || way == DOWN ? 1 : -1;
    bool is_along = way == RIGHT || way == LEFT;
    int next = is_along ? place + step
               : fold   ? place + step * fold
                        : in_next_row(draft, place, step);
    if (next < 0 || next >= draft->count)
        return -1;
    const struct field *to = field_at(draft, next);
    bool is_off = ((is_along || fold) && to->row != from->row) ||
                  (is_along && fold && to->column / fold != from->column / fold);
    return is_off || to->kind != from->kind || to->kind == LENGTH ? -1 : next;
}

int fold_at(const struct draft *draft, int place, struct random *random) {
    if (field_beside(draft, place, UP, 0) >= 0 || field_beside(draft, place, DOWN, 0) >= 0)
        return 0;
    while (field_beside(draft, place, RIGHT, 0) >= 0)
        place++;
    int64_t length = field_at(draft, place)->column + 1;
    int fold = 0;
    for (int width = 2, seen = 0; (int64_t)width * width <= 2 * length; width++)
        if (length % width == 0 && 2LL * width * width >= length && random_one_in(random, ++seen))
            fold = width;
    return fold;
}

int lift_piece(struct draft *draft, int place, int fold, int cells[PIECE_MAX]) {
    int value = draft->items[place].value;
    int size = 0;
    for (int at = -1; at < size; at++)
        for (enum way way = 0; way < (at < 0 ? 1 : WAYS) && size < PIECE_MAX; way++) {
            int cell = at < 0 ? place : field_beside(draft, cells[at], way, fold);
            if (cell < 0 || draft->items[cell].value != value ||
                plainest_value(field_at(draft, cell)) == value)
                continue;
            draft->items[cell].value = plainest_value(field_at(draft, cell));
            cells[size++] = cell;
        }
    return size;
}

void draft_resize(struct draft *draft, int place, int by, bool is_every_list) {
    const struct field *size = field_at(draft, place);
    for (int i = is_every_list ? 0 : place; i < (is_every_list ? draft->count : place + 1); i++)
        if (field_at(draft, i)->text == size->text)
            draft_set(draft, i, (int64_t)draft->items[i].value + by);
}

static void reverse(struct item *first, struct item *end) {
    for (; first + 1 < end; first++) {
        struct item held = *first;
        *first = *--end;
        *end = held;
    }
}

// The items from `first` to just before `middle` go to the end of the range.
static void rotate(struct item *items, int first, int middle, int end) {
    reverse(items + first, items + middle);
    reverse(items + middle, items + end);
    reverse(items + first, items + end);
}

// The start of the row so many before that which starts here, or -1.
static int rows_before(const struct draft *draft, int place, int64_t rows) {
    while (rows > 0 && --place >= 0)
        rows -= draft->items[place].starts_row;
    return place;
}

static bool move_rows(struct draft *draft, int first, int end, int back) {
    int64_t rows = 0;
    for (int i = first; i < end; i++)
        rows += draft->items[i].starts_row;
    int other = rows_before(draft, first, rows * back);
    if (other < 0 || draft->items[other].line != draft->items[first].line)
        return false;
    rotate(draft->items, other, rows_before(draft, first, rows * (back - 1)), end);
    return true;
}

static bool move_columns(struct draft *draft, int first, int end, int back) {
    int64_t shift = (int64_t)(end - first) * back;
    if (shift > field_at(draft, first)->column)
        return false;
    int other = first - (int)shift;
    bool starts_row = draft->items[other].starts_row;
    draft->items[other].starts_row = false;
    rotate(draft->items, other, other + end - first, end);
    draft->items[other].starts_row = starts_row;
    return true;
}

// Columns go first, while each row is still in its place.
bool leave_out_earlier(struct draft *draft, int rows_back, int columns_back) {
    struct item *items = draft->items;
    bool has_moved[2] = {columns_back == 0, rows_back == 0};
    for (int are_rows = 0; are_rows < 2; are_rows++)
        for (int first = 0, end = 1; (are_rows ? rows_back : columns_back) && first < draft->count;
             first = end++) {
            if (!items[first].is_left_out)
                continue;
            bool is_row = items[first].starts_row;
            while (end < draft->count && items[end].is_left_out &&
                   (is_row || !items[end].starts_row))
                end++;
            if (is_row == are_rows)
                has_moved[are_rows] |= is_row ? move_rows(draft, first, end, rows_back)
                                              : move_columns(draft, first, end, columns_back);
        }
    return has_moved[0] && has_moved[1];
}
