// Shifts a 64-bit word by up to 100, trusting the processor to mask the count: undefined behaviour.
#include <twinsolve_solver.h>

int ts_snakes_fewest(const ts_snakes *b) {
    uint64_t seen[2] = {2, 0}, front[2] = {2, 0};
    for (int rolls = 1; front[0] | front[1]; rolls++) {
        uint64_t next[2] = {0, 0};
        for (int word = 0; word < 2; word++)
            for (uint64_t bits = front[word]; bits; bits &= bits - 1) {
                int from = 64 * word + __builtin_ctzll(bits);
                for (int to = from + 1; to <= from + 6 && to <= b->goal; to++) {
                    int end = b->lands[to];
                    if (end == b->goal)
                        return rolls;
                    next[end >> 6] |= 1ULL << end;
                }
            }

        for (int word = 0; word < 2; word++) {
            front[word] = next[word] & ~seen[word];
            seen[word] |= next[word];
        }
    }
    return -1;
}
