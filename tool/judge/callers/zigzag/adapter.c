// Makes a solver for --solver of the function that people write, which is included before this.
// It compiles as C and as C++.
#include <stdlib.h>
#include <twinsolve_solver.h>

#ifdef __cplusplus
static int twinsolve_call(int **rows, int side) {
    std::vector<std::vector<int>> board;
    for (int row = 0; row < side; row++)
        board.emplace_back(rows[row], rows[row] + side);
    return Solution().snakesAndLadders(board);
}
#else
int snakesAndLadders(int **board, int boardSize, int *boardColSize);

// The function may reorder the rows, so it gets its own list of them.
static int twinsolve_call(int **rows, int side) {
    int *board[side];
    int sizes[side];
    for (int row = 0; row < side; row++) {
        board[row] = rows[row];
        sizes[row] = side;
    }
    return snakesAndLadders(board, side, sizes);
}
#endif

int ts_snakes_fewest(const ts_snakes *board) {
    int side = 2;
    while (side * side < board->goal)
        side++;
    int *rows[20];
    for (int row = 0; row < side; row++) {
        rows[row] = (int *)malloc((size_t)side * sizeof(int));
        if (!rows[row])
            abort();
        for (int col = 0; col < side; col++)
            rows[row][col] = -1;
    }
    for (int i = 0; i < board->jump_count; i++) {
        int up = (board->jumps[i].from - 1) / side;
        int along = (board->jumps[i].from - 1) % side;
        rows[side - 1 - up][up % 2 ? side - 1 - along : along] = board->jumps[i].to;
    }

    int fewest = twinsolve_call(rows, side);
    for (int row = 0; row < side; row++)
        free(rows[row]);
    return fewest;
}
