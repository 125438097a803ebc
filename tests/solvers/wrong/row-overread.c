// Copies ten bytes of every row, however narrow the board. The extra bytes change no answer.
#include <string.h>
#include <twinsolve_solver.h>

static int slide(const char *map, int at, int step) {
    while (map[at] != 'O' && map[at + step] != '#')
        at += step;
    return at;
}

int ts_marbles_fewest(const ts_marbles *b) {
    static const int steps[] = {-1, 1, -10, 10};
    char map[100], seen[100][100] = {{0}};
    for (int row = 0; row < b->rows; row++)
        memcpy(map + 10 * row, b->grid[row], 10);
    struct {
        short red, blue, tilts;
    } queue[4097];
    queue[0].red = b->red.row * 10 + b->red.col;
    queue[0].blue = b->blue.row * 10 + b->blue.col;
    queue[0].tilts = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int d = 0; d < 4; d++) {
            int step = steps[d], red = slide(map, queue[head].red, step);
            int blue = slide(map, queue[head].blue, step);
            if (map[blue] == 'O')
                continue;
            if (map[red] == 'O')
                return queue[head].tilts + 1;
            if (red == blue)
                *((queue[head].red - queue[head].blue) * step < 0 ? &red : &blue) -= step;
            if (seen[red][blue])
                continue;
            seen[red][blue] = 1;
            queue[tail].red = red;
            queue[tail].blue = blue;
            queue[tail++].tilts = queue[head].tilts + 1;
        }
    return -1;
}
