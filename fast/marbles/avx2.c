// Breadth-first search with its frontier of packed 16-bit states in one vector. vector_tilt.h has
// the layout of a state, and the step that tilts 16 of them.
//
//     1. The first four tilts are a tree, with no visited set. They settle most boards.
//     2. Then a level at a time: look up 16 nodes, mark them, pack the fresh ones, and tilt those.
//
// Invariant: before tilt k the frontier holds every node that k - 1 tilts first reach, and only
// nodes that at most k - 1 reach. It keeps no history, so plays are left to `portable`.
#include "fast/marbles/batch.h"

#ifdef HAS_X86_VECTORS

enum { TREE_TILTS = 4, FLOOD_SPREADS = 8 };

// The same board in both lanes.
struct wide_board {
    __m256i lines;
    __m256i holes; // by line: the hole's id along the other axis
};

// A node is visited when its byte holds this board's stamp, which is the largest so far. A bitset
// is slower here, since the nodes of a level often share a word, and each then waits for the last.
struct visited {
    uint8_t *stamps;
    uint8_t stamp;
};

AVX2_FUNCTION ALWAYS_INLINE struct tilted tilt(struct wide_board board, __m256i states) {
    return tilt_both_ways(states, _mm256_shuffle_epi8(board.lines, states),
                          _mm256_shuffle_epi8(board.holes, states));
}

AVX2_FUNCTION ALWAYS_INLINE bool any(__m256i mask) {
    return _mm256_movemask_epi8(mask) != 0;
}

// The places of 16 nodes among the stamps.
union keys {
    __m256i vector;
    uint16_t each[STEP_STATES];
    uint64_t fours[STEP_STATES / 4];
};

AVX2_FUNCTION ALWAYS_INLINE __m256i keys_of(struct tilted nodes) {
    return _mm256_slli_epi16(nodes.word, 6) | (nodes.low & each_state(63));
}

// The keys are all read first. A load between two of these stores would wait for the earlier one's
// address.
AVX2_FUNCTION ALWAYS_INLINE void mark(struct visited visited, const volatile union keys *keys) {
    const uint64_t fours[] = {keys->fours[0], keys->fours[1], keys->fours[2], keys->fours[3]};
#pragma GCC unroll 16
    for (int i = 0; i < STEP_STATES; i++)
        visited.stamps[(uint16_t)(fours[i / 4] >> 16 * (i % 4))] = visited.stamp;
}

// Returns `seen` with a bit shifted in from below, which says whether this node is visited.
AVX2_FUNCTION ALWAYS_INLINE unsigned look_up(struct visited visited, size_t key, unsigned seen) {
#ifdef EMULATE_X86
    return 2 * seen + (visited.stamps[key] == visited.stamp);
#else
    // The same, for which compilers take twice the instructions.
    __asm__("cmp %1, %b2; adc %0, %0"
            : "+r"(seen)
            : "m"(visited.stamps[key]), "r"(visited.stamp - 1)
            : "cc");
    return seen;
#endif
}

// Bit i says that an earlier key in its lane equals key i. A repeat across the lanes is searched
// twice.
AVX2_FUNCTION ALWAYS_INLINE unsigned repeats(__m256i keys) {
    keys |= each_state(-0x8000); // so that none equals the zeros that are shifted in
#define EQUALS_EARLIER(by) _mm256_cmpeq_epi16(keys, _mm256_slli_si256(keys, 2 * (by)))
    __m256i repeated = EQUALS_EARLIER(1) | EQUALS_EARLIER(2) | EQUALS_EARLIER(3) |
                       EQUALS_EARLIER(4) | EQUALS_EARLIER(5) | EQUALS_EARLIER(6) |
                       EQUALS_EARLIER(7);
    return (unsigned)_pext_u64((unsigned)_mm256_movemask_epi8(repeated), 0x55555555);
}

// Marks the 16 nodes as visited. Bit i of the result says that node i was not yet.
AVX2_FUNCTION ALWAYS_INLINE unsigned visit(struct visited visited, struct tilted nodes) {
    volatile union keys keys; // in memory, from where each takes one instruction
    keys.vector = keys_of(nodes);
    unsigned low = 0;
    unsigned high = 0;
#pragma GCC unroll 8
    for (int i = STEP_NODES - 1; i >= 0; i--) {
        low = look_up(visited, keys.each[i], low);
        high = look_up(visited, keys.each[STEP_NODES + i], high);
    }
    mark(visited, &keys);
    return 0xffff ^ (low | high << STEP_NODES | repeats(keys_of(nodes)));
}

// For each fresh node in turn, a nibble that says where pack() finds it.
AVX2_FUNCTION ALWAYS_INLINE uint64_t places_of(unsigned fresh) {
    return _pext_u64(0xfedc7654ba983210U, _pdep_u64(fresh, 0x1111111111111111U) * 15);
}

