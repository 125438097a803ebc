// Measure an amount with two jugs, which can be filled, emptied and poured into each other.
// An input has up to 50 cases, and ends with three zeros.
#include <twinsolve_puzzle.h>

struct ts_puzzle {
    int holds[2], amount;
};

struct ts_position {
    int has[2];
};

// Fill, empty or pour the first jug; and in capitals, the second.
TS_PUZZLE("fepFEP", .cases = 50, .end = "0 0 0", .label = "Case %d: ");

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    for (int jug = 0; jug < 2; jug++) {
        ts_int(format, &board->holds[jug], 1, 1000);
        ts_text(format, " ");
    }
    ts_int(format, &board->amount, 1, 1000);
    ts_text(format, "\n");
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    (void)board, (void)at;
    return TS_PLAYING;
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    int jug = move < 'a';
    int room = board->holds[!jug] - at->has[!jug];
    int poured = at->has[jug] < room ? at->has[jug] : room;
    if (move == 'p' || move == 'P') {
        at->has[jug] -= poured;
        at->has[!jug] += poured;
    } else {
        at->has[jug] = move == 'f' || move == 'F' ? board->holds[jug] : 0;
    }
    return at->has[0] == board->amount || at->has[1] == board->amount ? TS_WON : TS_PLAYING;
}
