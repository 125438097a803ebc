#include "puzzles/snakes/board.h"

struct snakes_board *snakes_clear(ts_board *board) {
    struct snakes_board *snakes = (struct snakes_board *)board;
    *snakes = (struct snakes_board){.rules = &snakes_rules};
    for (int square = SNAKES_START; square <= SNAKES_GOAL; square++)
        snakes->lands[square] = (uint8_t)square;
    return snakes;
}

struct dice_board snakes_dice_board(const ts_board *board) {
    struct dice_board dice_board = {.side = 10};
    for (int square = SNAKES_START; square <= SNAKES_GOAL; square++)
        dice_board.lands[square] = as_snakes(board)->lands[square];
    return dice_board;
}

static int jumps_ending_on(const struct snakes_board *board, int square) {
    int count = 0;
    for (int i = 0; i < snakes_jump_count(board); i++)
        count += board->jumps[i].to == square;
    return count;
}

static const char *why_invalid(const struct snakes_board *board, int from, int to) {
    if (from < SNAKES_START || from > SNAKES_GOAL || to < SNAKES_START || to > SNAKES_GOAL)
        return "squares run from 1 to 100";
    if (from == SNAKES_START || from == SNAKES_GOAL)
        return "no jump may start on square 1 or 100";
    if (from == to)
        return "a jump must lead to another square";
    if ((from < to ? board->ladders : board->snakes) == SNAKES_MAX_EACH)
        return "a board holds at most 15 ladders and 15 snakes";
    if (board->lands[from] != from)
        return "another jump starts on the same square";
    // Programs split on whether you stop there or go on, so such a board has no one answer.
    if (board->lands[to] != to)
        return "it ends where another jump starts, and the rules do not say whether you go on";
    if (jumps_ending_on(board, from) > 0)
        return "it starts where another jump ends, and the rules do not say whether you go on";
    return NULL;
}

const char *snakes_add(struct snakes_board *board, int from, int to) {
    const char *cause = why_invalid(board, from, to);
    if (cause)
        return cause;
    struct jump *slot = &board->jumps[board->ladders];
    if (from < to) {
        if (board->snakes > 0)
            memmove(slot + 1, slot, board->snakes * sizeof *slot);
        board->ladders++;
    } else {
        slot += board->snakes++;
    }
    *slot = (struct jump){(uint8_t)from, (uint8_t)to};
    board->lands[from] = (uint8_t)to;
    return NULL;
}

void snakes_remove(struct snakes_board *board, int index) {
    struct jump *slot = &board->jumps[index];
    int after = snakes_jump_count(board) - index - 1;
    board->lands[slot->from] = slot->from;
    memmove(slot, slot + 1, (size_t)after * sizeof *slot);
    slot[after] = (struct jump){0, 0};
    if (index < board->ladders)
        board->ladders--;
    else
        board->snakes--;
}

const char *snakes_why_illegal(const struct snakes_board *board, int index) {
    int to = board->jumps[index].to;
    if (to == SNAKES_START || to == SNAKES_GOAL)
        return "both ends must be in 2 to 99";
    for (int i = 0; i < index; i++)
        if (board->jumps[i].to == to)
            return "another jump ends on the same square, and all ends must differ";
    return NULL;
}

bool snakes_goal_in_reach(const struct snakes_board *board) {
    bool seen[SNAKES_GOAL + 1] = {[SNAKES_START] = true};
    uint8_t pending[SNAKES_GOAL] = {SNAKES_START};
    for (int count = 1; count > 0 && !seen[SNAKES_GOAL];) {
        int square = pending[--count];
        for (int next = square + 1; next <= square + SNAKES_DIE && next <= SNAKES_GOAL; next++) {
            uint8_t end = board->lands[next];
            if (!seen[end])
                pending[count++] = end;
            seen[end] = true;
        }
    }
    return seen[SNAKES_GOAL];
}

bool snakes_is_legal(const ts_board *board) {
    const struct snakes_board *snakes = as_snakes(board);
    if (snakes->ladders == 0 || snakes->snakes == 0)
        return false;
    for (int i = 0; i < snakes_jump_count(snakes); i++)
        if (snakes_why_illegal(snakes, i))
            return false;
    return snakes_goal_in_reach(snakes);
}