// The nodes that the low eight nibbles name. A nibble past the last is 0, and names a node of this
// level that is searched once more than it need be.
AVX2_FUNCTION ALWAYS_INLINE __m256i pack(struct tilted nodes, uint64_t places) {
    __m256i nibbles = _mm256_set1_epi32((int)(uint32_t)places);
    __m256i from = _mm256_srlv_epi32(nibbles, _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    __m256i is_second = _mm256_sllv_epi32(nibbles, _mm256_setr_epi32(28, 24, 20, 16, 12, 8, 4, 0));
    __m256i first = _mm256_permutevar8x32_epi32(_mm256_unpacklo_epi16(nodes.low, nodes.high), from);
    __m256i second =
        _mm256_permutevar8x32_epi32(_mm256_unpackhi_epi16(nodes.low, nodes.high), from);
    return _mm256_castps_si256(_mm256_blendv_ps(
        _mm256_castsi256_ps(first), _mm256_castsi256_ps(second), _mm256_castsi256_ps(is_second)));
}

// Adds the fresh nodes to the queue, and returns its new end. Eight more nodes than that are
// written.
AVX2_FUNCTION ALWAYS_INLINE uint32_t *enqueue(uint32_t *tail, struct tilted nodes, unsigned fresh) {
    uint64_t places = places_of(fresh);
    __m256i first = pack(nodes, places);
    __m256i rest = pack(nodes, places >> 32);
    _mm256_storeu_si256((void *)tail, first);
    _mm256_storeu_si256((void *)(tail + STEP_NODES), rest);
    _mm256_storeu_si256((void *)(tail + 2 * STEP_NODES), rest);
    return tail + __builtin_popcount(fresh);
}

// Part 2. `nodes` are those of the tree's last tilt.
AVX2_FUNCTION ALWAYS_INLINE int search_by_levels(struct wide_board board, struct tilted nodes,
                                                 int limit, struct visited visited,
                                                 uint32_t *queue) {
    for (int tilts = TREE_TILTS + 1; tilts <= limit; tilts++) {
        unsigned fresh = visit(visited, nodes);
        if (fresh == 0)
            return NO_WIN;
        if (__builtin_popcount(fresh) > STEP_NODES) {
            // A level that no vector holds goes through the queue, until one is narrow again.
            uint32_t *head = queue;
            uint32_t *tail = enqueue(queue, nodes, fresh);
            for (; tail - head > STEP_NODES && tilts <= limit; tilts++) {
                uint32_t *level_end = tail;
                tail += STEP_NODES;
                for (; head < level_end; head += STEP_NODES) {
                    nodes = tilt(board, _mm256_loadu_si256((const void *)head));
                    if (any(nodes.wins))
                        return tilts;
                    tail = enqueue(tail, nodes, visit(visited, nodes));
                }
                head = level_end + STEP_NODES;
            }
            if (head == tail || tilts > limit)
                return NO_WIN;
            nodes = tilt(board, _mm256_loadu_si256((const void *)head));
        } else {
            nodes = tilt(board, pack(nodes, places_of(fresh)));
        }
        if (any(nodes.wins))
            return tilts;
    }
    return NO_WIN;
}

ALWAYS_INLINE bool is_cut_off(const struct marbles_board *board) {
    uint64_t flood = cell_bit(board->hole);
#pragma GCC unroll 16
    for (int i = 1; i < FLOOD_SPREADS; i++)
        flood = spread(flood, ~board->walls);
    return settles_short(flood, spread(flood, ~board->walls), board->red);
}

ALWAYS_INLINE struct visited start_visits(struct marbles_avx2_scratch *scratch) {
    if (++scratch->stamp == 0) {
        memset(scratch->stamps, 0, sizeof scratch->stamps);
        scratch->stamp = 1;
    }
    return (struct visited){scratch->stamps, scratch->stamp};
}

AVX2_FUNCTION int marbles_avx2_fewest(struct marbles_avx2_scratch *scratch,
                                      const struct marbles_board *any_board, int limit) {
    __m256i ids = ids_of(any_board);
    struct wide_board board = {
        lines_of(any_board),
        _mm256_shuffle_epi8(ids, TABLE(5, 5, 5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4))};
    // One lane starts along rows and the other along columns. Each tilt doubles the distinct states
    // in a lane.
    __m256i start =
        _mm256_shuffle_epi8(ids, _mm256_set_m128i(_mm_set1_epi16(0x0301), _mm_set1_epi16(0x0200)));
    struct tilted one = tilt(board, start);
    struct tilted two = tilt(board, _mm256_blend_epi16(one.low, one.high, 0xf0));
    struct tilted three = tilt(board, _mm256_blend_epi16(two.low, two.high, 0xcc));
    struct tilted four = tilt(board, _mm256_blend_epi16(three.low, three.high, 0xaa));

    unsigned wins = (unsigned)any(one.wins) << 1 | (unsigned)any(two.wins) << 2 |
                    (unsigned)any(three.wins) << 3 | (unsigned)any(four.wins) << 4;
    if (wins | is_cut_off(any_board)) {
        int tilts = (int)_tzcnt_u32(wins);
        return tilts | -(tilts > smaller(limit, TREE_TILTS)); // NO_WIN is all ones
    }

    // The first three tilts make seven distinct nodes in each lane, so one vector holds them all.
    struct visited visited = start_visits(scratch);
    volatile union keys earlier;
    earlier.vector = _mm256_blend_epi16(_mm256_blend_epi16(keys_of(three), keys_of(two), 0xaa),
                                        keys_of(one), 0x02);
    mark(visited, &earlier);
    return search_by_levels(board, four, limit, visited, scratch->queue);
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    return play ? segments_play(scratch, board, limit, play)
                : marbles_avx2_fewest(scratch, as_marbles(board), limit);
}

#endif

const struct kernel marbles_avx2 = {
    .name = "avx2",
    .needs = CPU_FOR_AVX2,
#ifdef HAS_X86_VECTORS
    .scratch_size = sizeof(struct marbles_avx2_scratch),
    .prepare = segments_prepare,
    .solve = solve,
    .solve_batch = marbles_solve_batch,
#endif
};
