// A first try at maze.c. It marks a cell as seen whether or not a wall was broken on the way there.
#include "maze.c" // NOLINT(bugprone-suspicious-include): for its struct

int ts_puzzle_fewest(const struct ts_puzzle *board) {
    struct step {
        int row, col, broken, moves;
    } queue[400] = {{0}};
    bool seen[20][20] = {{true}};
    for (int head = 0, tail = 1; head < tail; head++) {
        struct step at = queue[head];
        if (at.row == board->rows - 1 && at.col == board->cols - 1)
            return at.moves;
        for (int way = 0; way < 4; way++) {
            int row = at.row + (way == 0) - (way == 1);
            int col = at.col + (way == 2) - (way == 3);
            if (row < 0 || row >= board->rows || col < 0 || col >= board->cols || seen[row][col])
                continue;
            int broken = at.broken + (board->grid[row][col] == '1');
            seen[row][col] = broken <= 1;
            if (broken <= 1)
                queue[tail++] = (struct step){row, col, broken, at.moves + 1};
        }
    }
    return -1;
}
