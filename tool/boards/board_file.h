// Files of boards, read as streams and written with their answers.
#pragma once

#include "fuzz/allocate.h"
#include "fuzz/puzzle.h"
#include "puzzles/reader.h"
#include "tool/base/files.h"

struct board_file {
    const char *name;
    const struct puzzle *puzzle;
    struct reader *reader;
    char *start;     // what was read to recognise the puzzle
    ts_board *board; // the latest
};

// "-" is standard input. With no puzzle given, the file's first board says which it is.
// An engine's input, such as crash-..., gives the board that the engine took it for.
bool board_file_open(struct board_file *file, const char *path, const struct puzzle *puzzle,
                     GError **error);
// Valid until the next call. NULL at the end, or if the file is refused.
const ts_board *board_file_next(struct board_file *file, enum strictness strictness);
bool board_file_close(struct board_file *file, GError **error); // false if the file was refused

// The same for a file of other text, which has no puzzle.
bool text_file_open(struct board_file *file, const char *path, GError **error);

// A list that owns its boards.
static inline GPtrArray *boards_new(void) {
    return g_ptr_array_new_with_free_func(free);
}

// Every board of a file, or NULL. Sets *puzzle if it is NULL.
GPtrArray *read_boards(const char *path, const struct puzzle **puzzle, GError **error);
// The first board of a file of ours. NULL if it is gone or broken.
ts_board *read_one_board(const char *path, const struct puzzle *puzzle);
// The board that an engine takes this file for. NULL if it is empty or cannot be read.
ts_board *read_engine_input(const char *path, const struct puzzle *puzzle);

// The problem that the file's folder is named for, such as 13459/, or NULL. Sets *puzzle to its
// puzzle.
const struct problem *problem_of_folder(const char *path, const struct puzzle **puzzle);

char *text_of_board(const ts_board *board);
// Writes STEM.out and STEM.in, both or neither.
bool save_test(const char *stem, const ts_board *board, const char *output, enum writing how,
               GError **error);
bool save_board(const char *stem, const ts_board *board, enum writing how,
                GError **error); // with ref's answer
