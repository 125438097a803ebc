// The search of dfs.h, with a limit on the cost where that has one on the moves.
#include "ref/rules.h"

enum { UNTRIED = INT_MAX };

struct search {
    const struct game *game;
    const ts_board *board;
    enum ref_style style;
    int moves_made;
    bool has_given_up;

    int limit;
    int next_limit; // the least cost of a move that was past the limit, or NO_LIMIT
    // The least cost at which each position has been tried. At no less, trying it again is of no
    // use.
    int tried[REF_MOST_POSITIONS];
    int met; // positions
};

// False once the search is over its budget.
static bool can_go_on(struct search *search, enum outcome outcome, int position) {
    search->has_given_up |= ++search->moves_made > REF_MOST_MOVES ||
                            (outcome == PLAYING && position >= REF_MOST_POSITIONS);
    while (!search->has_given_up && outcome == PLAYING && search->met <= position)
        search->tried[search->met++] = UNTRIED;
    return !search->has_given_up;
}

// Depth-limited DFS. A start or a move has led here, at this cost so far. With no limit, a position
// is tried only once, and this is the plain DFS that tells whether any play wins.
static bool wins_from(struct search *search, enum outcome outcome, int position, int cost,
                      char *play) {
    if (!can_go_on(search, outcome, position) || outcome == LOST)
        return false;
    if (outcome == PLAYING && search->style == REF_SKIP_REPEATS && search->tried[position] <= cost)
        return false;
    if (cost > search->limit) {
        search->next_limit = smaller(search->next_limit, cost);
        return false;
    }
    if (outcome == WON) {
        *play = '\0';
        return true;
    }
    search->tried[position] = cost;
    for (const char *move = search->game->moves; *move && !search->has_given_up; move++) {
        int next = position;
        int price = 0;
        outcome = search->game->move(search->board, &next, *move, &price);
        if (wins_from(search, outcome, next, search->limit == NO_LIMIT ? 0 : cost + price,
                      play + 1)) {
            *play = *move;
            return true;
        }
    }
    return false;
}

static bool wins_within(struct search *search, int limit, char *play, int *start) {
    search->limit = limit;
    search->next_limit = NO_LIMIT;
    for (int position = 0; position < search->met; position++)
        search->tried[position] = UNTRIED;
    for (int n = 0, count = search->game->start_count(search->board);
         n < count && !search->has_given_up; n++) {
        int position = 0;
        enum outcome outcome = search->game->start(search->board, n, &position);
        if (wins_from(search, outcome, position, 0, play)) {
            *start = n;
            return true;
        }
    }
    return false;
}

// A round in which nothing was past the limit has tried every position at its least cost.
static int answer_with_no_win(const struct search *search) {
    int farthest = -1;
    for (int position = 0; position < search->met; position++)
        farthest = larger(farthest, search->tried[position]);
    return search->game->if_no_win ? search->game->if_no_win(search->board, farthest, search->met)
                                   : NO_WIN;
}

int ref_solve_game(const struct game *game, const ts_board *board, int limit, enum ref_style style,
                   char *play, int *start) {
    struct search search = {.game = game, .board = board, .style = style};
    // The plain DFS may get lost among many positions though the win is near, so deepening has a
    // try of its own.
    if (style == REF_SKIP_REPEATS && !game->if_no_win &&
        !wins_within(&search, NO_LIMIT, play, start) && !search.has_given_up)
        return NO_WIN;
    search.moves_made = 0;
    search.has_given_up = false;

    // Each limit is the least that allows another move, so the first win is a cheapest one.
    for (int cost = 0; cost <= limit; cost = search.next_limit) {
        if (wins_within(&search, cost, play, start))
            return cost;
        if (search.has_given_up)
            return GAVE_UP;
        if (search.next_limit == NO_LIMIT)
            return answer_with_no_win(&search);
    }
    return NO_WIN;
}
