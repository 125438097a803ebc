#include "fuzz/puzzles/rules/calls.h"
#include "fuzz/puzzles/rules/guard.h"

static_assert((int)TS_PLAYING == PLAYING && (int)TS_WON == WON && (int)TS_LOST == LOST, "alike");

static const struct ts_puzzle *current;
static int positions_on_trial; // left to look at for pointers

void give_up(enum ts_obstacle obstacle, int value) {
    const char *function = guard.function;
    switch (obstacle) {
    case TS_TOO_MANY_POSITIONS:
        rules_fault(0, "more than 33,554,432 positions are in reach. Keep nothing in struct "
                       "ts_position that only counts, such as the moves so far, or else lower the "
                       "bounds in ts_puzzle_format(). A position that needs the time on a large "
                       "grid is past what rules can describe.");
    case TS_TOO_MUCH_MEMORY:
        rules_fault(0, "the positions in reach take more memory than a search may have, which is "
                       "about a gigabyte. Make struct ts_position smaller, or lower the bounds in "
                       "ts_puzzle_format().");
    case TS_TOO_LARGE_AN_ANSWER:
        rules_fault(0, "a play costs about 2,000,000,000 or more, which is too much for an answer");
    case TS_BAD_OUTCOME:
        rules_fault(0, "%.*s() returns %d, which is none of TS_PLAYING, TS_WON and TS_LOST",
                    (int)strcspn(function, "("), function, value);
    case TS_BAD_COST:
        rules_fault(0, "ts_puzzle_cost() returns %d, and a cost must be from 0 to 255", value);
    default:
        rules_fault(0, "ts_puzzle_starts() returns %d, and must count from 0 to 33,554,432", value);
    }
}

static enum outcome checked(ts_outcome outcome, struct ts_position *at) {
    guard.steps++;
    for (size_t i = 0; loaded.position_mask && i < loaded.facts.position_size; i++)
        ((unsigned char *)at)[i] &= loaded.position_mask[i];
    if ((unsigned)outcome > TS_LOST)
        give_up(TS_BAD_OUTCOME, (int)outcome);
    if (positions_on_trial > 0 && positions_on_trial--)
        refuse_pointers("ts_position", at, loaded.facts.position_size, current);
    return (enum outcome)outcome;
}

int count_starts(const ts_board *board) {
    current = users_struct(board);
    positions_on_trial = loaded.is_on_trial ? 256 : 0;
    enter_rules("ts_puzzle_starts", board);
    int count = loaded.starts ? loaded.starts(current) : 1;
    if (count < 0 || count > TS_MOST_POSITIONS)
        give_up(TS_BAD_START_COUNT, count);
    return count;
}

enum outcome start_position(int number, struct ts_position *at) {
    memset(at, 0, loaded.facts.position_size);
    guard.function = loaded.starts ? "ts_puzzle_nth_start" : "ts_puzzle_start";
    return checked(
        loaded.starts ? loaded.nth_start(current, at, number) : loaded.start(current, at), at);
}

enum outcome move_position(const struct ts_position *from, char move, struct ts_position *to,
                           int *cost) {
    // Each has room for whole words. A sanitizer's memcpy() would take longer than the move.
    for (size_t at = 0; at < loaded.facts.position_size; at += sizeof(uint64_t))
        memcpy((char *)to + at, (const char *)from + at, sizeof(uint64_t));
    guard.function = "ts_puzzle_move";
    enum outcome outcome = checked(loaded.move(current, to, move), to);
    *cost = 1;
    if (loaded.cost && outcome != LOST) {
        guard.function = "ts_puzzle_cost";
        *cost = loaded.cost(current, from, move, to);
        if (*cost < 0 || *cost > TS_MOST_COST)
            give_up(TS_BAD_COST, *cost);
    }
    return outcome;
}

int checked_answer(int answer) {
    if (answer < NO_WIN || answer > TS_MOST_ANSWER)
        rules_fault(0,
                    "ts_puzzle_if_no_win() returns %d, and an answer must be from -1 to "
                    "2,000,000,000. ts_puzzle_print() can print anything in its place.",
                    answer);
    return answer;
}

int answer_with_no_win(int farthest, int reached) {
    guard.function = "ts_puzzle_if_no_win";
    return loaded.if_no_win ? checked_answer(loaded.if_no_win(current, farthest, reached)) : NO_WIN;
}

void finish_play(char *play, int start) {
    int length = start >= 0 && loaded.starts ? sprintf(play, "%d ", start) : 0;
    if (start < 0)
        *play = '\0';
    else
        memmove(play + length, play + START_ROOM, strlen(play + START_ROOM) + 1);
}
