// Files of boards and of their answers, read as streams.
#pragma once

#include "fuzz/puzzle.h"
#include "puzzles/reader.h"
#include "tool/base/files.h"

struct board_file {
    const char *name;
    const struct puzzle *puzzle;
    struct reader *reader;
    char *start; // what was read to recognise the puzzle
};

// "-" is standard input. With no puzzle given, the file's first board says which it is.
bool board_file_open(struct board_file *file, const char *path, const struct puzzle *puzzle,
                     struct trouble *trouble);
bool board_file_next(struct board_file *file, enum strictness strictness, ts_board *board);
// False if the file was refused.
bool board_file_close(struct board_file *file, struct trouble *trouble);

// The first board of a file of ours. False if it is gone or broken.
bool read_one_board(const char *path, const struct puzzle *puzzle, ts_board *board);

// NAME.out beside NAME.in has a line for each board. It is open if file->reader is set.
bool answer_file_open(struct board_file *file, const char *path, struct trouble *trouble);
// Refuses the file if the answer is missing. A line with a play may follow an answer.
bool answer_file_next(struct board_file *file, int *answer);
void answer_file_expect_end(struct board_file *file);

// The lines of a short text file, however it was saved, to be freed. NULL on trouble.
char *read_lines(const char *path, struct trouble *trouble);

struct board_text {
    char text[BOARD_TEXT_MAX];
};

struct board_text text_of_board(const ts_board *board);

// Writes STEM.out and then STEM.in, so a board is never there without its answer.
bool save_board(const char *stem, const ts_board *board, int answer, enum writing how,
                struct trouble *trouble);
