// Breadth-first search backward from the goal, with a set of squares in one 128-bit lane.
//
//                 byte   0   1   2  ...  15
//            bit 0       0   1   2       15      Square s is bit s / 16 of byte s % 16, so each
//            bit 1      16  17  18       31      row of the jump table, as it stands, is the
//            ...                                 shuffle that fetches its squares' far ends.
//            bit 6      96  97  98      111
//
// Invariant: `good` at level k holds the landings that leave at most k rolls to go. A level
// smears it down by 1 to 6 and pulls the result through the jump table. The search ends when
// `good` meets the landings of the first two rolls, or stops growing.
//
// One board spreads its seven rows over both lanes of a vector. A batch gives each lane a board.
#include "fast/kernel.h"
#include "fast/x86.h"
#include "puzzles/snakes/board.h"

#ifdef HAS_X86_VECTORS

enum {
    ROWS = SNAKES_TABLE / 16,
    FIRST_LEVELS = 3, // run on every board with no branch; most uniform boards need no more
    LATER_LEVELS = 3, // run between two packings of a batch's unfinished boards
    PAIRS = 2,
    STEP = 2 * PAIRS, // boards of a batch that are searched at once
};

struct scratch {
    __m128i ahead[SNAKES_GOAL + 1]; // the six squares after a square, and the first roll's six
    __m128i good[BATCH_MAX], opening[BATCH_MAX]; // of each board of a batch
    struct {
        int rolls, goes_on; // the second is -1 or 0
        int rolls_again[2];
    } counts[BATCH_MAX];
};

static void prepare(void *memory) {
    struct scratch *scratch = memory;
    for (int square = SNAKES_START; square <= SNAKES_GOAL; square++) {
        uint8_t *bytes = (uint8_t *)&scratch->ahead[square];
        for (int pips = 1; pips <= SNAKES_DIE; pips++) {
            bytes[(square + pips) % 16] |= (uint8_t)(1 << (square + pips) / 16);
            bytes[SNAKES_START + pips] |= 1;
        }
    }
}

// The landings of the first two rolls.
AVX2_FUNCTION ALWAYS_INLINE __m128i opening_of(const struct scratch *scratch,
                                               const uint8_t *lands) {
    __m128i opening = _mm_setzero_si128();
#pragma GCC unroll 6
    for (int pips = 1; pips <= SNAKES_DIE; pips++)
        opening |= scratch->ahead[lands[SNAKES_START + pips]];
    return opening;
}

// Rows of the jump table, each with the bit of its squares' far ends and its own bit.
struct rows {
    __m256i ends[ROWS], end_bits[ROWS], own_bit[ROWS];
};

AVX2_FUNCTION ALWAYS_INLINE void set_row(struct rows *rows, int i, __m256i ends, int low_lane_row,
                                         int high_lane_row) {
    const __m256i bits = _mm256_set1_epi64x(0x0040201008040201);
    rows->ends[i] = ends;
    rows->end_bits[i] = _mm256_shuffle_epi8(bits, _mm256_srli_epi16(ends, 4) & _mm256_set1_epi8(7));
    rows->own_bit[i] = _mm256_set_m128i(_mm_set1_epi8((char)(1 << high_lane_row)),
                                        _mm_set1_epi8((char)(1 << low_lane_row)));
}

// The landings that are, or jump to, the goal.
AVX2_FUNCTION ALWAYS_INLINE __m256i winning_landings(const struct rows *rows, int count) {
    __m256i good = _mm256_setzero_si256();
#pragma GCC unroll 7
    for (int i = 0; i < count; i++)
        good |= _mm256_cmpeq_epi8(rows->ends[i], _mm256_set1_epi8(SNAKES_GOAL)) & rows->own_bit[i];
    return good;
}

// The squares one roll before a good landing. Square s + 16 is the next bit of the same byte.
// Square 0 would stand for the table's padding, which can add nothing: any square that could
// land past the goal can land on it. The shifts leave rubbish in bit 7, which is no square.
AVX2_FUNCTION ALWAYS_INLINE __m256i roll_back(__m256i good) {
    __m256i above = _mm256_srli_epi16(good, 1);
    __m256i three = _mm256_alignr_epi8(above, good, 1) | _mm256_alignr_epi8(above, good, 2) |
                    _mm256_alignr_epi8(above, good, 3);
    return three | _mm256_alignr_epi8(_mm256_srli_epi16(three, 1), three, 3);
}

// The landings that leave you on one of `squares`. No far end is in bit 7, so `sign` acts as "if".
AVX2_FUNCTION ALWAYS_INLINE __m256i jump_back(const struct rows *rows, int count, __m256i squares) {
    __m256i good = _mm256_setzero_si256();
#pragma GCC unroll 7
    for (int i = 0; i < count; i++)
        good |= _mm256_sign_epi8(rows->own_bit[i],
                                 _mm256_shuffle_epi8(squares, rows->ends[i]) & rows->end_bits[i]);
    return good;
}

