// Accepted: breadth-first search over the squares.
#include <stdio.h>
#include <stdlib.h>

static int far_end[101];
static int turn[101]; // 0 until a square is reached; then the fewest rolls to it, plus 1
static int queue[101], tail;

static int read_number(void) {
    char word[8];
    return scanf("%7s", word) == 1 ? (int)strtol(word, NULL, 10) : 0;
}

static void visit(int square, int when) {
    if (turn[square] == 0) {
        turn[square] = when;
        queue[tail++] = square;
    }
}

int main(void) {
    int jumps = read_number();
    for (jumps += read_number(); jumps > 0; jumps--) {
        int from = read_number();
        far_end[from] = read_number();
    }
    visit(1, 1);
    for (int head = 0; head < tail; head++) {
        int square = queue[head];
        for (int next = square + 1; next <= square + 6 && next <= 100; next++) {
            int end = far_end[next] ? far_end[next] : next;
            visit(end, turn[square] + 1);
        }
    }
    printf("%d\n", turn[100] ? turn[100] - 1 : 0);
    return 0;
}
