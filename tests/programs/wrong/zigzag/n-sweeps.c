// Wrong: sweeps forward n times, and a play may ride more snakes than that.
static int *cell(int **board, int n, int square) {
    int row = (square - 1) / n;
    int col = (square - 1) % n;
    return &board[n - 1 - row][row % 2 ? n - 1 - col : col];
}

int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int goal = boardSize * boardColSize[0];
    int best[401];
    for (int square = 0; square <= 400; square++)
        best[square] = square == 1 ? 0 : 1000;
    for (int sweep = 0; sweep < boardSize; sweep++)
        for (int at = 1; at < goal; at++)
            for (int next = at + 1; next <= at + 6 && next <= goal; next++) {
                int jump = *cell(board, boardSize, next);
                int end = jump == -1 ? next : jump;
                if (best[at] + 1 < best[end])
                    best[end] = best[at] + 1;
            }
    return best[goal] == 1000 ? -1 : best[goal];
}
