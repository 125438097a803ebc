#include "step.h"

int ts_snakes_fewest(const ts_snakes *board) {
    int rolls[MOST_SQUARES + 1] = {0};
    int queue[MOST_SQUARES] = {1};
    for (int head = 0, tail = 1; head < tail && !rolls[board->goal]; head++)
        tail = step(board, queue[head], rolls, queue, tail);
    return rolls[board->goal] ? rolls[board->goal] : -1;
}
