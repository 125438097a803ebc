// How both vector kernels start: with a walk that follows only the farthest square.
//
//     landed on   1 1 1 1 1 1 1 1 . . . . . . . .      With no gap below the farthest square, a
//     next roll                 ^ 1 1 1 1 1 1 . .      snake or a nearer square adds nothing.
//
// Invariant: every square up to `farthest` has been landed on, and none of them leads past it. The
// first ladder that leaps past a roll's own landings would leave a gap, so the walk ends before it.
#pragma once

#include "fast/x86.h"
#include "fast/zigzag/kernels.h"

#ifdef HAS_X86_VECTORS

// No square that so many rolls reach is a better one to go on from.
struct opening {
    int rolls;
    unsigned farthest; // 0 if no roll gets any farther
};

// Takes one roll, and writes it if there is a play. False if the walk is over.
AVX2_FUNCTION ALWAYS_INLINE bool walk_on(struct opening *at, const struct dice_board *dice_board,
                                         char *play) {
    if (at->farthest + DIE_FACES >= (unsigned)goal_of(dice_board))
        return false;
    // Eight cells, of which the last six are the roll's. There is no instruction for their maximum,
    // but there is one for the minimum of their complements, which gives its place too.
    __m128i ends = _mm_loadu_si128((const void *)&dice_board->lands[at->farthest - 1]);
    unsigned least = (unsigned)_mm_cvtsi128_si32(_mm_minpos_epu16(~ends));
    unsigned next = (uint16_t)~least;
    if (next > at->farthest + DIE_FACES)
        return false;
    if (next <= at->farthest) {
        at->farthest = 0;
        return false;
    }
    if (play)
        play[at->rolls] = (char)('0' + (least >> 16) - 1);
    *at = (struct opening){at->rolls + 1, next};
    return true;
}

AVX2_FUNCTION ALWAYS_INLINE struct opening walk_to_first_gap(const struct dice_board *dice_board,
                                                             char *play) {
    struct opening at = {0, FIRST_SQUARE};
    while (walk_on(&at, dice_board, play)) {
    }
    return at;
}
#endif
