// Memory for the check, which cannot go on without it.
#pragma once

#include "puzzles/board.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 3 };

static inline void *must_have(void *memory) {
    if (!memory) {
        fputs("twinsolve: out of memory\n", stderr);
        _exit(EXIT_CANNOT_RUN);
    }
    return memory;
}

// Zeroed.
static inline void *must_allocate(size_t count, size_t size) {
    return must_have(calloc(count ? count : 1, size));
}

static inline void *must_grow(void *memory, size_t size) {
    return must_have(realloc(memory, size ? size : 1));
}

// To be freed. It is sized exactly, so that a sanitizer guards its ends.
static inline ts_board *board_new(const struct rules *rules) {
    return board_in(must_allocate(1, rules->board_size), rules);
}

// A copy of a board, which may come from another process and so not point to its rules.
static inline ts_board *board_from_bytes(const void *bytes, const struct rules *rules) {
    return board_in(memcpy(board_new(rules), bytes, rules->board_size), rules);
}

static inline ts_board *board_duplicate(const ts_board *board) {
    return board_from_bytes(board, rules_of(board));
}
