// The board of any puzzle, and the few words that every solver shares.
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    NO_WIN = -1,        // in place of a number of moves: no play wins within the limit
    NO_LIMIT = INT_MAX, // in place of a limit
};

// Each puzzle has a struct of its own, whose first member points to its rules. This type stands for
// any of them. It has no size, so a board cannot be copied by mistake as if it were another's.
typedef struct ts_board ts_board;

// Where the pieces stand between moves is a *position*, which each puzzle gives a small number.
enum outcome { PLAYING, WON, LOST, NOT_A_MOVE };

// A valid board has one unambiguous answer. A legal one also keeps the problem's promises.
enum strictness { ACCEPT_VALID, ACCEPT_LEGAL };

// Without its end, or blanks at either side. Valid until the next line is read.
struct line {
    const char *text;
    size_t length;
};

struct reader;

struct rules {
    const char *name;
    size_t board_size; // of the largest board
    // Optional, for boards that differ in size: how much of that this one uses, a multiple of 8.
    size_t (*bytes_used)(const void *board);
    size_t text_size; // of the longest printed board, with its NUL
    int longest_play; // no shortest play has more moves

    // Whether a board starts on this line. Optional: by default, one that starts with a digit.
    bool (*is_header)(struct line line);
    // Whether a line outside any board could be part of a damaged one, and so is no note. Optional:
    // by default, one that starts with a number, or has a pair of them or a row of a grid.
    bool (*could_be_part)(struct line line);
    // Any text might be a row. So no mark is a comment's margin, and unless the function above says
    // so, no line under the last board is a note.
    bool has_free_form;
    // Reads the board that starts with this line. A refusal goes to reader_refuse(). It may also
    // return false with none, if no board starts there after all.
    bool (*parse)(struct reader *reader, struct line header, enum strictness strictness,
                  ts_board *board);
    size_t (*print)(const ts_board *board, char *text); // returns its length
    bool (*is_legal)(const ts_board *board);
};

static inline const struct rules *rules_of(const ts_board *board) {
    return *(const struct rules *const *)board;
}

// Makes memory of the right size a board of this puzzle, to be parsed or generated into.
static inline ts_board *board_in(void *memory, const struct rules *rules) {
    *(const struct rules **)memory = rules;
    return memory;
}

// The board may come from another process, and so not point to its rules.
static inline size_t bytes_used_by(const void *board, const struct rules *rules) {
    return rules->bytes_used ? rules->bytes_used(board) : rules->board_size;
}

static inline size_t board_bytes(const ts_board *board) {
    return bytes_used_by(board, rules_of(board));
}

static inline void board_copy(ts_board *to, const ts_board *from) {
    memcpy(to, from, board_bytes(from));
}

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}
