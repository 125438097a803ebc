// Calls a C or C++ solution's function. It is included after the solution, and in one unit with it,
// so its names have a prefix.
#pragma once

#include "prelude.h"

#ifdef __cplusplus
typedef std::vector<std::vector<int>> twinsolve_rows;

// The build defines this as the function's whole name, if that is not the site's.
#ifdef TWINSOLVE_FUNCTION
template <class Result, class Owner>
static int twinsolve_apply(Result Owner::*twinsolve_method, twinsolve_rows &twinsolve_board) {
    return ((*std::unique_ptr<Owner>(new Owner())).*twinsolve_method)(twinsolve_board);
}

template <class Result>
static int twinsolve_apply(Result *twinsolve_function, twinsolve_rows &twinsolve_board) {
    return twinsolve_function(twinsolve_board);
}
#endif

// Each array is sized exactly, so that a sanitizer guards its ends.
static int twinsolve_call(const int *twinsolve_cells, size_t twinsolve_side) {
    twinsolve_rows twinsolve_board(twinsolve_side);
    for (std::vector<int> &twinsolve_row : twinsolve_board) {
        twinsolve_row.assign(twinsolve_cells, twinsolve_cells + twinsolve_side);
        twinsolve_cells += twinsolve_side;
    }
#ifdef TWINSOLVE_FUNCTION
    return twinsolve_apply(&TWINSOLVE_FUNCTION, twinsolve_board);
#else
    return std::unique_ptr<Solution>(new Solution())->snakesAndLadders(twinsolve_board);
#endif
}
#else
int snakesAndLadders(int **, int, int *);

// Nothing is freed, since the solution may have freed or replaced the rows.
static int twinsolve_call(const int *twinsolve_cells, size_t twinsolve_side) {
    size_t twinsolve_bytes = twinsolve_side * sizeof(int);
    int **twinsolve_rows = malloc(twinsolve_side * sizeof(int *));
    int *twinsolve_widths = malloc(twinsolve_bytes);
    for (size_t twinsolve_row = 0; twinsolve_row < twinsolve_side; twinsolve_row++) {
        twinsolve_rows[twinsolve_row] = malloc(twinsolve_bytes);
        memcpy(twinsolve_rows[twinsolve_row], twinsolve_cells, twinsolve_bytes);
        twinsolve_widths[twinsolve_row] = (int)twinsolve_side;
        twinsolve_cells += twinsolve_side;
    }
    return snakesAndLadders(twinsolve_rows, (int)twinsolve_side, twinsolve_widths);
}
#endif
