// The search of portable.c, with each set in two vectors, and a short cut at either end.
//
// There, each jump's end is set by a store, and the next level waits for it. Here an end is OR-ed
// in as a vector with that one bit, which is an unaligned load from a small table. So the frontier
// never goes through memory. The invariant is that of portable.c.
//
// The search starts where the walk of opening.h ends. It stops at the first landing that leads
// within a roll of the goal, and so never looks up the jumps of its last and widest levels.
// For a play it keeps each level, as portable.c does, and shares the walk back through them.
// A snake may lead it over the walk's squares again, so there can be twice as many rolls as
// squares. The levels are counted from the walk's end, where each has a new landing.
#include "fast/zigzag/opening.h"

#ifdef HAS_X86_VECTORS

enum { JUMPS_A_TURN = 3, SET_BYTES = 64 };

struct set {
    __m256i low, high;
};

// Row b has bit b of its middle byte set. A window that starts k bytes before has square 8k + b.
static const alignas(64) uint8_t SINGLES[8][2 * SET_BYTES] = {
    {[SET_BYTES] = 1},  {[SET_BYTES] = 2},  {[SET_BYTES] = 4},  {[SET_BYTES] = 8},
    {[SET_BYTES] = 16}, {[SET_BYTES] = 32}, {[SET_BYTES] = 64}, {[SET_BYTES] = 128}};

AVX2_FUNCTION ALWAYS_INLINE struct set load_set(const void *bytes) {
    return (struct set){_mm256_loadu_si256(bytes),
                        _mm256_loadu_si256((const void *)((const char *)bytes + 32))};
}

AVX2_FUNCTION ALWAYS_INLINE void keep(struct level *level, struct set frontier,
                                      struct set landings) {
    memcpy(&level->frontier, &frontier, sizeof level->frontier);
    memcpy(&level->landings, &landings, sizeof level->landings);
}

AVX2_FUNCTION ALWAYS_INLINE struct set just(unsigned square) {
    return load_set(&SINGLES[square % 8][SET_BYTES - square / 8]);
}

AVX2_FUNCTION ALWAYS_INLINE struct set either(struct set a, struct set b) {
    return (struct set){a.low | b.low, a.high | b.high};
}

AVX2_FUNCTION ALWAYS_INLINE struct set both(struct set a, struct set b) {
    return (struct set){a.low & b.low, a.high & b.high};
}

AVX2_FUNCTION ALWAYS_INLINE struct set without(struct set a, struct set b) {
    return (struct set){a.low & ~b.low, a.high & ~b.high};
}

// A bit for each of the vector's four words that is zero.
AVX2_FUNCTION ALWAYS_INLINE unsigned empty_words(__m256i words) {
    return (unsigned)_mm256_movemask_pd(
        _mm256_castsi256_pd(_mm256_cmpeq_epi64(words, _mm256_setzero_si256())));
}

AVX2_FUNCTION ALWAYS_INLINE bool is_empty(struct set set) {
    return empty_words(set.low | set.high) == 0xf;
}

// Each word shifted up by 1 to 6, with what spills over from the word under it.
AVX2_FUNCTION ALWAYS_INLINE __m256i smear_words(__m256i words, __m256i under) {
    __m256i near =
        _mm256_slli_epi64(words, 1) | _mm256_slli_epi64(words, 2) | _mm256_slli_epi64(words, 3);
    __m256i far =
        _mm256_srli_epi64(under, 58) | _mm256_srli_epi64(under, 59) | _mm256_srli_epi64(under, 60);
    return near | _mm256_slli_epi64(near, 3) | far | _mm256_srli_epi64(far, 3);
}

AVX2_FUNCTION ALWAYS_INLINE struct set one_roll_on(struct set from) {
    enum { TURN_UP = _MM_SHUFFLE(2, 1, 0, 3), FIRST_WORD = 0x03 };
    __m256i low = _mm256_permute4x64_epi64(from.low, TURN_UP);
    __m256i high = _mm256_permute4x64_epi64(from.high, TURN_UP);
    return (struct set){
        smear_words(from.low, _mm256_blend_epi32(low, _mm256_setzero_si256(), FIRST_WORD)),
        smear_words(from.high, _mm256_blend_epi32(high, low, FIRST_WORD))};
}

