// A short cut for the batch: most boards with no win have their hole walled off from red.
#pragma once

#include "fast/kernel.h"
#include "fast/x86.h"
#include "puzzles/marbles/board.h"

// Sets every `moves` to NO_WIN, and lists the boards that still need a search. Returns how many.
// It needs AVX2.
size_t marbles_list_hopeful(const ts_board *const *boards, size_t count,
                            uint8_t members[BATCH_MAX + 1], int *moves);
