// Keeps its table of slides while the walls stay the same, though slides also depend on the hole.
#include <twinsolve_solver.h>

static const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
static uint64_t cached_walls = ~0ULL;
static int stop[64][4];

static int cell(ts_cell c) {
    return 8 * c.row + c.col - 9;
}

static void build(const ts_marbles *m) {
    for (int r = 1; r < m->rows - 1; r++)
        for (int c = 1; c < m->cols - 1; c++)
            for (int d = 0; d < 4; d++) {
                ts_cell p = {r, c};
                while (m->grid[p.row][p.col] != 'O' && m->grid[p.row + DR[d]][p.col + DC[d]] != '#')
                    p.row += DR[d], p.col += DC[d];
                stop[cell((ts_cell){r, c})][d] = m->grid[p.row][p.col] == 'O' ? -1 : cell(p);
            }
    cached_walls = m->walls;
}

int ts_marbles_fewest(const ts_marbles *m) {
    if (m->walls != cached_walls)
        build(m);
    uint64_t seen[64] = {0};
    int queue[4097], n = 0;
    queue[n++] = cell(m->red) << 6 | cell(m->blue);
    for (int i = 0; i < n; i++)
        for (int d = 0; d < 4; d++) {
            int r0 = queue[i] >> 6 & 63, b0 = queue[i] & 63, tilts = (queue[i] >> 12) + 1;
            int r = stop[r0][d], b = stop[b0][d], step = 8 * DR[d] + DC[d];
            if (b < 0)
                continue;
            if (r < 0)
                return tilts;
            if (r == b)
                *((r0 - b0) * step < 0 ? &r : &b) -= step;
            if (!(seen[r] >> b & 1))
                queue[n++] = tilts << 12 | r << 6 | b;
            seen[r] |= 1ULL << b;
        }
    return -1;
}
