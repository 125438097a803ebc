// Marble Escape, by breadth-first search, with a limit and a play. A solver to start from:
//
//     twinsolve fuzz --solver marbles.c
#include <stdbool.h>
#include <twinsolve_solver.h>

struct state {
    ts_cell red, blue;
    int tilts;
    int parent; // its place in the queue
    char tilt;  // that led here
};

static bool same(ts_cell one, ts_cell other) {
    return one.row == other.row && one.col == other.col;
}

// Rolls a marble as if it were alone, and returns how far it went.
static int roll(const ts_marbles *board, ts_cell *marble, int down, int right) {
    int steps = 0;
    while (!same(*marble, board->hole) &&
           board->grid[marble->row + down][marble->col + right] != '#') {
        marble->row += down;
        marble->col += right;
        steps++;
    }
    return steps;
}

static struct state after_tilt(const ts_marbles *board, struct state state, char tilt) {
    int down = (tilt == 'D') - (tilt == 'U');
    int right = (tilt == 'R') - (tilt == 'L');
    int red_steps = roll(board, &state.red, down, right);
    int blue_steps = roll(board, &state.blue, down, right);
    // On one cell, the marble that came further was behind, and stops one short.
    if (same(state.red, state.blue) && !same(state.red, board->hole)) {
        ts_cell *behind = red_steps > blue_steps ? &state.red : &state.blue;
        behind->row -= down;
        behind->col -= right;
    }
    state.tilts++;
    state.tilt = tilt;
    return state;
}

int ts_marbles_play(const ts_marbles *board, int limit, char *play) {
    bool seen[10][10][10][10] = {{{{false}}}};
    struct state queue[64 * 64];
    queue[0] = (struct state){board->red, board->blue, 0, 0, 0};
    for (int head = 0, tail = 1; head < tail && queue[head].tilts < limit; head++)
        for (const char *tilt = "LRUD"; *tilt; tilt++) {
            struct state next = after_tilt(board, queue[head], *tilt);
            next.parent = head;
            if (same(next.blue, board->hole))
                continue;
            if (same(next.red, board->hole)) {
                play[next.tilts] = '\0';
                for (struct state state = next; state.tilts > 0; state = queue[state.parent])
                    play[state.tilts - 1] = state.tilt;
                return next.tilts;
            }
            bool *is_seen = &seen[next.red.row][next.red.col][next.blue.row][next.blue.col];
            if (!*is_seen)
                queue[tail++] = next;
            *is_seen = true;
        }
    return -1;
}
