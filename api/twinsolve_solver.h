/* A solver of your own, for `twinsolve fuzz`, `replay`, `bench` and `sweep` with --solver FILE.
 *
 * Define one or more of these functions, in C or C++. The puzzle follows from which are there.
 * They are given legal boards only, one call at a time. There is no library to link. */
#ifndef TWINSOLVE_SOLVER_H
#define TWINSOLVE_SOLVER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* So that a build with -fvisibility=hidden still exports the functions. */
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

typedef struct ts_jump {
    int from, to;
} ts_jump;

typedef struct ts_snakes {
    int goal;         /* squares run from 1 to goal */
    const int *lands; /* lands[s], for s from 1 to goal: where a roll onto s leaves you */
    int jump_count;
    const ts_jump *jumps; /* as listed: the ladders, then the snakes */
} ts_snakes;

/* Counted from 0 at the border. */
typedef struct ts_cell {
    int row, col;
} ts_cell;

typedef struct ts_marbles {
    int rows, cols;
    const char *const *grid; /* the rows as strings of # . O R B, border included */
    ts_cell red, blue, hole;
    uint64_t walls; /* bit 8 * (row - 1) + (col - 1); cells off the board are walls */
} ts_marbles;

/* The fewest moves, or -1. One of these is a whole solver. */
int ts_snakes_fewest(const ts_snakes *board);
int ts_marbles_fewest(const ts_marbles *board);

/* The fewest moves if at most `limit` (INT_MAX for none), else -1. On a win, `play`, which holds
 * 4097 bytes, gets a shortest play and a NUL: one character a move, "1" to "6" or "LRUD". */
int ts_snakes_play(const ts_snakes *board, int limit, char *play);
int ts_marbles_play(const ts_marbles *board, int limit, char *play);

/* Optional, beside one of the above: sets moves[i] to the fewest moves of boards[i], or -1.
 * `count` is from 1 to 256. */
void ts_snakes_batch(const ts_snakes *boards, int count, int *moves);
void ts_marbles_batch(const ts_marbles *boards, int count, int *moves);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
