/* twinsolve: the fewest moves for Snakes and Ladders and for Marble Escape.
 *
 * The library has no global state. A board never changes and may be shared between threads;
 * a workspace belongs to one thread at a time. Solving allocates nothing. */
#ifndef TWINSOLVE_H
#define TWINSOLVE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define TS_API __attribute__((visibility("default")))
#else
#define TS_API
#endif

typedef struct ts_board ts_board;
typedef struct ts_workspace ts_workspace;

/* In place of a limit on the number of moves. */
#define TS_NO_LIMIT (-1)

typedef enum ts_status {
    TS_ERROR = 0,           /* a null argument, or a limit below TS_NO_LIMIT */
    TS_SOLVED = 1,          /* `moves` is the fewest that win */
    TS_IMPOSSIBLE = 2,      /* no play wins; only a search with no limit says so */
    TS_NOT_WITHIN_LIMIT = 3 /* no play wins within the limit */
} ts_status;

typedef struct ts_result {
    ts_status status;
    int moves; /* -1 unless solved */
} ts_result;

/* The library's version, such as "1.0.0". */
TS_API const char *ts_version(void);

/* Reads exactly one board of the puzzle "snakes", "marbles" or "zigzag" from `length` bytes of
 * text. On failure returns NULL and writes the cause, with its line, to `error` (which may be
 * NULL). */
TS_API ts_board *ts_board_parse(const char *puzzle, const char *text, size_t length, char *error,
                                size_t error_size);
TS_API void ts_board_free(ts_board *board);

/* The memory that a solver works in, for boards of any puzzle. `solver` is one of:
 *   "fast" or NULL  the fastest kernel that this CPU runs, or the one named in TWINSOLVE_KERNEL
 *   "ref"           the reference search
 *   a kernel's name, such as "packed"
 * On failure returns NULL and writes the cause to `error` (which may be NULL). */
TS_API ts_workspace *ts_workspace_new(const char *solver, char *error, size_t error_size);
TS_API void ts_workspace_free(ts_workspace *workspace);

/* Finds the fewest moves that win, if that is at most `limit` (0 is a limit).
 * Pass NULL for `play` when the count is enough, which is faster. Otherwise *play becomes a
 * shortest play, one character a move ("1" to "6", or "LRUD"), or "" when there is none.
 * The string lives in the workspace until its next use. */
TS_API ts_result ts_solve(ts_workspace *workspace, const ts_board *board, int limit,
                          const char **play);

/* Sets results[i] to what ts_solve() gives for boards[i], and is faster for many boards.
 * The boards may be of different puzzles. Returns how many results are TS_ERROR; that is `count`,
 * with nothing written, if `results` is NULL. */
TS_API size_t ts_solve_batch(ts_workspace *workspace, const ts_board *const *boards, size_t count,
                             int limit, ts_result *results);

#ifdef __cplusplus
}
#endif

#endif
