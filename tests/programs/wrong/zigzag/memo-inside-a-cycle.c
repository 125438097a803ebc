// Wrong: remembers a square's result even if a square on the path cut its search short.
enum { FAR = 1000 };

static int fewest(int **board, int n, int *memo, int at) {
    if (at == n * n || memo[at])
        return memo[at];
    memo[at] = FAR;
    int best = FAR;
    for (int next = at + 1; next <= at + 6 && next <= n * n; next++) {
        int row = (next - 1) / n;
        int col = (next - 1) % n;
        int jump = board[n - 1 - row][row % 2 ? n - 1 - col : col];
        int rolls = 1 + fewest(board, n, memo, jump == -1 ? next : jump);
        best = rolls < best ? rolls : best;
    }
    return memo[at] = best;
}

int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int n = boardColSize[boardSize - 1];
    int memo[401] = {0};
    int rolls = fewest(board, n, memo, 1);
    return rolls == FAR ? -1 : rolls;
}
