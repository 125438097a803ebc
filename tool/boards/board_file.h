// Files of boards, read as streams and written with their answers.
#pragma once

#include "puzzles/reader.h"
#include "tool/boards/list.h"

struct board_file {
    const char *name;
    const struct puzzle *puzzle;
    struct reader *reader;
    char *start;     // what was read to recognise the puzzle
    ts_board *board; // the latest
    // If the problem's input holds several cases.
    bool is_bare;                  // this file has only boards, with no count and no end
    size_t cases_read, cases_left; // of the current input
};

// "-" is standard input. With no puzzle given, the file's first board says which it is.
const struct error *board_file_open(struct board_file *file, const char *path,
                                    const struct puzzle *puzzle);
// Valid until the next call. NULL at the end, or if the file is refused.
const ts_board *board_file_next(struct board_file *file, enum strictness strictness);
const struct error *board_file_close(struct board_file *file); // says why, if the file was refused

// The same for a file of other text, which has no puzzle.
const struct error *text_file_open(struct board_file *file, const char *path);

GPtrArray *files_of_boards(const char *source); // the .in files under a folder, or else itself
// Every board of a file. Sets *puzzle if it is NULL.
GPtrArray *read_boards(const char *path, const struct puzzle **puzzle);
// The same for a file that lies among those of several puzzles. If it holds another's boards, this
// sets *puzzle to that one.
GPtrArray *read_any_boards(const char *path, const struct puzzle **puzzle);
// The first board of a file, or NULL if the file is refused.
ts_board *try_read_board(const char *path, const struct puzzle *puzzle);
// The board that an engine takes this file for. NULL if it is empty or cannot be read.
ts_board *read_engine_input(const char *path, const struct puzzle *puzzle);

// The parts of cases.c. Boards as a program reads them: if there are more than one input holds, as
// several inputs in a row.
char *input_text(const ts_board *const *boards, size_t count);
const char *label_of_case(const struct problem *problem, size_t index); // counted from 0; may be ""
// The output for one input, with each answer by this function.
char *expected_output(const struct problem *problem, const ts_board *const *boards, size_t count,
                      int (*answer_of)(const ts_board *board));
bool read_case(struct board_file *file, enum strictness strictness); // into file->board

// Writes STEM.in and STEM.out, both or neither.
void save_test(const char *stem, const char *input, const char *output, enum writing how);
// The same for a board. The answer is the problem's right output, or with no problem the fewest
// moves.
void save_board(const char *stem, const ts_board *board, const struct problem *problem,
                enum writing how);

#define ONLY_ONE_NUMBER                                                                            \
    "Rules can give only an output that follows from one number. If the problem asks for a play, " \
    "a count of plays or a set, have the program print just the fewest moves, and leave the rest " \
    "out of its samples."

// Whether this output is the answer written as a play that wins.
bool is_a_winning_play(const char *output, const ts_board *board, int answer);

// The answers that are stored beside a file of boards: NAME.ans, NAME.out or both beside NAME.in.
const char *answer_path_of(const char *path, int which); // from 0; NULL past the last
const struct error *read_lines(const char *path,
                               char **text); // of such a file, however it was saved
// Holds them to the right ones. Each is the problem's output; with no problem, that of the one that
// the folder is named for, such as 13459/, or else the fewest moves. A play may follow. Returns
// a sentence for each board, or NULL if its answer is right; with no such file, an empty list.
GPtrArray *check_stored_answers(const char *path, const struct problem *problem,
                                const GPtrArray *boards);

// A board with a play on it. With no play, each shows a best one, even past a problem's limit.
void render_text(FILE *out, const ts_board *board, const char *play);
// The elements of a picture, whose size it returns. The puzzle must have an SVG picture.
struct picture_size render_svg(FILE *out, const ts_board *board, const char *play);
