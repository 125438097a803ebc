// A lift has two buttons: one goes up by so many floors, and the other down. Reach the goal.
#include <twinsolve_puzzle.h>

struct ts_puzzle {
    int floors, start, goal, up, down;
};

struct ts_position {
    int floor;
};

TS_PUZZLE("UD");

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_int(format, &board->floors, 1, 1000000);
    ts_text(format, " ");
    ts_int(format, &board->start, 1, board->floors);
    ts_text(format, " ");
    ts_int(format, &board->goal, 1, board->floors);
    ts_text(format, " ");
    ts_int(format, &board->up, 0, 1000000);
    ts_text(format, " ");
    ts_int(format, &board->down, 0, 1000000);
    ts_text(format, "\n");
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    at->floor = board->start;
    return at->floor == board->goal ? TS_WON : TS_PLAYING;
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    at->floor += move == 'U' ? board->up : -board->down;
    if (at->floor < 1 || at->floor > board->floors)
        return TS_LOST;
    return at->floor == board->goal ? TS_WON : TS_PLAYING;
}

void ts_puzzle_print(FILE *out, const struct ts_puzzle *board, int moves) {
    (void)board;
    if (moves == -1)
        fprintf(out, "use the stairs\n");
    else
        fprintf(out, "%d\n", moves);
}
