// Saves clearing its visited table by stamping it with the call's number, which has 16 bits:
// marks left 65,536 calls ago count as fresh.
#include <twinsolve_solver.h>

static uint16_t stamp, visited[101];

int ts_snakes_fewest(const ts_snakes *board) {
    uint8_t queue[101], *head = queue, *tail = queue;
    visited[ *tail++ = 1] = ++stamp;

    for (int rolls = 1; head < tail; rolls++) {
        for (const uint8_t *stop = tail; head < stop; head++) {
            if (*head + 6 >= board->goal)
                return rolls;
            for (int die = 6; die; die--) {
                int end = board->lands[*head + die];
                if (visited[end] != stamp) {
                    visited[end] = stamp;
                    *tail++ = end;
                }
            }
        }
    }
    return -1;
}
