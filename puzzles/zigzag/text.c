// The text form: a JSON array of rows, top row first, on one line or many. It is also read as
// source code spells it: with braces, trailing commas and comments.
#include "puzzles/parse.h"
#include "puzzles/zigzag/board.h"

// The rest of the line that is being read.
struct cursor {
    struct reader *reader;
    const char *at, *end;
    char open, close; // the board's kind of bracket
};

static void skip_any_of(struct cursor *cursor, const char *set) {
    while (cursor->at < cursor->end && *cursor->at && strchr(set, *cursor->at))
        cursor->at++;
}

static bool is_at_digit(const struct cursor *cursor) {
    return cursor->at < cursor->end && *cursor->at >= '0' && *cursor->at <= '9';
}

static bool is_at(const struct cursor *cursor, const char *set) {
    return cursor->at < cursor->end && *cursor->at && strchr(set, *cursor->at);
}

static void skip_blanks_and_comment(struct cursor *cursor) {
    skip_any_of(cursor, " \t");
    if (is_at(cursor, "#") ||
        (is_at(cursor, "/") && cursor->at + 1 < cursor->end && cursor->at[1] == '/'))
        cursor->at = cursor->end;
}

// The bracket that opens the board, or NULL. It may follow anything, as in "int[][] board = {{". A
// title such as "[Sample 1]" has none, and nor has a link such as "[[Notes]]".
static const char *opening_of(struct line line) {
    for (const char *at = line.text, *end = at + line.length; at < end; at++) {
        if (*at != '[' && *at != '{')
            continue;
        struct cursor cursor = {.at = at + 1, .end = end};
        skip_blanks_and_comment(&cursor);
        bool has_row = is_at(&cursor, "[{");
        cursor.at += has_row;
        skip_blanks_and_comment(&cursor);
        if (cursor.at == end || (has_row && (is_at(&cursor, "-]") || is_at_digit(&cursor))))
            return at;
    }
    return NULL;
}

static bool is_header(struct line line) {
    return opening_of(line);
}

// Two numbers side by side, of which one is -1 or which are all that the line has.
static bool could_be_part(struct line line) {
    struct cursor cursor = {.at = line.text, .end = line.text + line.length};
    skip_any_of(&cursor, "0123456789-, \t[]{}");
    bool has_only_cells = cursor.at == cursor.end;
    int run = 0;
    bool has_minus = false;
    for (cursor.at = line.text; cursor.at < cursor.end;) {
        if (!is_at_digit(&cursor)) {
            run = is_at(&cursor, "-, \t") ? run : 0;
            has_minus = is_at(&cursor, "-") || (run > 0 && has_minus);
            cursor.at++;
            continue;
        }
        skip_any_of(&cursor, "0123456789");
        if (++run > 1 && (has_only_cells || (has_minus && memchr(line.text, ',', line.length)) ||
                          (is_at(&cursor, "]}") && memmem(line.text, line.length, "],", 2))))
            return true;
    }
    return false;
}

// Moves to the next character that counts, which may be on a later line.
static bool reach_token(struct cursor *cursor) {
    if (cursor->at != cursor->end && *cursor->at > '#' && *cursor->at != '/')
        return true;
    for (skip_blanks_and_comment(cursor); cursor->at == cursor->end;
         skip_blanks_and_comment(cursor)) {
        struct line line;
        if (!reader_line(cursor->reader, &line) || line_is_fence(line))
            return reader_refuse(cursor->reader, "the board ends before its last ]");
        cursor->at = line.text;
        cursor->end = line.text + line.length;
    }
    return true;
}

static bool take(struct cursor *cursor, char mark) {
    bool is_there = reach_token(cursor) && *cursor->at == mark;
    cursor->at += is_there;
    return is_there;
}

// Whether another item follows. A list may end with a comma.
static bool goes_on(struct cursor *cursor) {
    if (!take(cursor, ',') || !reach_token(cursor))
        return false;
    if (*cursor->at == cursor->close)
        reader_note_looseness(cursor->reader);
    return *cursor->at != cursor->close;
}

static bool refuse_here(const struct cursor *cursor, const char *expected) {
    return refuse_line(cursor->reader,
                       (struct line){cursor->at, (size_t)(cursor->end - cursor->at)}, expected);
}

static bool parse_cell(struct cursor *cursor, int *cell) {
    bool is_negative = take(cursor, '-');
    if (!is_at_digit(cursor))
        return refuse_here(cursor, "a whole number");
    for (*cell = 0; is_at_digit(cursor); cursor->at++) {
        if (*cell >= INT_MAX / 10)
            return reader_refuse(cursor->reader, "a number in the board is too large");
        *cell = *cell * 10 + (*cursor->at - '0');
    }
    *cell = is_negative ? -*cell : *cell;
    return true;
}

