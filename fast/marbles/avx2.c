// Breadth-first search with its frontier of packed 16-bit states in one vector, and a visited
// bitset. vector_tilt.h has the layout of a state and the step that tilts 16 of them.
//
//     1. The first five tilts are a tree, with no visited set. They settle most boards.
//     2. Then a level at a time: tilt, test and set each node's visited bit, and pack the fresh
//     ones.
//
// Invariant: before tilt k the frontier holds every node that k - 1 tilts first reach, and only
// nodes that at most k - 1 reach. It keeps no history, so plays are left to `portable`.
#include "fast/marbles/batch.h"

#ifdef HAS_X86_VECTORS

enum { FLOOD_SPREADS = 8 };

struct visited {
    uint8_t *stamps;
    uint8_t stamp;
};

// All ones for each key that an earlier one in its lane equals.
AVX2_FUNCTION ALWAYS_INLINE __m256i repeats(__m256i keys) {
    keys |= each_state(-0x8000); // so that none equals the zeros shifted in
#define EQUALS_EARLIER(by) _mm256_cmpeq_epi16(keys, _mm256_slli_si256(keys, 2 * (by)))
    return ((EQUALS_EARLIER(1) | EQUALS_EARLIER(2)) | (EQUALS_EARLIER(3) | EQUALS_EARLIER(4))) |
           ((EQUALS_EARLIER(5) | EQUALS_EARLIER(6)) | EQUALS_EARLIER(7));
}

// Marks the 16 nodes as visited. Bit i of the result says that node i was not yet.
AVX2_FUNCTION ALWAYS_INLINE unsigned visit(struct visited visited, struct tilted nodes) {
    __m256i vector = _mm256_slli_epi16(nodes.word, 6) | (nodes.low & each_state(63));
    _Alignas(32) volatile uint16_t keys[STEP_STATES];
    *(volatile __m256i *)keys = vector;
    unsigned seen[2] = {0, 0};
#pragma GCC unroll 16
    for (int turn = 0; turn < STEP_STATES; turn++) {
        int i = turn ^ (STEP_NODES - 1); // each half from its last node to its first
#ifdef BITSET
        uint64_t key = keys[i];
        __asm__("bt %2, %1; adc %0, %0"
                : "+r"(seen[i / STEP_NODES])
                : "r"(((uint64_t *)visited.stamps)[key >> 6]), "r"(key)
                : "cc");
#elif defined PLAINC
        seen[i / STEP_NODES] =
            2 * seen[i / STEP_NODES] + (visited.stamps[keys[i]] == visited.stamp);
#else
        __asm__("cmp %1, %b2; adc %0, %0"
                : "+r"(seen[i / STEP_NODES])
                : "m"(visited.stamps[keys[i]]), "r"(visited.stamp - 1)
                : "cc");
#endif
    }
#pragma GCC unroll 16
    for (int i = 0; i < STEP_STATES; i++) {
#ifdef BITSET
        uint64_t key = keys[i];
        ((uint64_t *)visited.stamps)[key >> 6] |= UINT64_C(1) << (key & 63);
#else
        visited.stamps[keys[i]] = visited.stamp;
#endif
    }
    unsigned repeated =
        (unsigned)_pext_u64((unsigned)_mm256_movemask_epi8(repeats(vector)), 0x55555555);
    return 0xffff ^ (seen[0] | seen[1] << STEP_NODES | repeated);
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
    _mm256_storeu_si256((void *)tail, pack(nodes, places));
    _mm256_storeu_si256((void *)(tail + STEP_NODES), pack(nodes, places >> 32));
    _mm256_storeu_si256((void *)(tail + 2 * STEP_NODES), pack(nodes, 0));
    return tail + __builtin_popcount(fresh);
}

// Part 2. `nodes` are those of the tilt before `tilts`.
AVX2_FUNCTION ALWAYS_INLINE int search_by_levels(struct wide_board board, struct tilted nodes,
                                                 int tilts, int limit, struct visited visited,
                                                 uint32_t *queue) {
    for (; tilts <= limit; tilts++) {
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
#pragma GCC unroll 8
    for (int i = 1; i < FLOOD_SPREADS; i++)
        flood = spread(flood, ~board->walls);
    return settles_short(flood, spread(flood, ~board->walls), board->red);
}

AVX2_FUNCTION static int fewest_tilts(struct marbles_avx2_scratch *scratch,
                                      const struct marbles_board *any_board, int limit) {
    struct wide_board board = widen(any_board);
    struct tree tree = grow_tree(board, any_board);
    if (tree.wins | is_cut_off(any_board) | (limit <= TREE_TILTS))
        return tilts_in_tree(tree, limit);

#ifdef BITSET
#pragma GCC unroll 16
    for (size_t i = 0; i < 512; i += 32)
        _mm256_storeu_si256((void *)&scratch->stamps[i], _mm256_setzero_si256());
#else
    if (++scratch->stamp == 0) {
        memset(scratch->stamps, 0, sizeof scratch->stamps);
        scratch->stamp = 1;
    }
#endif
    struct visited visited = {scratch->stamps, scratch->stamp};
    return search_by_levels(board, tree.nodes, TREE_TILTS, limit, visited, scratch->queue);
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    return play ? segments_solve(scratch, board, limit, play)
                : fewest_tilts(scratch, as_marbles(board), limit);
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
