// Accepted: breadth-first search over the cells of the two marbles.
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum form { COUNT, POSSIBLE, COUNT_AND_PLAY };
static const enum form FORM = COUNT;
static const int LIMIT = INT_MAX;

enum { WIDTH = 16, CELLS = 10 * WIDTH };
static char grid[CELLS];
static bool seen[CELLS][CELLS];
struct state {
    int red, blue, tilts, parent, way;
};
static struct state queue[CELLS * CELLS];

// Where a marble would stop if it were alone.
static int roll(int cell, int step) {
    while (grid[cell] != 'O' && grid[cell + step] != '#')
        cell += step;
    return cell;
}

// The place in the queue of a state that has won, or 0.
static int search(void) {
    static const int steps[] = {-1, 1, -WIDTH, WIDTH};
    for (int head = 0, tail = 1; head < tail && queue[head].tilts < LIMIT; head++)
        for (int way = 0; way < 4; way++) {
            struct state from = queue[head];
            int red = roll(from.red, steps[way]);
            int blue = roll(from.blue, steps[way]);
            if (grid[blue] == 'O')
                continue;
            if (red == blue) // the one that came further stays behind
                *(abs(red - from.red) > abs(blue - from.blue) ? &red : &blue) -= steps[way];
            if (seen[red][blue])
                continue;
            seen[red][blue] = true;
            queue[tail++] = (struct state){red, blue, from.tilts + 1, head, way};
            if (grid[red] == 'O')
                return tail - 1;
        }
    return 0;
}

static void print_play(int place) {
    if (place > 0) {
        print_play(queue[place].parent);
        putchar("LRUD"[queue[place].way]);
    }
}

int main(void) {
    memset(grid, '#', sizeof grid);
    if (scanf("%*s %*s") != 0)
        return 1;
    for (int first = 0; first < CELLS && scanf("%10s", &grid[first]) == 1;)
        first += WIDTH;
    queue[0].red = (int)((char *)memchr(grid, 'R', CELLS) - grid);
    queue[0].blue = (int)((char *)memchr(grid, 'B', CELLS) - grid);
    int won = search();
    printf("%d\n", FORM == POSSIBLE ? won > 0 : won > 0 ? queue[won].tilts : -1);
    if (FORM == COUNT_AND_PLAY && won > 0) {
        print_play(won);
        putchar('\n');
    }
    return 0;
}
