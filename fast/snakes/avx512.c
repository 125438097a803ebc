// Breadth-first search backward from the goal, with a byte for each square in two vectors.
//
//              square   0   1   2  ...  127
//      bit 0, board 0   .   .   1        .       The jump table, as it stands, is the byte permute
//      bit 1, board 1   .   1   1        .       that fetches each landing's far end, so a board
//      ...                                       needs no set-up at all.
//
// Invariant: `good` at level k holds the squares at most k rolls from the goal. A level pulls it
// through the jump table and smears the result down by 1 to 6. The table's padding is square 0,
// which can add nothing: any square that could land past the goal can land on it.
//
// A batch gives each bit of the bytes a board. One board has all eight, so a byte is 0 or -1.
#include "fast/wide.h"
#include "puzzles/snakes/board.h"

#ifdef HAS_X86_VECTORS
enum {
    HALF = 64,
    FIRST_LEVELS = 7, // run on one board with no branch; four uniform boards in five need no more
    LATER_LEVELS = 2, // run between two branches
    PLANES = 8,       // boards that share the bytes, a bit each
    // Boards searched at once. Each operation of a level waits for the last, so two eights take
    // turns.
    STEP = 2 * PLANES,
};

struct squares {
    __m512i low, high;
};

AVX512_FUNCTION ALWAYS_INLINE struct squares only_the_goal(void) {
    return (struct squares){_mm512_setzero_si512(),
                            _mm512_maskz_set1_epi8(1ULL << (SNAKES_GOAL - HALF), -1)};
}

// Where a roll of `pips` leaves you, from each square.
AVX512_FUNCTION ALWAYS_INLINE struct squares ends_of(const uint8_t *lands, int pips) {
    __mmask64 in_table = (1ULL << (SNAKES_TABLE - HALF - pips)) - 1;
    return (struct squares){_mm512_loadu_si512(&lands[pips]),
                            _mm512_maskz_loadu_epi8(in_table, &lands[HALF + pips])};
}

// For each square, the byte of `table` at its end.
AVX512_FUNCTION ALWAYS_INLINE struct squares fetch(struct squares table, struct squares ends) {
    return (struct squares){_mm512_permutex2var_epi8(table.low, ends.low, table.high),
                            _mm512_permutex2var_epi8(table.low, ends.high, table.high)};
}

AVX512_FUNCTION ALWAYS_INLINE struct squares any_of(struct squares a, struct squares b,
                                                    struct squares c) {
    return (struct squares){or3(a.low, b.low, c.low), or3(a.high, b.high, c.high)};
}

// For each square, the byte `distance` squares on. The last few wrap round, far past the goal.
AVX512_FUNCTION ALWAYS_INLINE struct squares ahead(struct squares table, int distance) {
    __m512i from = _mm512_add_epi8(places(), bytes(distance));
    return (struct squares){_mm512_permutex2var_epi8(table.low, from, table.high),
                            _mm512_permutexvar_epi8(from, table.high)};
}

AVX512_FUNCTION ALWAYS_INLINE __m512i changes(struct squares a, struct squares b) {
    return (a.low ^ b.low) | (a.high ^ b.high);
}

AVX512_FUNCTION ALWAYS_INLINE uint8_t at_start(struct squares table) {
    return (uint8_t)(_mm_cvtsi128_si32(_mm512_castsi512_si128(table.low)) >> 8 * SNAKES_START);
}

// The rest of a level, given the squares from which a roll of 1, 2 or 3 is good.
AVX512_FUNCTION ALWAYS_INLINE struct squares grow(struct squares good, struct squares three) {
    return any_of(good, three, ahead(three, 3));
}

// Walks forward, each time taking the smallest roll that leaves one roll fewer to go.
AVX512_FUNCTION ALWAYS_INLINE void write_play(const uint8_t *lands, struct squares after_one_pip,
                                              int rolls, char *play) {
    alignas(HALF) uint8_t to_go[2 * HALF];
    _mm512_store_si512(to_go, after_one_pip.low);
    _mm512_store_si512(&to_go[HALF], after_one_pip.high);
    unsigned square = SNAKES_START;
    for (int i = 0; i < rolls; i++) {
        __m128i nearer = _mm_cmpeq_epi8(_mm_loadl_epi64((const void *)&to_go[square]),
                                        _mm_set1_epi8((char)(rolls - 1 - i)));
        unsigned pips = 1 + _tzcnt_u32((unsigned)_mm_movemask_epi8(nearer));
        play[i] = (char)('0' + pips);
        square = lands[square + pips];
    }
    play[rolls] = '\0';
}

struct search {
    struct squares ends[3], good;
    struct squares to_go; // for each square, the levels at which it was not yet good
};

