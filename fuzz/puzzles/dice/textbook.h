// The search that everyone writes, and the benchmark's peer: an array queue, a byte array
// cleared for each board, and an early exit.
//
// The file that includes this defines lands_on(), and may first set a smaller MOST_SQUARES.
#pragma once

#include "puzzles/dice_board.h"

#ifndef MOST_SQUARES
#define MOST_SQUARES DICE_MOST_SQUARES
#endif

static inline int lands_on(const ts_board *board, int square);

static inline int dice_textbook(const ts_board *board, int goal) {
    bool visited[MOST_SQUARES + 1] = {[FIRST_SQUARE] = true};
    struct {
        int square, rolls;
    } queue[MOST_SQUARES + 1];
    queue[0].square = FIRST_SQUARE;
    queue[0].rolls = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int pips = 1; pips <= DIE_FACES && queue[head].square + pips <= goal; pips++) {
            int next = lands_on(board, queue[head].square + pips);
            if (next == goal)
                return queue[head].rolls + 1;
            if (visited[next])
                continue;
            visited[next] = true;
            queue[tail].square = next;
            queue[tail++].rolls = queue[head].rolls + 1;
        }
    return NO_WIN;
}
