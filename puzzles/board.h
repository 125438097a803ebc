// The board of any puzzle, and the few words that every solver shares.
#pragma once

#include <limits.h>
#include <stdbool.h>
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
    size_t board_size;
    size_t text_size; // of the longest printed board, with its NUL
    int longest_play; // no shortest play has more moves

    // Whether a board starts on this line. Optional: by default, one that starts with a digit.
    bool (*is_header)(struct line line);
    // Whether a line outside any board could be part of a damaged one, and so is no note. Optional:
    // by default, one that starts with a number, or has a pair of them or a row of a grid.
    bool (*could_be_part)(struct line line);
    bool has_free_form; // any text might be a row, so none is taken for a note under the last board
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

static inline void board_copy(ts_board *to, const ts_board *from) {
    memcpy(to, from, rules_of(from)->board_size);
}

// Item `index` of boards that lie side by side in memory.
static inline ts_board *board_in_array(void *boards, const struct rules *rules, size_t index) {
    return (ts_board *)((char *)boards + index * rules->board_size);
}

// Declares `name`, which points to a board on the stack.
#define LOCAL_BOARD(name, rules)                                                                   \
    _Alignas(max_align_t) char name##_memory[(rules)->board_size];                                 \
    ts_board *const name = board_in(name##_memory, rules)

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}
