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

static void edit_input(struct input *input, struct random *random, const uint8_t *bytes,
                       size_t size, ts_board *board) {
    input_start(input, bytes, size);
    input_next(input, board);
    if (random_one_in(random, 32))
        input->puzzle->make_extreme(random, board);
    else
        edit_repeatedly(random, board, false, 3);
}

// A user's solver takes only legal boards. An engine cannot be stopped while it waits for this, so
// after much work in vain it gets the plainest board.
size_t mutate_input(struct input *input, struct random *random, const uint8_t *bytes, size_t size,
                    char *out) {
    enum { MOST_WORK = 200000000 };
    const struct puzzle *puzzle = input->puzzle;
    struct archive *archive = input->archive;
    LOCAL_BOARD(board, puzzle->rules);
    for (uint64_t end = archive->work + MOST_WORK; archive->work < end;) {
        if (!archive_next(archive, random, true, board))
            edit_input(input, random, bytes, size, board);
        if (archive_try(archive, board) && (!puzzle->survey || puzzle->rules->is_legal(board)) &&
            archive_wants_check(archive))
            return puzzle->rules->print(board, out);
    }
    puzzle->decode(NULL, 0, board);
    return puzzle->rules->print(board, out);
}
