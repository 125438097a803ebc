// For maze.c at bounds of 1000. It is right, unless it is given one of these:
// -DDISTANCE=short, -DSLOTS=1 (a queue with one slot for each cell), or -DWASTED=MEGABYTES.
// With -DPROMISED it relies on there being a way.
#include <stdio.h>
#include <stdlib.h>

#ifndef DISTANCE
#define DISTANCE int
#endif
#ifndef SLOTS
#define SLOTS 2
#endif

static char grid[1000][1001];
static DISTANCE cells[2000000];
static int queue[SLOTS * 1000000];

int main(void) {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2)
        return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%1000s", grid[r]) != 1)
            return 1;
#ifdef WASTED
    volatile char *waste = malloc(WASTED << 20);
    for (int i = 0; i < WASTED << 20; i += 4096)
        waste[i] = 1;
#endif
    cells[0] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
        int at = queue[head], row = at / 2000, col = at / 2 % 1000;
        if (row == rows - 1 && col == cols - 1) {
            printf("%d\n", cells[at]);
            return 0;
        }
        int steps[4][2] = {{row + 1, col}, {row - 1, col}, {row, col + 1}, {row, col - 1}};
        for (int i = 0; i < 4; i++) {
            int r = steps[i][0], c = steps[i][1];
            if (r < 0 || r == rows || c < 0 || c == cols)
                continue;
            int broken = at % 2 + grid[r][c] - '0', next = 2000 * r + 2 * c + broken;
            if (broken < 2 && cells[next] == 0) {
                cells[next] = cells[at] + 1;
                queue[tail++] = next;
            }
        }
    }
#ifdef PROMISED
    abort();
#endif
    puts("-1");
}
