// An engine's input: the text of a board, or of several. Bytes that do not parse are read as a
// generator's choices, so that no execution is wasted.
#pragma once

#include "fuzz/boards/archive.h"
#include "puzzles/reader.h"

struct input {
    const struct puzzle *puzzle;
    struct reader *reader;
    struct archive *archive; // for the mutator
    const uint8_t *bytes;
    size_t size;
    bool has_given; // a board, since the start
};

struct input input_open(const struct puzzle *puzzle);
void input_close(struct input *input);

void input_start(struct input *input, const uint8_t *bytes, size_t size);
bool input_next(struct input *input, ts_board *board); // true at least once

// The mutator of both engines, which edits boards and not bytes. Writes the new board's text to
// `out` and returns its length. It does not cross two boards, since that finds no bug sooner.
size_t mutate_input(struct input *input, struct random *random, const uint8_t *bytes, size_t size,
                    char *out);
