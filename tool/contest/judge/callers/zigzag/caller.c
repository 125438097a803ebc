// The caller of a C or C++ solution: see tool/contest/judge/program.h.
//
// This is compiled after the solution and in one unit with it. So its names have a prefix, and it
// includes no header, such as <unistd.h>, whose names the solution may have taken.
#include "tool/build/adapters/zigzag/call.h"

// The build gives another name to a main function that the solution has for its own tests.
#undef main

enum { TWINSOLVE_CELLS_MAX = 20 * 20 };

static FILE *twinsolve_answers;

// What the solution prints is for debugging. It is dropped from before its constructors run.
__attribute__((constructor(101))) static void twinsolve_drop_prints(void) {
    twinsolve_answers = fopen("/dev/stdout", "a");
    if (!twinsolve_answers || !freopen("/dev/null", "w", stdout))
        abort();
}

int main(void) {
    static char twinsolve_line[8 * TWINSOLVE_CELLS_MAX];
    while (fgets(twinsolve_line, sizeof twinsolve_line, stdin)) {
        int twinsolve_cells[TWINSOLVE_CELLS_MAX] = {0};
        size_t twinsolve_count = 0;
        for (char *twinsolve_at = twinsolve_line; *(twinsolve_at += strspn(twinsolve_at, "[],\n"));)
            twinsolve_cells[twinsolve_count++] = (int)strtol(twinsolve_at, &twinsolve_at, 10);
        size_t twinsolve_side = 1;
        while (twinsolve_side * twinsolve_side < twinsolve_count)
            twinsolve_side++;
        clock_t twinsolve_start = clock();
        int twinsolve_answer = twinsolve_call(twinsolve_cells, twinsolve_side);
        fprintf(twinsolve_answers, "%d\t%.0f\n", twinsolve_answer,
                1e6 * (double)(clock() - twinsolve_start) / CLOCKS_PER_SEC);
        fflush(twinsolve_answers);
    }
    return 0;
}
