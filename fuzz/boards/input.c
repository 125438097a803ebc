#include "fuzz/boards/input.h"
#include "puzzles/parse.h"

struct input input_open(const struct puzzle *puzzle) {
    return (struct input){.puzzle = puzzle, .reader = must_have(reader_of_memory(NULL, 0))};
}

void input_close(struct input *input) {
    reader_free(input->reader);
}

void input_start(struct input *input, const uint8_t *bytes, size_t size) {
    reader_restart(input->reader, (const char *)bytes, size);
    input->bytes = bytes;
    input->size = size;
    input->has_given = false;
}

bool input_next(struct input *input, ts_board *board) {
    const struct puzzle *puzzle = input->puzzle;
    bool is_first = !input->has_given;
    input->has_given = true;
    if (parse_board(input->reader, puzzle->rules, ACCEPT_VALID, board))
        return true;
    if (is_first)
        puzzle->decode(input->bytes, input->size, board_in(board, puzzle->rules));
    return is_first;
}

size_t mutate_input(struct input *input, struct random *random, const uint8_t *bytes, size_t size,
                    char *out) {
    const struct puzzle *puzzle = input->puzzle;
    LOCAL_BOARD(board, puzzle->rules);
    if (input->archive && archive_next(input->archive, random, true, board))
        return puzzle->rules->print(board, out);
    input_start(input, bytes, size);
    input_next(input, board);
    if (random_one_in(random, 32))
        puzzle->make_extreme(random, board);
    else
        edit_repeatedly(random, board, false, 3);
    return puzzle->rules->print(board, out);
}
