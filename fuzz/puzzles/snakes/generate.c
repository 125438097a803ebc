// Boards made from nothing, or from bytes.
#include "fuzz/puzzles/snakes/snakes.h"

bool snakes_add_legally(struct snakes_board *board, int from, int to) {
    if (to <= SNAKES_START || to >= SNAKES_GOAL)
        return false;
    for (int i = 0; i < snakes_jump_count(board); i++)
        if (board->jumps[i].to == to)
            return false;
    return !snakes_add(board, from, to);
}

// Adds jumps, none longer than `longest`, until the board has this many of each kind.
static void fill(struct random *random, struct snakes_board *board, int ladders, int snakes,
                 int longest) {
    while (board->ladders < ladders || board->snakes < snakes) {
        int one = random_between(random, 2, SNAKES_GOAL - 1);
        int other = random_between(random, larger(2, one - longest),
                                   smaller(SNAKES_GOAL - 1, one + longest));
        if (board->ladders < ladders)
            snakes_add_legally(board, smaller(one, other), larger(one, other));
        else
            snakes_add_legally(board, larger(one, other), smaller(one, other));
    }
}

static void generate_legal(struct random *random, ts_board *board, int ladders, int snakes,
                           int longest) {
    do
        fill(random, snakes_clear(board), ladders, snakes, longest);
    while (!snakes_goal_in_reach(as_snakes(board)));
}

void snakes_uniform(struct random *random, ts_board *board) {
    int ladders = random_between(random, 1, SNAKES_MAX_EACH);
    int snakes = random_between(random, 1, SNAKES_MAX_EACH);
    generate_legal(random, board, ladders, snakes, SNAKES_GOAL);
}

void snakes_slow(struct random *random, ts_board *board) {
    generate_legal(random, board, 1, SNAKES_MAX_EACH, SNAKES_GOAL);
}

void snakes_blocked(struct random *random, ts_board *board) {
    struct snakes_board *blocked = snakes_clear(board);
    int first = random_between(random, 20, SNAKES_GOAL - SNAKES_DIE);
    while (blocked->snakes < SNAKES_DIE)
        snakes_add_legally(blocked, first + blocked->snakes, random_between(random, 2, first - 1));
    int ladders = random_between(random, 1, SNAKES_MAX_EACH);
    int snakes = random_between(random, SNAKES_DIE, SNAKES_MAX_EACH);
    fill(random, blocked, ladders, snakes, SNAKES_GOAL);
}

void snakes_extreme(struct random *random, ts_board *board) {
    int ladders = random_edgy(random, 1, SNAKES_MAX_EACH, 2);
    int snakes = random_edgy(random, 1, SNAKES_MAX_EACH, 2);
    if (random_one_in(random, 6))
        ladders = snakes = SNAKES_MAX_EACH;
    int longest = random_one_in(random, 2) ? SNAKES_GOAL : random_between(random, 3, 30);
    generate_legal(random, board, ladders, snakes, longest);
}

// Two bytes a jump, in the order listed. A pair that would make the board invalid is passed over,
// so no bytes at all are the empty board.
void snakes_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    struct snakes_board *snakes = snakes_clear(board);
    for (size_t i = 0; i + 1 < size; i += 2)
        snakes_add(snakes, 2 + bytes[i] % (SNAKES_GOAL - 2), 1 + bytes[i + 1] % SNAKES_GOAL);
}
