// A search backward from the goal, with the whole set in one vector.
//
// A byte permute and a bit test read 64 squares of the set through the jump table. So a level is
// seven of those and a smear, however many jumps the board has.
//
// It ends when it meets the square where the walk of opening.h has stopped. Plays are left to
// `avx2`.
//
// Invariant: after k levels, `wins` holds every square from which k rolls or fewer win.
#include "fast/wide.h"
#include "fast/zigzag/opening.h"

#ifdef HAS_X86_VECTORS

// For 64 landings: the byte of the set in which each one's end lies, and its bit there.
struct ends {
    __m512i byte, bit;
};

// A square past the goal leads to square 0, which never wins.
AVX512_FUNCTION ALWAYS_INLINE struct ends ends_of(const uint16_t *lands, int word) {
    enum { LAST_BYTES = sizeof *lands * (ZIGZAG_SQUARES % 64) };
    const uint16_t *first = lands + 64 * (size_t)word;
    bool is_last = word == ZIGZAG_WORDS - 1;
    __m512i low = is_last ? _mm512_maskz_loadu_epi8((UINT64_C(1) << LAST_BYTES) - 1, first)
                          : _mm512_loadu_si512(first);
    __m512i high = is_last ? _mm512_setzero_si512() : _mm512_loadu_si512(first + 32);
    __m512i low_bytes = _mm512_add_epi8(places(), places());
    __m512i powers = _mm512_set1_epi64((long long)UINT64_C(0x8040201008040201));
    return (struct ends){
        _mm512_permutex2var_epi8(_mm512_srli_epi16(low, 3), low_bytes, _mm512_srli_epi16(high, 3)),
        _mm512_permutexvar_epi8(_mm512_permutex2var_epi8(low, low_bytes, high), powers)};
}

// The squares that are 1 to 6 under one of these. `above` has each word's next.
AVX512_FUNCTION ALWAYS_INLINE __m512i smear_down(__m512i words, __m512i above) {
    __m512i near =
        or3(_mm512_srli_epi64(words, 1), _mm512_srli_epi64(words, 2), _mm512_srli_epi64(words, 3));
    __m512i far = or3(_mm512_slli_epi64(above, 58), _mm512_slli_epi64(above, 59),
                      _mm512_slli_epi64(above, 60));
    return or3(near | far, _mm512_srli_epi64(near, 3), _mm512_slli_epi64(far, 3));
}

AVX512_FUNCTION ALWAYS_INLINE int search(const struct dice_board *dice_board, int limit) {
    enum { A_ROLL = 0x7e };
    struct opening opening = walk_to_first_gap(dice_board, NULL);
    if (!opening.farthest)
        return NO_WIN;
    uint64_t roll[8] = {0};
    roll[opening.farthest / 64] = (uint64_t)A_ROLL << opening.farthest % 64;
    roll[opening.farthest / 64 + 1] = (uint64_t)A_ROLL >> 1 >> (63 - opening.farthest % 64);
    const __m512i first_roll = _mm512_loadu_si512(roll);

    struct ends ends[ZIGZAG_WORDS];
#pragma GCC unroll 7
    for (int word = 0; word < ZIGZAG_WORDS; word++)
        ends[word] = ends_of(dice_board->lands, word);
    uint64_t goal[8] = {0};
    goal[goal_of(dice_board) / 64] = UINT64_C(1) << goal_of(dice_board) % 64;
    __m512i wins = _mm512_loadu_si512(goal);
    const __m512i square_0 = _mm512_setr_epi64(1, 0, 0, 0, 0, 0, 0, 0);
    const __m512i next_words = _mm512_setr_epi64(1, 2, 3, 4, 5, 6, 7, 7);

    for (int rolls = opening.rolls; rolls < limit; rolls++) {
        long long good[ZIGZAG_WORDS]; // the landings that lead to a winning square
#pragma GCC unroll 7
        for (int word = 0; word < ZIGZAG_WORDS; word++)
            good[word] = (long long)_mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(ends[word].byte, wins), ends[word].bit);

        __m512i landings =
            _mm512_setr_epi64(good[0], good[1], good[2], good[3], good[4], good[5], good[6], 0);
        if (any_bit(landings & first_roll))
            return rolls + 1;
        __m512i fresh = smear_down(landings, _mm512_permutexvar_epi64(next_words, landings)) &
                        ~(wins | square_0);
        if (!any_bit(fresh))
            break;
        wins |= fresh;
    }
    return NO_WIN;
}

AVX512_FUNCTION static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    prefetch_board(board);
    return play ? zigzag_avx2.solve(scratch, board, limit, play)
                : search(&as_zigzag(board)->dice_board, limit);
}

AVX512_FUNCTION static void solve_batch(void *, const ts_board *const *boards, size_t count,
                                        int limit, int *moves) {
    for (size_t i = 0; i < count; i++) {
        prefetch_board(boards[i + (i + 1 < count)]);
        moves[i] = search(&as_zigzag(boards[i])->dice_board, limit);
    }
}
#endif

const struct kernel zigzag_avx512 = {
    .name = "avx512",
    .needs = CPU_FOR_AVX512,
#ifdef HAS_X86_VECTORS
    .scratch_size = sizeof(struct level[ZIGZAG_SQUARES]),
    .solve = solve,
    .solve_batch = solve_batch,
#endif
};
