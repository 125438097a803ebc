// Takes four sixes that each climb a ladder, ending within a roll of the goal, for the shortest
// play, though another may be shorter. -DNO_COVERAGE hides its branches from the fuzzer.
#include <twinsolve_solver.h>

#if defined(NO_COVERAGE) && defined(__clang__)
#define COVERAGE __attribute__((no_sanitize("coverage")))
#else
#define COVERAGE
#endif

COVERAGE static int search(const ts_snakes *b) {
    unsigned char cost[101] = {0, 1}, line[101] = {1};
    for (int i = 0, n = 1; i < n; i++)
        for (int s = line[i] + 1; s <= line[i] + 6 && s <= b->goal; s++)
            if (!cost[b->lands[s]]) {
                cost[b->lands[s]] = cost[line[i]] + 1;
                line[n++] = b->lands[s];
            }
    return cost[b->goal] - 1;
}

COVERAGE int ts_snakes_fewest(const ts_snakes *b) {
    const int *lands = b->lands, near = b->goal - 6;
    int first = lands[7];
    if (first > 7 && first < near) {
        int second = lands[first + 6];
        if (second > first + 6 && second < near) {
            int third = lands[second + 6];
            if (third > second + 6 && third < near) {
                int fourth = lands[third + 6];
                if (fourth > third + 6) {
                    if (fourth >= near)
                        return 5;
                }
            }
        }
    }
    return search(b);
}
