#include "step.h"

int step(const ts_snakes *board, int square, int *rolls, int *queue, int tail) {
    for (int next = square + 1; next <= square + FACES && next <= board->goal; next++) {
        int end = board->lands[next];
        if (end != 1 && rolls[end] == 0) {
            rolls[end] = rolls[square] + 1;
            queue[tail++] = end;
        }
    }
    return tail;
}
