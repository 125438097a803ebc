// Right, but prints debugging text to both standard output and standard error.
#include <stdio.h>
#include <twinsolve_solver.h>

int ts_snakes_fewest(const ts_snakes *b) {
    int left[101], passes = 0;
    for (int s = 1; s <= b->goal; s++)
        left[s] = s == b->goal ? 0 : 999;

    for (int changed = 1; changed; passes++) {
        changed = 0;
        for (int s = b->goal - 1; s >= 1; s--)
            for (int t = s + 1; t <= s + 6 && t <= b->goal; t++)
                if (left[b->lands[t]] + 1 < left[s]) {
                    left[s] = left[b->lands[t]] + 1;
                    changed = 1;
                }
    }

    printf("debug: %d jumps, %d passes\n", b->jump_count, passes);
    fprintf(stderr, "debug: answer %d\n", left[1]);
    if (left[1] == 999)
        return -1;
    return left[1];
}
