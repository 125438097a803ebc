// Reads a board, calls a C or C++ solution's function, and prints what it returns.
//
// This is compiled after the solution and in one unit with it. So its names have a prefix, and it
// includes no header, such as <unistd.h>, whose names the solution may have taken.
#include "prelude.h"

// The build gives another name to a main function that the solution has for its own tests.
#undef main

enum { TWINSOLVE_CELLS_MAX = 20 * 20 };

static FILE *twinsolve_answer;

// What the solution prints is for debugging. It is dropped from before its constructors run.
__attribute__((constructor(101))) static void twinsolve_drop_prints(void) {
    twinsolve_answer = fopen("/dev/stdout", "a");
    if (!twinsolve_answer || !freopen("/dev/null", "w", stdout))
        abort();
}

// Each array is sized exactly, so that a sanitizer guards its ends.
#ifdef __cplusplus
static int twinsolve_call(const int *twinsolve_cells, size_t twinsolve_side) {
    std::vector<std::vector<int>> twinsolve_rows(twinsolve_side);
    for (std::vector<int> &twinsolve_row : twinsolve_rows) {
        twinsolve_row.assign(twinsolve_cells, twinsolve_cells + twinsolve_side);
        twinsolve_cells += twinsolve_side;
    }
    return (new Solution())->snakesAndLadders(twinsolve_rows);
}
#else
int snakesAndLadders(int **, int, int *);

// Never freed, since the solution may have freed or replaced the rows.
static int **twinsolve_rows;
static int *twinsolve_widths;

static int twinsolve_call(const int *twinsolve_cells, size_t twinsolve_side) {
    size_t twinsolve_bytes = twinsolve_side * sizeof(int);
    twinsolve_rows = (int **)malloc(twinsolve_side * sizeof(int *));
    twinsolve_widths = malloc(twinsolve_bytes);
    for (size_t twinsolve_row = 0; twinsolve_row < twinsolve_side; twinsolve_row++) {
        twinsolve_rows[twinsolve_row] = malloc(twinsolve_bytes);
        memcpy(twinsolve_rows[twinsolve_row], twinsolve_cells, twinsolve_bytes);
        twinsolve_widths[twinsolve_row] = (int)twinsolve_side;
        twinsolve_cells += twinsolve_side;
    }
    return snakesAndLadders(twinsolve_rows, (int)twinsolve_side, twinsolve_widths);
}
#endif

int main(void) {
    int twinsolve_cells[TWINSOLVE_CELLS_MAX] = {0};
    size_t twinsolve_count = 0;
    char twinsolve_word[8];
    while (twinsolve_count < TWINSOLVE_CELLS_MAX &&
           scanf("%*[][, \n]%7[-0-9]", twinsolve_word) == 1)
        twinsolve_cells[twinsolve_count++] = (int)strtol(twinsolve_word, NULL, 10);
    size_t twinsolve_side = 1;
    while (twinsolve_side * twinsolve_side < twinsolve_count)
        twinsolve_side++;
    fprintf(twinsolve_answer, "%d\n", twinsolve_call(twinsolve_cells, twinsolve_side));
    return fclose(twinsolve_answer) != 0;
}
