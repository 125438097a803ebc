// The search that everyone writes, and the benchmark's peer: a character grid, marbles rolled a
// cell at a time, an array queue, visited[10][10][10][10] cleared for each board, an early exit.
#include "fuzz/puzzles/marbles/marbles.h"

enum { SIDE = MARBLES_MAX_SIDE };

// Rolls one marble as if it were alone, and returns how far it went.
static inline int roll(const struct marbles_board *board, int *row, int *col, int down, int right) {
    int steps = 0;
    while (board->grid[*row + down][*col + right] != '#' && board->grid[*row][*col] != 'O') {
        *row += down;
        *col += right;
        steps++;
    }
    return steps;
}

int marbles_textbook(const ts_board *any) {
    static const int down[] = {0, 0, -1, 1};
    static const int right[] = {-1, 1, 0, 0};
    const struct marbles_board *board = as_marbles(any);
    bool visited[SIDE][SIDE][SIDE][SIDE] = {{{{false}}}};
    struct state {
        int red_row, red_col, blue_row, blue_col, tilts;
    } queue[MARBLES_POSITIONS];
    queue[0] = (struct state){board->red.row, board->red.col, board->blue.row, board->blue.col, 0};
    visited[board->red.row][board->red.col][board->blue.row][board->blue.col] = true;

    for (int head = 0, tail = 1; head < tail; head++)
        for (int direction = 0; direction < 4; direction++) {
            struct state next = queue[head];
            next.tilts++;
            int red_steps =
                roll(board, &next.red_row, &next.red_col, down[direction], right[direction]);
            int blue_steps =
                roll(board, &next.blue_row, &next.blue_col, down[direction], right[direction]);
            if (board->grid[next.blue_row][next.blue_col] == 'O')
                continue;
            if (board->grid[next.red_row][next.red_col] == 'O')
                return next.tilts;
            if (next.red_row == next.blue_row && next.red_col == next.blue_col) {
                if (red_steps > blue_steps) {
                    next.red_row -= down[direction];
                    next.red_col -= right[direction];
                } else {
                    next.blue_row -= down[direction];
                    next.blue_col -= right[direction];
                }
            }
            bool *seen = &visited[next.red_row][next.red_col][next.blue_row][next.blue_col];
            if (!*seen) {
                *seen = true;
                queue[tail++] = next;
            }
        }
    return NO_WIN;
}
