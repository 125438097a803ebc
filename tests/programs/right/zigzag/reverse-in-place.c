// Right: turns the board in place so that it reads like a list, and prints as it goes.
#include <stdio.h>
#include <string.h>

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int n = boardColSize[0];
    for (int row = 0; row < boardSize / 2; row++)
        for (int col = 0; col < n; col++)
            swap(&board[row][col], &board[n - 1 - row][col]);
    for (int row = 1; row < n; row += 2)
        for (int col = 0; col < n / 2; col++)
            swap(&board[row][col], &board[row][n - 1 - col]);
    int rolls[400];
    int queue[400] = {0};
    memset(rolls, -1, sizeof rolls);
    rolls[0] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        int at = queue[head];
        printf("at %d\n", at + 1);
        for (int next = at + 1; next <= at + 6 && next < n * n; next++) {
            int cell = board[next / n][next % n];
            int end = cell == -1 ? next : cell - 1;
            if (rolls[end] < 0) {
                rolls[end] = rolls[at] + 1;
                queue[tail++] = end;
            }
        }
    }
    return rolls[n * n - 1];
}
