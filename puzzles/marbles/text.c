// The text form: "ROWS COLUMNS", then the grid.
#include "puzzles/marbles/board.h"
#include "puzzles/parse.h"

enum symbol { UNKNOWN, SPACE, RED, BLUE, HOLE, FLOOR = 8, WALL = FLOOR | 1 };

static const uint8_t symbols[256] = {
    [' '] = SPACE, ['\t'] = SPACE, ['R'] = RED,  ['r'] = RED,   ['B'] = BLUE, ['b'] = BLUE,
    ['O'] = HOLE,  ['o'] = HOLE,   ['0'] = HOLE, ['.'] = FLOOR, ['#'] = WALL,
};

static const char *const piece_names[] = {
    [RED] = "red marble (R)", [BLUE] = "blue marble (B)", [HOLE] = "hole (O)"};

static struct cell *piece_of(struct marbles_plan *plan, int symbol) {
    return symbol == RED ? &plan->red : symbol == BLUE ? &plan->blue : &plan->hole;
}

static bool refuse_character(struct reader *reader, unsigned char character, int row, int col) {
    if (character > ' ' && character < 0x7f)
        return reader_refuse(reader, "row %d, column %d: '%c' is none of # . R B O", row + 1,
                             col + 1, character);
    return reader_refuse(reader, "row %d, column %d: byte 0x%02X is none of # . R B O", row + 1,
                         col + 1, character);
}

static bool parse_row(struct reader *reader, struct line line, int row, struct marbles_plan *plan) {
    unsigned walls = 0; // bit c is column c
    int col = 0;
    for (size_t i = 0; i < line.length; i++) {
        unsigned char character = (unsigned char)line.text[i];
        unsigned symbol = symbols[character];
        if (col == plan->cols &&
            take_note(reader, (struct line){line.text + i, line.length - i}, "#.RBOrbo0"))
            break;
        if (symbol & FLOOR) {
            walls |= (symbol & 1) << (col++ & 31); // a row that wraps is refused for its width
        } else if (symbol == UNKNOWN) {
            return refuse_character(reader, character, row, col);
        } else if (symbol != SPACE) {
            struct cell *piece = piece_of(plan, (int)symbol);
            if (piece->row != 0)
                return reader_refuse(reader, "a second %s; a board has exactly one",
                                     piece_names[symbol]);
            *piece = cell_at(row, col++);
        }
    }
    if (col != plan->cols)
        return reader_refuse(
            reader, "row %d has %d cells, but the header says %d columns%s", row + 1, col,
            plan->cols, row == 0 && col == plan->rows ? "; are rows and columns swapped?" : "");
    bool is_edge = row == 0 || row == plan->rows - 1;
    unsigned gaps = ~walls & (is_edge ? (1U << col) - 1 : 1U | 1U << (col - 1));
    if (gaps)
        return reader_refuse(reader, "a gap in the border at row %d, column %d", row + 1,
                             __builtin_ctz(gaps) + 1);
    if (!is_edge)
        plan->walls |= (uint64_t)(walls >> 1 & 0xff) << (MARBLES_INNER * (row - 1));
    return true;
}

static bool parse(struct reader *reader, struct line first, enum strictness strictness,
                  ts_board *board) {
    (void)strictness; // every valid board is legal
    long header_line = reader->line;
    int header[2];
    if (!parse_header(reader, first, header))
        return false;
    for (int i = 0; i < 2; i++)
        if (header[i] < MARBLES_MIN_SIDE || header[i] > MARBLES_MAX_SIDE)
            return reader_refuse(reader, "header %d %d: rows and columns must be 3 to 10",
                                 header[0], header[1]);
    struct marbles_plan plan = {.rows = header[0], .cols = header[1]};
    for (int row = 0; row < plan.rows; row++) {
        struct line line;
        if (!reader_line(reader, &line) || line_is_fence(line))
            return reader_refuse(reader, "too few rows: the header promises %d, but %d follow",
                                 plan.rows, row);
        if (!parse_row(reader, line, row, &plan))
            return false;
    }
    for (int symbol = RED; symbol <= HOLE; symbol++)
        if (piece_of(&plan, symbol)->row == 0) {
            reader->line = header_line;
            return reader_refuse(reader, "this board has no %s", piece_names[symbol]);
        }
    return marbles_build(board, &plan);
}

static size_t print(const ts_board *board, char *text) {
    const struct marbles_board *marbles = as_marbles(board);
    char *grid = print_pair(text, marbles->rows, marbles->cols);
    size_t stride = marbles->cols + 1U;
    for (size_t row = 0; row < marbles->rows; row++) {
        memcpy(grid + row * stride, marbles->grid[row], marbles->cols);
        grid[row * stride + marbles->cols] = '\n';
    }
    grid[marbles->red.row * stride + marbles->red.col] = 'R';
    grid[marbles->blue.row * stride + marbles->blue.col] = 'B';
    grid[marbles->rows * stride] = '\0';
    return (size_t)(grid - text) + marbles->rows * stride;
}

static bool is_legal(const ts_board *board) {
    (void)board; // marbles_build() makes no other kind
    return true;
}

const struct rules marbles_rules = {
    .name = "marbles",
    .board_size = sizeof(struct marbles_board),
    .text_size = sizeof "10 10\n" + (size_t)MARBLES_MAX_SIDE * (MARBLES_MAX_SIDE + 1),
    .longest_play = MARBLES_POSITIONS, // a shortest play repeats no position
    .parse = parse,
    .print = print,
    .is_legal = is_legal,
};
