// The board of any puzzle, and the few words that every solver shares.
#pragma once

#include "puzzles/marbles/board.h"
#include "puzzles/snakes/board.h"

#include <limits.h>
#include <stddef.h>

enum {
    NO_WIN = -1,         // in place of a number of moves: no play wins within the limit
    UNLIMITED = INT_MAX, // in place of a limit
    PLAY_MAX = 4096,     // a shortest play repeats no position, and no puzzle has more of them
    BOARD_TEXT_MAX = 256,
    PUZZLES_MAX = 4,
};

struct ts_board {
    const struct rules *rules;
    union {
        struct snakes_board snakes;
        struct marbles_board marbles;
    };
};
typedef struct ts_board ts_board;

// Where the pieces stand between moves.
union position {
    int square;
    struct marbles_position marbles;
};

enum outcome { PLAYING, WON, LOST, NOT_A_MOVE };

// A play with the position before each move and after the last.
struct trail {
    int length;
    enum outcome outcome;
    char play[PLAY_MAX + 1];
    union position at[PLAY_MAX + 1];
};

// A valid board has one unambiguous answer. A legal one also keeps the problem's promises.
enum strictness { ACCEPT_VALID, ACCEPT_LEGAL };

struct reader;

struct rules {
    const char *name;
    // Reads the lines under a header of two numbers. A refusal goes to reader_refuse().
    bool (*parse)(struct reader *reader, const int header[2], enum strictness strictness,
                  ts_board *board);
    size_t (*print)(const ts_board *board, char text[BOARD_TEXT_MAX]);
    bool (*is_legal)(const ts_board *board);
};
