// Snakes and Ladders, by breadth-first search. A solver to start from:
//
//     twinsolve fuzz --solver snakes.c
#include <twinsolve_solver.h>

enum { MOST_SQUARES = 400 }; // enough for zigzag's boards too

int ts_snakes_fewest(const ts_snakes *board) {
    int rolls[MOST_SQUARES + 1]; // the fewest that leave you on each square, or -1
    for (int square = 1; square <= board->goal; square++)
        rolls[square] = -1;
    rolls[1] = 0;

    int queue[MOST_SQUARES] = {1};
    for (int head = 0, tail = 1; head < tail; head++) {
        int square = queue[head];
        for (int next = square + 1; next <= square + 6 && next <= board->goal; next++) {
            int end = board->lands[next];
            if (rolls[end] < 0) {
                rolls[end] = rolls[square] + 1;
                queue[tail++] = end;
            }
        }
    }
    return rolls[board->goal];
}
