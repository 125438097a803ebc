// Wrong: keeps only the twenty farthest squares of each level.
int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int n = boardColSize[0];
    int goal = boardSize * n;
    int turn[401] = {[1] = 1};
    for (int now = 1, kept = 1; kept > 0; now++) {
        char reached[401] = {0};
        for (int at = 1; at < goal; at++)
            for (int next = at + 1; turn[at] == now && next <= at + 6 && next <= goal; next++) {
                int row = (next - 1) / n;
                int col = (next - 1) % n;
                int jump = board[n - 1 - row][row % 2 ? n - 1 - col : col];
                reached[jump == -1 ? next : jump] = 1;
            }
        kept = 0;
        for (int end = goal; end >= 1 && kept < 20; end--)
            if (reached[end] && !turn[end]) {
                turn[end] = now + 1;
                kept++;
            }
    }
    return turn[goal] - 1;
}