// Returns the number of cells, or 0 after a refusal.
static int parse_row(struct cursor *cursor, int *cells) {
    if (!take(cursor, cursor->open))
        return refuse_here(cursor, "[ and a row");
    int count = 0;
    do {
        if (count == ZIGZAG_MOST_SIDE)
            return reader_refuse(cursor->reader, "a row has more than 20 cells");
        if (!parse_cell(cursor, &cells[count++]))
            return 0;
    } while (goes_on(cursor));
    return take(cursor, cursor->close) ? count : refuse_here(cursor, "a comma or ]");
}

static bool place_row(struct reader *reader, const int *cells, int count, int row,
                      ts_board *board) {
    int side = as_zigzag(board)->dice_board.side;
    if (count != side)
        return reader_refuse(reader, "row %d has %d cells, but the first row has %d", row + 1,
                             count, side);
    if (row == side)
        return reader_refuse(reader, "a row too many: rows of %d cells make a board of %d rows",
                             side, side);
    for (int col = 0; col < side; col++) {
        int square = square_at(side, row, col);
        const char *cause = cells[col] == NO_JUMP ? NULL : zigzag_set(board, square, cells[col]);
        if (cause)
            return reader_refuse(reader, "%d in row %d, column %d, which is square %d of %d: %s",
                                 cells[col], row + 1, col + 1, square, side * side, cause);
    }
    return true;
}

static bool parse(struct reader *reader, struct line first, enum strictness, ts_board *board) {
    const char *opening = opening_of(first);
    if (!opening)
        return refuse_line(reader, first,
                           "brackets round each row and round them all, as in [[-1,-1],[-1,3]]");
    struct cursor cursor = {reader, opening + 1, first.text + first.length, *opening,
                            *opening == '[' ? ']' : '}'};
    skip_blanks_and_comment(&cursor);
    // A brace that ends its line is more often that of a function or an object.
    struct line next;
    if (*opening == '{' && cursor.at == cursor.end) {
        if (!reader_line(reader, &next))
            return false;
        reader_unread(reader);
        if (*next.text != '{' || !could_be_part(next))
            return false;
    }
    if (cursor.open == '{')
        reader_note_looseness(reader);
    int rows = 0;
    do {
        int cells[ZIGZAG_MOST_SIDE] = {0};
        int count = parse_row(&cursor, cells);
        if (count < ZIGZAG_LEAST_SIDE)
            return reader_refuse(reader, "a row has 2 to 20 cells");
        if (rows == 0)
            zigzag_clear(board, count);
        if (!place_row(reader, cells, count, rows++, board))
            return false;
    } while (goes_on(&cursor));

    if (!take(&cursor, cursor.close))
        return refuse_here(&cursor, "a comma or ]");
    if (rows < as_zigzag(board)->dice_board.side)
        return reader_refuse(reader,
                             "too few rows: the board is square, but has %d of %d cells each", rows,
                             as_zigzag(board)->dice_board.side);
    skip_any_of(&cursor, " \t;`");
    if (cursor.at < cursor.end)
        reader_note_looseness(reader);
    skip_blanks_and_comment(&cursor);
    return !could_be_part((struct line){cursor.at, (size_t)(cursor.end - cursor.at)}) ||
           refuse_here(&cursor, "the end of the line after a board");
}

static size_t print(const ts_board *board, char *text) {
    int side = as_zigzag(board)->dice_board.side;
    char *end = text;
    *end++ = '[';
    for (int row = 0; row < side; row++) {
        *end++ = '[';
        for (int col = 0; col < side; col++) {
            int cell = zigzag_cell(board, square_at(side, row, col));
            if (cell == NO_JUMP)
                *end++ = '-';
            end = print_number(end, cell == NO_JUMP ? 1 : cell, col < side - 1 ? ',' : ']');
        }
        *end++ = row < side - 1 ? ',' : ']';
    }
    *end++ = '\n';
    *end = '\0';
    return (size_t)(end - text);
}

static bool is_legal(const ts_board *) {
    return true;
}

const struct rules zigzag_rules = {
    .name = "zigzag",
    .board_size = sizeof(struct zigzag_board),
    .text_size = DICE_MOST_SQUARES * sizeof "400" + (ZIGZAG_MOST_SIDE + 1) * sizeof "[]",
    .longest_play = DICE_MOST_SQUARES, // a shortest play stands on no square twice
    .is_header = is_header,
    .could_be_part = could_be_part,
    .parse = parse,
    .print = print,
    .is_legal = is_legal,
};
