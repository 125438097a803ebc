// Breadth-first search with the whole frontier as one bitset, in two 64-bit words.
//
//     frontier   . . 1 . . . . . . . .      bit s is square s
//     landings   . . . 1 1 1 1 1 1 . .      smeared up by 1 to 6, less those landed on before
//     next       . . . 1 1 . 1 1 1 . 1      each jump's start replaced by its end
//
// Invariant: after k rolls the frontier holds every square whose fewest rolls are k, and only
// squares in reach. A square is landed on once, so each jump is looked up once.
#include "fast/kernel.h"
#include "fast/smear.h"
#include "puzzles/snakes/board.h"
#include "puzzles/words.h"

struct squares {
    uint64_t low, high;
};

struct scratch {
    struct squares only[SNAKES_TABLE]; // the set of one square
    uint8_t no_jumps[SNAKES_TABLE];    // the table of an empty board
};

static void prepare(void *memory) {
    struct scratch *scratch = memory;
    for (unsigned square = SNAKES_START; square <= SNAKES_GOAL; square++) {
        uint64_t bit = UINT64_C(1) << (square & 63);
        scratch->only[square] = square < 64 ? (struct squares){bit, 0} : (struct squares){0, bit};
        scratch->no_jumps[square] = (uint8_t)square;
    }
}

// Bit i says whether a jump starts on square first + i.
ALWAYS_INLINE uint64_t jump_starts(const struct scratch *scratch, const uint8_t *lands,
                                   unsigned first, unsigned count) {
    uint64_t starts = 0;
#pragma GCC unroll 8
    for (unsigned i = first; i < first + count; i += 8)
        starts |= nonzero_bytes(load_word(&lands[i]) ^ load_word(&scratch->no_jumps[i]))
                  << (i - first);
    return starts;
}

static bool has(struct squares set, unsigned square) {
    return (square < 64 ? set.low : set.high) >> (square & 63) & 1;
}

// Walks back from the goal: to the landing that led to a square, then to where it was rolled from.
static void write_play(const struct snakes_board *board, const struct squares *frontiers,
                       const struct squares *landings, int rolls, char *play) {
    play[rolls] = '\0';
    unsigned square = SNAKES_GOAL;
    while (rolls-- > 0) {
        unsigned landing = square;
        for (const struct jump *jump = board->jumps; !has(landings[rolls], landing); jump++)
            landing = jump->to == square ? jump->from : square;
        for (square = landing - 1; !has(frontiers[rolls], square);)
            square--;
        play[rolls] = (char)('0' + landing - square);
    }
}

ALWAYS_INLINE int search(const struct scratch *scratch, const struct snakes_board *board, int limit,
                         char *play) {
    struct squares starts = {jump_starts(scratch, board->lands, 0, 64),
                             jump_starts(scratch, board->lands, 64, 40)};
    struct squares frontier = scratch->only[SNAKES_START];
    struct squares landed = {0, 0};
    struct squares frontiers[SNAKES_GOAL + 1];
    struct squares landings[SNAKES_GOAL + 1];

    for (int rolls = 0; rolls < limit && (frontier.low | frontier.high); rolls++) {
        uint64_t carried = smear_carry(frontier.low);
        struct squares fresh = {smear(frontier.low) & ~landed.low,
                                (smear(frontier.high) | carried) & ~landed.high};
        if (play) {
            frontiers[rolls] = frontier;
            landings[rolls] = fresh;
        }
        landed = (struct squares){landed.low | fresh.low, landed.high | fresh.high};
        frontier = (struct squares){fresh.low & ~starts.low, fresh.high & ~starts.high};

        // One loop for both words, so one misprediction. A spent word reads square 0 or 101,
        // which lead to the empty set.
        uint64_t low = fresh.low & starts.low;
        uint64_t high = fresh.high & starts.high;
        for (; low | high; low &= low - 1, high &= high - 1) {
            unsigned from_low =
                (unsigned)__builtin_ctzll(low | UINT64_C(1) << 63) & -(unsigned)(low != 0);
            unsigned from_high = 64 + (unsigned)__builtin_ctzll(high | UINT64_C(1) << (101 - 64));
            struct squares a = scratch->only[board->lands[from_low]];
            struct squares b = scratch->only[board->lands[from_high]];
            frontier.low |= a.low | b.low;
            frontier.high |= a.high | b.high;
        }
        if (has(frontier, SNAKES_GOAL)) {
            if (play)
                write_play(board, frontiers, landings, rolls + 1, play);
            return rolls + 1;
        }
    }
    return NO_WIN;
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    return play ? search(scratch, as_snakes(board), limit, play)
                : search(scratch, as_snakes(board), limit, NULL);
}

const struct kernel snakes_portable = {
    .name = "portable", .scratch_size = sizeof(struct scratch), .prepare = prepare, .solve = solve};