AVX2_FUNCTION ALWAYS_INLINE __m256i join_lanes(__m256i halves) {
    return halves | _mm256_permute2x128_si256(halves, halves, 1);
}

// Walks forward, each time taking the smallest roll whose landing is good.
AVX2_FUNCTION static void write_play(const uint8_t *lands, const __m128i *levels, int rolls,
                                     char *play) {
    unsigned square = SNAKES_START;
    for (int i = 0; i < rolls; i++) {
        __m128i rows = _mm_srl_epi16(levels[rolls - 1 - i], _mm_cvtsi32_si128((int)square / 16));
        unsigned two_rows = (unsigned)_mm_movemask_epi8(_mm_slli_epi16(rows, 7)) |
                            (unsigned)_mm_movemask_epi8(_mm_slli_epi16(rows, 6)) << 16;
        unsigned pips = 1 + _tzcnt_u32(two_rows >> (square % 16 + 1));
        play[i] = (char)('0' + pips);
        square = lands[square + pips];
    }
    play[rolls] = '\0';
}

AVX2_FUNCTION ALWAYS_INLINE int search(const struct scratch *scratch, const uint8_t *lands,
                                       int limit, char *play) {
    enum { VECTORS = (ROWS + 1) / 2 };
    struct rows rows;
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++) {
        int row = i < VECTORS - 1 ? 2 * i : ROWS - 2; // the last pair overlaps the one before
        set_row(&rows, i, _mm256_loadu_si256((const void *)&lands[(size_t)row * 16]), row, row + 1);
    }
    __m128i opening = opening_of(scratch, lands);
    __m128i levels[SNAKES_GOAL + 2];
    __m256i good = join_lanes(winning_landings(&rows, VECTORS));
    __m128i newest = _mm256_castsi256_si128(good);
    int rolls = 1 + _mm_testz_si128(newest, scratch->ahead[SNAKES_START]);
    int level = 0;
#pragma GCC unroll 4
    for (; level < FIRST_LEVELS; level++) {
        if (play)
            levels[level] = newest;
        rolls += _mm_testz_si128(newest, opening);
        good |= join_lanes(jump_back(&rows, VECTORS, roll_back(good)));
        newest = _mm256_castsi256_si128(good);
    }
    for (; _mm_testz_si128(newest, opening); level++, rolls++) {
        if (play)
            levels[level] = newest;
        __m256i grown = join_lanes(jump_back(&rows, VECTORS, roll_back(good)));
        if (_mm256_testc_si256(good, grown))
            return NO_WIN;
        good |= grown;
        newest = _mm256_castsi256_si128(good);
    }
    if (rolls > limit)
        return NO_WIN;
    if (play) {
        levels[level] = newest;
        levels[level + 1] =
            _mm256_castsi256_si128(join_lanes(jump_back(&rows, VECTORS, roll_back(good))));
        write_play(lands, levels, rolls, play);
    }
    return rolls;
}

AVX2_FUNCTION static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    const uint8_t *lands = as_snakes(board)->lands;
    return play ? search(scratch, lands, limit, play) : search(scratch, lands, limit, NULL);
}

AVX2_FUNCTION ALWAYS_INLINE void load_pair(struct rows *rows, const uint8_t *low,
                                           const uint8_t *high) {
#pragma GCC unroll 7
    for (int row = 0; row < ROWS; row++) {
        size_t first = (size_t)row * 16;
        set_row(rows, row,
                _mm256_loadu2_m128i((const void *)&high[first], (const void *)&low[first]), row,
                row);
    }
}

// Two boards in the middle of their searches.
struct pair {
    struct rows rows;
    __m256i good, before, opening;
    __m256i rolls; // counted for each half of a set; the smaller is the board's
};

// All ones in each half in which the sets have no square in common.
AVX2_FUNCTION ALWAYS_INLINE __m256i halves_apart(__m256i one, __m256i other) {
    return _mm256_cmpeq_epi64(one & other, _mm256_setzero_si256());
}

AVX2_FUNCTION ALWAYS_INLINE __m256i other_half(__m256i halves) {
    return _mm256_shuffle_epi32(halves, 0x4e);
}

