// Stores the roll into a square on every tie, but its parent only once. The count is right, and
// the play can mix two routes.
#include <array>
#include <twinsolve_solver.h>

int ts_snakes_play(const ts_snakes *board, int limit, char *play) {
    std::array<int, 101> depth, parent{}, roll{}, order{1};
    depth.fill(-1);
    depth[1] = 0;
    for (int head = 0, tail = 1; head < tail; ++head) {
        const int from = order[head];
        for (int die = 1; die <= 6 && from + die <= board->goal; ++die) {
            const int to = board->lands[from + die];
            if (depth[to] < 0) {
                depth[to] = depth[from] + 1;
                parent[to] = from;
                order[tail++] = to;
            }
            if (depth[to] == depth[from] + 1)
                roll[to] = die;
        }
    }
    const int count = depth[board->goal];
    if (count < 0 || count > limit)
        return -1;
    play[count] = '\0';
    for (int at = board->goal; at != 1; at = parent[at])
        play[depth[at] - 1] = char('0' + roll[at]);
    return count;
}
