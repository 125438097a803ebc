// A bitset BFS for maze.c. A state is packed in 16 bits: 32 * row + col, with a border all round,
// and 1024 more once a wall is broken.
#include "maze.c" // NOLINT(bugprone-suspicious-include): for its struct

#include <stdint.h>

enum { SIDE = 32, BROKEN = SIDE * SIDE };

int ts_puzzle_fewest(const struct ts_puzzle *board) {
    // A word for each row of states. A bit of `unseen` is cleared when its state is first reached,
    // and is never set for the border.
    uint32_t unseen[2 * SIDE] = {0};
    uint32_t walls[SIDE] = {0};
    for (int r = 0; r < board->rows; r++) {
        unseen[r + 1] = unseen[SIDE + r + 1] = (2U << board->cols) - 2;
        for (int c = 0; c < board->cols; c++)
            walls[r + 1] |= (board->grid[r][c] & 1U) << (c + 1);
    }

    static const int steps[] = {1, SIDE, -1, -SIDE};
    const int goal = SIDE * board->rows + board->cols;
    uint16_t queue[2 * 20 * 20 + 1];
    queue[0] = SIDE + 1;
    unseen[1] &= ~2U;
    for (int moves = 0, head = 0, tail = 1; head < tail; moves++)
        for (int end = tail; head < end; head++) {
            int state = queue[head];
            if (state % BROKEN == goal)
                return moves;
            for (int i = 0; i < 4; i++) {
                int next = state + steps[i];
                int is_wall = (int)(walls[next % BROKEN / SIDE] >> next % SIDE & 1);
                if (is_wall && state >= BROKEN)
                    continue;
                next += is_wall * BROKEN;
                queue[tail] = (uint16_t)next;
                tail += (int)(unseen[next / SIDE] >> next % SIDE & 1);
                unseen[next / SIDE] &= ~(1U << next % SIDE);
            }
        }
    return -1;
}