AVX2_FUNCTION ALWAYS_INLINE void take_up(struct scratch *scratch, struct pair *pair,
                                         const ts_board *const *boards, size_t low, size_t high,
                                         bool is_first) {
    load_pair(&pair->rows, as_snakes(boards[low])->lands, as_snakes(boards[high])->lands);
    if (is_first) {
        scratch->opening[low] = opening_of(scratch, as_snakes(boards[low])->lands);
        scratch->opening[high] = opening_of(scratch, as_snakes(boards[high])->lands);
        pair->good = winning_landings(&pair->rows, ROWS);
        __m256i first_roll = _mm256_broadcastsi128_si256(scratch->ahead[SNAKES_START]);
        pair->rolls = _mm256_sub_epi32(_mm256_set1_epi32(1), halves_apart(pair->good, first_roll));
    } else {
        pair->good = _mm256_loadu2_m128i(&scratch->good[high], &scratch->good[low]);
        pair->rolls = _mm256_loadu2_m128i((const void *)&scratch->counts[high],
                                          (const void *)&scratch->counts[low]);
    }
    pair->opening = _mm256_loadu2_m128i(&scratch->opening[high], &scratch->opening[low]);
}

AVX2_FUNCTION ALWAYS_INLINE void put_down(struct scratch *scratch, const struct pair *pair,
                                          size_t low, size_t high) {
    static_assert(NO_WIN == -1, "a mask of all ones is the count of a board that is stuck");
    __m256i apart = halves_apart(pair->good, pair->opening);
    __m256i same = _mm256_cmpeq_epi64(pair->good, pair->before);
    apart &= other_half(apart);
    same &= other_half(same);
    __m256i rolls = _mm256_min_epi32(pair->rolls, other_half(pair->rolls)) | (apart & same);
    _mm256_storeu2_m128i((void *)&scratch->counts[high], (void *)&scratch->counts[low],
                         _mm256_blend_epi32(rolls, _mm256_andnot_si256(same, apart), 0x22));
    _mm256_storeu2_m128i(&scratch->good[high], &scratch->good[low], pair->good);
}

// Runs some levels on the boards that start the list. One pair's level is a chain of steps that
// each wait for the last, so the pairs take turns.
AVX2_FUNCTION ALWAYS_INLINE void advance(struct scratch *scratch, const ts_board *const *boards,
                                         const uint16_t *list, bool is_first) {
    struct pair pairs[PAIRS];
    const int levels = is_first ? FIRST_LEVELS : LATER_LEVELS;
#pragma GCC unroll 4
    for (size_t p = 0; p < PAIRS; p++)
        take_up(scratch, &pairs[p], boards, list[2 * p], list[2 * p + 1], is_first);
#pragma GCC unroll 4
    for (int level = 0; level < levels; level++)
#pragma GCC unroll 4
        for (struct pair *pair = pairs; pair < pairs + PAIRS; pair++) {
            pair->rolls = _mm256_sub_epi32(pair->rolls, halves_apart(pair->good, pair->opening));
            pair->before = pair->good;
            pair->good |= jump_back(&pair->rows, ROWS, roll_back(pair->good));
        }
#pragma GCC unroll 4
    for (size_t p = 0; p < PAIRS; p++)
        put_down(scratch, &pairs[p], list[2 * p], list[2 * p + 1]);
}

// Runs the list's boards, and keeps those that need more levels. Copies of the last fill its step.
AVX2_FUNCTION ALWAYS_INLINE size_t run_list(struct scratch *scratch, const ts_board *const *boards,
                                            uint16_t *list, size_t count, bool is_first) {
    for (size_t i = 0; i < 2 * STEP; i++)
        list[count + i] = list[count - 1];
    for (size_t i = 0; i < count; i += STEP) {
#pragma GCC unroll 8
        for (size_t next = i + STEP; next < i + 2 * STEP; next++) {
            __builtin_prefetch(&as_snakes(boards[list[next]])->lands[SNAKES_TABLE / 2]);
            __builtin_prefetch(&as_snakes(boards[list[next]])->lands[SNAKES_TABLE - 1]);
        }
        advance(scratch, boards, &list[i], is_first);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t index = list[kept] = list[i];
        kept -= (size_t)scratch->counts[index].goes_on;
    }
    return kept;
}

AVX2_FUNCTION static void solve_batch(void *memory, const ts_board *const *boards, size_t count,
                                      int limit, int *moves) {
    struct scratch *scratch = memory;
    uint16_t list[BATCH_MAX + 2 * STEP];
    for (size_t i = 0; i < BATCH_MAX; i++)
        list[i] = (uint16_t)i;
    for (size_t left = run_list(scratch, boards, list, count, true); left > 0;)
        left = run_list(scratch, boards, list, left, false);
    for (size_t i = 0; i < count; i++)
        moves[i] = scratch->counts[i].rolls > limit ? NO_WIN : scratch->counts[i].rolls;
}
#endif

const struct kernel snakes_avx2 = {
    .name = "avx2",
    .needs = CPU_FOR_AVX2,
#ifdef HAS_X86_VECTORS
    .scratch_size = sizeof(struct scratch),
    .prepare = prepare,
    .solve = solve,
    .solve_batch = solve_batch,
#endif
};
