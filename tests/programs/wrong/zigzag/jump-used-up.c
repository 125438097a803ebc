// Wrong: erases a jump once it is taken, so a second roll may stand on its start.
static int *cell(int **board, int n, int square) {
    int row = (square - 1) / n;
    int col = (square - 1) % n;
    return &board[n - 1 - row][row % 2 ? n - 1 - col : col];
}

int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int goal = boardSize * boardColSize[0];
    int turn[401] = {[1] = 1};
    int queue[401] = {1};
    for (int head = 0, tail = 1; head < tail; head++) {
        int at = queue[head];
        for (int next = at + 1; next <= at + 6 && next <= goal; next++) {
            int jump = *cell(board, boardSize, next);
            int end = jump == -1 ? next : jump;
            *cell(board, boardSize, next) = -1;
            if (!turn[end]) {
                turn[end] = turn[at] + 1;
                queue[tail++] = end;
            }
        }
    }
    return turn[goal] - 1;
}
