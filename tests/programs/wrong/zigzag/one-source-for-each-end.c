// Wrong: searches backward, and remembers only one of the jumps that end on a square.
static int *cell(int **board, int n, int square) {
    int row = (square - 1) / n;
    int col = (square - 1) % n;
    return &board[n - 1 - row][row % 2 ? n - 1 - col : col];
}

int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int goal = boardSize * boardColSize[0];
    int source[401] = {0};
    for (int square = 2; square < goal; square++)
        if (*cell(board, boardSize, square) != -1)
            source[*cell(board, boardSize, square)] = square;
    int turn[401] = {0};
    int queue[401] = {goal};
    turn[goal] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
        int at = queue[head];
        int landings[] = {*cell(board, boardSize, at) == -1 ? at : 0, source[at]};
        for (int i = 0; i < 2; i++)
            for (int before = landings[i] - 1; before >= 1 && before >= landings[i] - 6; before--)
                if (!turn[before]) {
                    turn[before] = turn[at] + 1;
                    queue[tail++] = before;
                }
    }
    return turn[1] - 1;
}
