// The search that everyone writes, and the benchmark's peer: an array queue, a byte array
// cleared for each board, and an early exit.
#include "fuzz/snakes/snakes.h"

int snakes_textbook(const ts_board *board) {
    bool visited[SNAKES_GOAL + 1] = {[SNAKES_START] = true};
    struct {
        int square, rolls;
    } queue[SNAKES_GOAL + 1];
    queue[0].square = SNAKES_START;
    queue[0].rolls = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int pips = 1; pips <= SNAKES_DIE && queue[head].square + pips <= SNAKES_GOAL; pips++) {
            int next = as_snakes(board)->lands[queue[head].square + pips];
            if (next == SNAKES_GOAL)
                return queue[head].rolls + 1;
            if (visited[next])
                continue;
            visited[next] = true;
            queue[tail].square = next;
            queue[tail++].rolls = queue[head].rolls + 1;
        }
    return NO_WIN;
}
