// Writes its play backwards into the buffer and leaves out the NUL, as if the buffer came zeroed.
#include <twinsolve_solver.h>

typedef struct {
    int red, blue, from, depth;
    char move;
} node;

static char at(const ts_marbles *m, int p) {
    return m->grid[p >> 4][p & 15];
}

int ts_marbles_play(const ts_marbles *m, int limit, char *play) {
    static const int delta[] = {-1, 1, -16, 16};
    static node q[4097];
    uint8_t known[160][20] = {{0}};
    q[0] = (node){m->red.row << 4 | m->red.col, m->blue.row << 4 | m->blue.col, 0, 0, 0};
    for (int i = 0, n = 1; i < n && q[i].depth < limit; i++)
        for (int k = 0; k < 4; k++) {
            node x = {q[i].red, q[i].blue, i, q[i].depth + 1, "LRUD"[k]};
            int d = delta[k];
            while (at(m, x.blue) != 'O' && at(m, x.blue + d) != '#')
                x.blue += d;
            if (at(m, x.blue) == 'O')
                continue;
            while (at(m, x.red) != 'O' && at(m, x.red + d) != '#')
                x.red += d;
            if (at(m, x.red) == 'O') {
                for (node y = x; y.depth; y = q[y.from])
                    play[y.depth - 1] = y.move;
                return x.depth;
            }
            if (x.red == x.blue)
                *((q[i].red - q[i].blue) * d < 0 ? &x.red : &x.blue) -= d;
            if (!(known[x.red][x.blue / 8] >> x.blue % 8 & 1))
                q[n++] = x;
            known[x.red][x.blue / 8] |= 1 << x.blue % 8;
        }
    return -1;
}
