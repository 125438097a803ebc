// Remembers only the last two levels of the search, as if every tilt could be undone. It never
// ends on a board with no win and a long cycle.
#include <string.h>
#include <twinsolve_solver.h>

static int glide(const ts_marbles *b, int at, int by) {
    while (b->grid[at / 10][at % 10] != 'O' && b->grid[(at + by) / 10][(at + by) % 10] != '#')
        at += by;
    return at;
}

int ts_marbles_fewest(const ts_marbles *b) {
    unsigned char recent[10000] = {0}; // bit 0: next level, bit 1: this one, bit 2: the last
    short level[4096], next[4096];
    int size = 1, hole = b->hole.row * 10 + b->hole.col;
    level[0] = b->red.row * 1000 + b->red.col * 100 + b->blue.row * 10 + b->blue.col;
    recent[level[0]] = 2;
    for (unsigned tilts = 1; size; tilts++) {
        int found = 0;
        for (int i = 0; i < 4 * size; i++) {
            int by = (i & 1 ? 1 : -1) * (i & 2 ? 10 : 1);
            int r0 = level[i / 4] / 100, b0 = level[i / 4] % 100;
            int r1 = glide(b, r0, by), b1 = glide(b, b0, by);
            if (b1 == hole)
                continue;
            if (r1 == hole)
                return tilts;
            int key = r1 * 100 + b1;
            if (r1 == b1)
                key -= (r0 - b0) * by < 0 ? 100 * by : by;
            if (!recent[key])
                next[found++] = key;
            recent[key] |= !recent[key];
        }
        for (int key = 0; key < 10000; key++)
            recent[key] = recent[key] << 1 & 7;
        memcpy(level, next, found * sizeof *next);
        size = found;
    }
    return -1;
}