// One loop takes all the words, a few jumps a turn, so a level mispredicts about one branch. A word
// that runs out within a turn has its last jump taken again.
AVX2_FUNCTION ALWAYS_INLINE struct set add_ends(struct set frontier, struct set starts,
                                                const uint16_t *lands, struct level *level) {
    alignas(32) uint64_t words[8];
    _mm256_store_si256((__m256i *)words, starts.low);
    _mm256_store_si256((__m256i *)words + 1, starts.high);
    for (unsigned waiting = 0xff ^ (empty_words(starts.low) | empty_words(starts.high) << 4);
         waiting;) {
        unsigned word = (unsigned)__builtin_ctz(waiting);
        uint64_t left = words[word];
        uint64_t last = UINT64_C(1) << (63 - __builtin_clzll(left));
#pragma GCC unroll 4
        for (int i = 0; i < JUMPS_A_TURN; i++, left &= left - 1) {
            size_t start = 64 * (size_t)word + (size_t)__builtin_ctzll(left | last);
            unsigned end = lands[start];
            frontier = either(frontier, just(end));
            if (level)
                level->jump_to[end] = (uint16_t)start;
        }
        words[word] = left;
        waiting ^= (unsigned)(left == 0) << word;
    }
    return frontier;
}

// The landings that leave you on the goal, or within a roll of it.
AVX2_FUNCTION ALWAYS_INLINE struct set near_landings(const struct dice_board *dice_board) {
    enum { STEP = 32, IN_ORDER = _MM_SHUFFLE(3, 1, 2, 0) };
    __m256i too_far = _mm256_set1_epi16((short)(goal_of(dice_board) - DIE_FACES - 1));
    uint32_t words[SET_BYTES / sizeof(uint32_t)] = {0};
#pragma GCC unroll 13
    for (int first = 0; first < DICE_MOST_SQUARES; first += STEP) {
        const __m256i *ends = (const void *)&dice_board->lands[first];
        __m256i low = _mm256_cmpgt_epi16(_mm256_loadu_si256(ends), too_far);
        __m256i high = first + STEP < DICE_MOST_SQUARES
                           ? _mm256_cmpgt_epi16(_mm256_loadu_si256(ends + 1), too_far)
                           : _mm256_setzero_si256();
        words[first / STEP] = (uint32_t)_mm256_movemask_epi8(
            _mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), IN_ORDER));
    }
    return load_set(words);
}

AVX2_FUNCTION ALWAYS_INLINE int search(struct level *levels, const struct zigzag_board *board,
                                       int limit, char *play) {
    enum { LAST_WORD = 0xc0 }; // of the two vectors, which is past the board's seven
    struct opening opening = walk_to_first_gap(&board->dice_board, play);
    if (!opening.farthest)
        return NO_WIN;
    struct set jumps = load_set((const char *)board + offsetof(struct zigzag_board, jump_starts));
    jumps.high = _mm256_blend_epi32(jumps.high, _mm256_setzero_si256(), LAST_WORD);
    struct set goal = just((unsigned)goal_of(&board->dice_board));
    struct set near = either(goal, near_landings(&board->dice_board));
    struct set frontier = just(opening.farthest);
    struct set landed = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    for (int rolls = opening.rolls; rolls < limit; rolls++) {
        struct set fresh = without(one_roll_on(frontier), landed);
        if (is_empty(fresh))
            break;
        struct level *level = play ? &levels[rolls - opening.rolls] : NULL;
        if (play)
            keep(level, frontier, fresh);
        struct set starts = both(fresh, jumps);
        if (!is_empty(both(fresh, near))) {
            frontier =
                add_ends(without(fresh, jumps), both(starts, near), board->dice_board.lands, level);
            rolls += is_empty(both(frontier, goal)); // if so, one more roll wins
            if (play) {
                keep(level + 1, frontier, goal);
                zigzag_walk_back(levels, &board->dice_board, opening.rolls, rolls + 1, play);
            }
            return rolls < limit ? rolls + 1 : NO_WIN;
        }
        landed = either(landed, fresh);
        frontier = add_ends(without(fresh, jumps), starts, board->dice_board.lands, level);
    }
    return NO_WIN;
}

AVX2_FUNCTION static int solve(void *scratch, const ts_board *any, int limit, char *play) {
    prefetch_board(any);
    const struct zigzag_board *board = as_zigzag(any);
    return play ? search(scratch, board, limit, play) : search(NULL, board, limit, NULL);
}

AVX2_FUNCTION static void solve_batch(void *, const ts_board *const *boards, size_t count,
                                      int limit, int *moves) {
    for (size_t i = 0; i < count; i++) {
        prefetch_board(boards[i + (i + 1 < count)]);
        moves[i] = search(NULL, as_zigzag(boards[i]), limit, NULL);
    }
}
#endif

const struct kernel zigzag_avx2 = {
    .name = "avx2",
    .needs = CPU_FOR_AVX2,
#ifdef HAS_X86_VECTORS
    .scratch_size = sizeof(struct level[ZIGZAG_SQUARES]),
    .solve = solve,
    .solve_batch = solve_batch,
#endif
};
