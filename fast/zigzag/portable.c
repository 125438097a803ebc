// The search of fast/snakes/portable.c, with the frontier as a bitset of seven words. A roll smears
// it up by 1 to 6, and then each jump's start is replaced by its end.
//
// Invariant: after k rolls the frontier holds every square whose fewest rolls are k, and only
// squares in reach. A square is landed on once, so each jump is looked up once. Standing on a
// jump's start does not count as landing there, since a later roll onto it still takes the jump.
#include "fast/smear.h"
#include "fast/zigzag/kernels.h"

static bool has(const struct squares *set, unsigned square) {
    return set->words[square >> 6] >> (square & 63) & 1;
}

// How far under this landing the nearest square of the frontier is.
static unsigned pips_to(unsigned landing, const struct squares *frontier) {
    unsigned word = landing / 64;
    uint64_t under = frontier->words[word] << 1 << (63 - landing % 64);
    if (under)
        return 1 + (unsigned)__builtin_clzll(under);
    return 1 + landing % 64 + (unsigned)__builtin_clzll(frontier->words[word - 1]);
}

void zigzag_walk_back(const struct level *levels, const struct dice_board *dice_board, int first,
                      int rolls, char *play) {
    play[rolls] = '\0';
    for (unsigned square = (unsigned)goal_of(dice_board); rolls-- > first;) {
        const struct level *level = &levels[rolls - first];
        bool is_landing = has(&level->landings, square) & (dice_board->lands[square] == square);
        unsigned landing = is_landing ? square : level->jump_to[square];
        unsigned pips = pips_to(landing, &level->frontier);
        play[rolls] = (char)('0' + pips);
        square = landing - pips;
    }
}

ALWAYS_INLINE int search(struct level *levels, const struct zigzag_board *board, int limit,
                         char *play) {
    unsigned goal = (unsigned)goal_of(&board->dice_board);
    struct squares frontier = {{UINT64_C(1) << FIRST_SQUARE}};
    struct squares landed = {{0}};

    // A roll past the goal needs no guard, since a shorter roll reaches the goal in the same level.
    for (int rolls = 0; rolls < limit; rolls++) {
        struct squares fresh;
        uint64_t carried = 0;
        uint64_t any = 0;
        if (play)
            levels[rolls].frontier = frontier;
#pragma GCC unroll 7
        for (unsigned word = 0; word < ZIGZAG_WORDS; word++) {
            uint64_t from = frontier.words[word];
            fresh.words[word] = (smear(from) | carried) & ~landed.words[word];
            carried = smear_carry(from);
            landed.words[word] |= fresh.words[word];
            frontier.words[word] = fresh.words[word] & ~board->jump_starts[word];
            any |= fresh.words[word];
        }
        if (!any)
            break;
        if (!has(&frontier, goal)) {
#pragma GCC unroll 7
            for (unsigned word = 0; word < ZIGZAG_WORDS; word++)
                for (uint64_t left = fresh.words[word] & board->jump_starts[word]; left;
                     left &= left - 1) {
                    unsigned start = 64 * word + (unsigned)__builtin_ctzll(left);
                    unsigned end = board->dice_board.lands[start];
                    frontier.words[end >> 6] |= UINT64_C(1) << (end & 63);
                    if (play)
                        levels[rolls].jump_to[end] = (uint16_t)start;
                }
        }
        if (play)
            levels[rolls].landings = fresh;
        if (has(&frontier, goal)) {
            if (play)
                zigzag_walk_back(levels, &board->dice_board, 0, rolls + 1, play);
            return rolls + 1;
        }
    }
    return NO_WIN;
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    return play ? search(scratch, as_zigzag(board), limit, play)
                : search(scratch, as_zigzag(board), limit, NULL);
}

const struct kernel zigzag_portable = {
    .name = "portable", .scratch_size = sizeof(struct level[ZIGZAG_SQUARES]), .solve = solve};
