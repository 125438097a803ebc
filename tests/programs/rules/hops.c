// Hop from 0 to the target by 1 or by 7, up to 999, and never onto a pit: [[3,"a"],[8,"b"]] and 20.
#include <twinsolve_puzzle.h>

struct ts_puzzle {
    int pits, target;
    bool is_pit[1000];
};

struct ts_position {
    int x;
};

TS_PUZZLE(TS_NUMBERED(2));

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_text(format, "[");
    for (; ts_more(format, board->pits, 1, 300, ",", "]\n"); board->pits++) {
        int pit;
        char name;
        ts_text(format, "[");
        ts_int(format, &pit, 1, 999);
        ts_require(format, !board->is_pit[pit], "the pits differ");
        board->is_pit[pit] = true;
        ts_text(format, ",\"");
        ts_char(format, &name, "abc");
        ts_text(format, "\"]");
    }
    ts_int(format, &board->target, 0, 999);
    ts_text(format, "\n");
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    return at->x > board->target || board->is_pit[at->x] ? TS_LOST
           : at->x == board->target                      ? TS_WON
                                                         : TS_PLAYING;
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    at->x += move == 1 ? 1 : 7;
    return ts_puzzle_start(board, at);
}
