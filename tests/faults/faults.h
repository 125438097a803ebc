// Faults to plant in a real kernel. plant.py includes this in a copy of fast/marbles/packed.c,
// after its solve().
#pragma once

#include "fast/kernel.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int solve(void *scratch, const ts_board *board, int limit, char *play);

static bool is_fault(const char *name) {
    static const char *chosen;
    if (!chosen)
        chosen = getenv("FAULT") ? getenv("FAULT") : "";
    return strcmp(chosen, name) == 0;
}

static void loop_for_ever(void) {
    for (volatile bool goes_on = true; goes_on;)
        continue;
}

// None of these changes an answer.
static void misbehave(int moves) {
    static volatile int sink;
    static int table[5];
    static int *volatile past_the_table = table;
    int unset[8];
    int *volatile unset_memory = unset;
    if (is_fault("out-of-bounds"))
        sink = past_the_table[moves];
    if (is_fault("uninitialised") && unset_memory[moves] == 42)
        sink = sink + 1;
    if (is_fault("crash"))
        raise(SIGSEGV);
    if (is_fault("exit"))
        exit(0);
    if (is_fault("loop"))
        loop_for_ever();
    while (is_fault("sleep"))
        pause();
}

static int solve_with_fault(void *scratch, const ts_board *board, int limit, char *play) {
    static unsigned calls;
    if (++calls == 20000 && is_fault("late-loop"))
        loop_for_ever();
    int moves = solve(scratch, board, is_fault("byte-limit") ? (uint8_t)limit : limit, play);
    if (limit == 1 && moves == NO_WIN && is_fault("limit-1"))
        return 3;
    if (((uint16_t)calls == 0 && is_fault("stamp")) || (calls == 1000 && is_fault("late-count")))
        return moves + 1;
    if (moves != 5)
        return moves;
    misbehave(moves);
    if (play && limit > moves && limit != NO_LIMIT && is_fault("play")) {
        play[moves] = 'L';
        play[limit] = '\0';
    }
#ifndef __clang__
    moves += is_fault("gcc");
#endif
    return moves + is_fault("count");
}

static void solve_batch_with_fault(void *scratch, const ts_board *const *boards, size_t count,
                                   int limit, int *moves) {
    for (size_t i = 0; i < count; i++) {
        moves[i] = solve(scratch, boards[i], limit, NULL);
        moves[i] += moves[i] == 5 &&
                    (is_fault("batch") || (is_fault("neighbour") && i > 0 && moves[i - 1] == 2));
    }
}