// A fetch for each of three faces costs what a smear does, and none waits for another.
AVX512_FUNCTION ALWAYS_INLINE void run_levels(struct search *search, int levels) {
#pragma GCC unroll 8
    for (int level = 0; level < levels; level++) {
        struct squares good = search->good;
        search->to_go.low = _mm512_sub_epi8(search->to_go.low, ~good.low);
        search->to_go.high = _mm512_sub_epi8(search->to_go.high, ~good.high);
        search->good = grow(good, any_of(fetch(good, search->ends[0]), fetch(good, search->ends[1]),
                                         fetch(good, search->ends[2])));
    }
}

AVX512_FUNCTION ALWAYS_INLINE int solve_one(const uint8_t *lands, int limit, char *play) {
    struct search search = {.ends = {ends_of(lands, 1), ends_of(lands, 2), ends_of(lands, 3)},
                            .good = only_the_goal()};
    run_levels(&search, FIRST_LEVELS);
    while (!at_start(search.good)) {
        struct squares before = search.good;
        run_levels(&search, LATER_LEVELS);
        if (!any_bit(changes(search.good, before)))
            return NO_WIN;
    }
    int rolls = at_start(search.to_go);
    if (rolls > limit)
        return NO_WIN;
    if (play)
        write_play(lands, fetch(search.to_go, search.ends[0]), rolls, play);
    return rolls;
}

AVX512_FUNCTION static int solve(void *, const ts_board *board, int limit, char *play) {
    const uint8_t *lands = as_snakes(board)->lands;
    return play ? solve_one(lands, limit, play) : solve_one(lands, limit, NULL);
}

// The bits of `b` that are in `mask`, and the rest from `a`.
AVX512_FUNCTION ALWAYS_INLINE struct squares mix(struct squares a, struct squares b, int mask) {
    return (struct squares){pick(a.low, b.low, bytes(mask)), pick(a.high, b.high, bytes(mask))};
}

AVX512_FUNCTION ALWAYS_INLINE struct squares fetch_four(struct squares good,
                                                        const struct squares ends[4]) {
    return mix(mix(fetch(good, ends[0]), fetch(good, ends[1]), 0xaa),
               mix(fetch(good, ends[2]), fetch(good, ends[3]), 0xaa), 0xcc);
}

// A level of eight boards. Each fetches its own bit, and they share the smear.
AVX512_FUNCTION ALWAYS_INLINE struct squares roll_planes_back(struct squares good,
                                                              const struct squares ends[PLANES]) {
    struct squares one = mix(fetch_four(good, ends), fetch_four(good, &ends[4]), 0xf0);
    return grow(good, any_of(one, ahead(one, 1), ahead(one, 2)));
}

// Runs levels until every board has won or none grows. Gives a byte of rolls for each, or NO_WIN.
AVX512_FUNCTION ALWAYS_INLINE __m128i search_step(const struct squares ends[STEP]) {
    struct squares first = only_the_goal();
    struct squares second = first;
    __m128i rolls = _mm_setzero_si128();
    __mmask16 open = 0xffff;
    for (bool grows = true; open && grows;)
#pragma GCC unroll 2
        for (int level = 0; level < LATER_LEVELS; level++) {
            struct squares first_before = first;
            struct squares second_before = second;
            first = roll_planes_back(first, ends);
            second = roll_planes_back(second, &ends[PLANES]);
            rolls = _mm_mask_add_epi8(rolls, open, rolls, _mm_set1_epi8(1));
            open = (__mmask16) ~(at_start(first) | at_start(second) << PLANES);
            grows = any_bit(changes(first, first_before) | changes(second, second_before));
        }
    return _mm_mask_set1_epi8(rolls, open, NO_WIN);
}

AVX512_FUNCTION static void solve_batch(void *, const ts_board *const *boards, size_t count,
                                        int limit, int *moves) {
    for (size_t first = 0; first < count; first += STEP) {
        size_t here = count - first < STEP ? count - first : STEP;
        const ts_board *const *step = &boards[first];
        const ts_board *padded[STEP];
        if (here < STEP) {
            for (size_t i = 0; i < STEP; i++)
                padded[i] = step[i % here];
            step = padded;
        }
        struct squares ends[STEP];
#pragma GCC unroll 16
        for (size_t i = 0; i < STEP; i++)
            ends[i] = ends_of(as_snakes(step[i])->lands, 1);
        __m512i rolls = _mm512_cvtepi8_epi32(search_step(ends));
        __mmask16 over = _mm512_cmpgt_epi32_mask(rolls, _mm512_set1_epi32(limit));
        _mm512_mask_storeu_epi32(&moves[first], (__mmask16)((1U << here) - 1),
                                 _mm512_mask_set1_epi32(rolls, over, NO_WIN));
    }
}
#endif

const struct kernel snakes_avx512 = {
    .name = "avx512",
    .needs = CPU_FOR_AVX512,
#ifdef HAS_X86_VECTORS
    .solve = solve,
    .solve_batch = solve_batch,
#endif
};
