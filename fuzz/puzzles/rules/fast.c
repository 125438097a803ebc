// Calls the search that fast/derived/ has added to the rules' module.
#include "fuzz/puzzles/rules/rules.h"

enum { REMEMBERED = 1024 };

// For the features, the cost and the legality of a board. No solver's answer is taken from here.
static struct search lately[REMEMBERED];

int rules_fast(const ts_board *board, char *play) {
    struct ts_search *search = &guard.search;
    search->board = users_struct(board);
    search->play = play ? play + START_ROOM : NULL;
    search->most_positions = (uint32_t)loaded.most_positions;
    search->give_up = give_up;
    search->function = &guard.function;
    enter_rules("ts_puzzle_start", board);
    guard.is_in_fast = true;
    loaded.search(search);
    guard.is_in_fast = false;
    if (loaded.if_no_win)
        checked_answer(search->answer);
    leave_rules();
    // A play is found by another search, whose counts would make a board's features vary.
    uint64_t hash = rules_board(board)->hash;
    if (play)
        finish_play(play, search->start);
    else
        lately[hash % REMEMBERED] = (struct search){hash, search->answer, search->positions,
                                                    search->levels, search->widest};
    return search->answer;
}

struct search search_of(const ts_board *board) {
    const struct search *search = &lately[rules_board(board)->hash % REMEMBERED];
    if (search->board != rules_board(board)->hash)
        rules_fast(board, NULL);
    return *search;
}
