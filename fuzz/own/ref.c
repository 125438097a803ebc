// `ref` over the user's rules. Deepening cannot finish a long play, so it has a budget.
#include "fuzz/boards/allocate.h"
#include "fuzz/own/own.h"
#include "ref/dfs.h"

enum { MOST_POSITIONS = 4096, MOST_MOVES = 50000 };

static jmp_buf giving_up;
static int moves_made;

static inline const char *all_moves(void) {
    return own.facts.moves;
}

static inline int position_count(const ts_board *board) {
    (void)board;
    return MOST_POSITIONS;
}

static inline enum outcome start(const ts_board *board, int *position) {
    forget_positions();
    moves_made = 0;
    struct ts_position *at = position_numbered(-1);
    enum outcome outcome = start_position(board, at);
    *position = number_of_position(at);
    return outcome;
}

static inline enum outcome make_move(const ts_board *board, int *position, char move) {
    if (++moves_made > MOST_MOVES || positions_met() == MOST_POSITIONS)
        longjmp(giving_up, 1);
    struct ts_position *at = position_numbered(*position);
    enum outcome outcome = move_position(board, at, move);
    if (outcome == PLAYING)
        *position = number_of_position(at);
    return outcome;
}

// The plain DFS for "impossible" may get lost among many positions though the win is near, so
// deepening then has a try without it.
static int solve_within_budget(const ts_board *board, int limit, enum ref_style style, char *play) {
    volatile int moves = GAVE_UP;
    if (setjmp(giving_up) == 0) {
        moves = solve(board, limit, style, play);
    } else if (style == REF_SKIP_REPEATS && setjmp(giving_up) == 0) {
        int first;
        start(board, &first);
        moves = deepen(board, first, limit, style, play);
    }
    leave_rules();
    return moves;
}

// A play is followed one move after another, so a position's number is the count of those made.
static struct ts_position *followed;

static enum outcome start_following(const ts_board *board, int *position) {
    free(followed);
    followed = must_allocate(1, own.facts.position_size);
    *position = 0;
    enum outcome outcome = start_position(board, followed);
    leave_rules();
    return outcome;
}

static enum outcome follow_move(const ts_board *board, int *position, char move) {
    if (!strchr(all_moves(), move))
        return NOT_A_MOVE;
    ++*position;
    enter_rules("ts_puzzle_move", board);
    enum outcome outcome = move_position(board, followed, move);
    leave_rules();
    return outcome;
}

const struct ref own_ref = {start_following, follow_move, solve_within_budget};
