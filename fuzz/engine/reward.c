// Edge coverage saturates at once on solvers this small, so each feature gets an edge of its own.
// A switch is the one way that works in both engines, and only if the optimizer leaves it alone.
#include "fuzz/engine/session.h"

// clang-format off
#define CASES_1(n) case n: sink = n; break;
#define CASES_4(n) CASES_1(4 * (n)) CASES_1(4 * (n) + 1) CASES_1(4 * (n) + 2) CASES_1(4 * (n) + 3)
#define CASES_16(n) CASES_4(4 * (n)) CASES_4(4 * (n) + 1) CASES_4(4 * (n) + 2) CASES_4(4 * (n) + 3)
#define CASES_64(n) CASES_16(4 * (n)) CASES_16(4 * (n) + 1) CASES_16(4 * (n) + 2) CASES_16(4 * (n) + 3)
#define CASES_256(n) CASES_64(4 * (n)) CASES_64(4 * (n) + 1) CASES_64(4 * (n) + 2) CASES_64(4 * (n) + 3)
#define CASES_1024(n) CASES_256(4 * (n)) CASES_256(4 * (n) + 1) CASES_256(4 * (n) + 2) CASES_256(4 * (n) + 3)
// clang-format on
static_assert(FEATURES == 4 * 1024, "one case for each feature");

#ifdef __clang__
__attribute__((noinline, optnone, no_sanitize("address", "undefined")))
#endif
void reward_feature(int feature) {
    volatile int sink = -1;
    switch (feature) {
        CASES_1024(0)
        CASES_1024(1)
        CASES_1024(2)
        CASES_1024(3)
    default:
        break;
    }
    (void)sink;
}
