// The text form: "FROM TO".
#include "puzzles/doubling/board.h"
#include "puzzles/parse.h"

static bool parse(struct reader *reader, struct line header, enum strictness strictness,
                  ts_board *any) {
    (void)strictness; // every valid board is legal
    int numbers[2];
    if (!parse_header(reader, header, numbers))
        return false;
    if (numbers[0] > DOUBLING_MAX || numbers[1] > DOUBLING_MAX)
        return reader_refuse(reader, "both numbers must be 0 to 99");
    struct doubling_board *board = (struct doubling_board *)any;
    board->from = numbers[0];
    board->to = numbers[1];
    return true;
}

static size_t print(const ts_board *board, char *text) {
    char *end = print_pair(text, as_doubling(board)->from, as_doubling(board)->to);
    *end = '\0';
    return (size_t)(end - text);
}

static bool is_legal(const ts_board *board) {
    (void)board;
    return true;
}

const struct rules doubling_rules = {
    .name = "doubling",
    .board_size = sizeof(struct doubling_board),
    .text_size = sizeof "99 99\n",
    .longest_play = DOUBLING_MAX,
    .parse = parse,
    .print = print,
    .is_legal = is_legal,
};
