#include "fuzz/boards/answer.h"

int usual_best_play(const ts_board *board, char *play) {
    return puzzle_of(board)->ref->solve(board, NO_LIMIT, REF_SKIP_REPEATS, play);
}

int usual_fewest_moves(const ts_board *board) {
    char play[play_size(rules_of(board))];
    return usual_best_play(board, play);
}

void confirm_answer(const ts_board *board, int answer) {
    int right = fewest_moves(board);
    if (right == answer)
        return;
    fprintf(stderr,
            "twinsolve: two of its own searches differ, with %d and %d. The fault is twinsolve's "
            "or the rules', and no solver's. That is on this board:\n",
            answer, right);
    show_board(stderr, board);
    exit(EXIT_CANNOT_RUN);
}

// A costly board is chosen the more rarely, so the checks take about as long for any.
int spot_check(const ts_board *board, int answer) {
    enum { CHEAP_WORK = 20000 };
    if (board_hash(board) % (1 + (unsigned)work_of(board) / CHEAP_WORK) == 0)
        confirm_answer(board, answer);
    return answer;
}

int spot_checked_answer(const ts_board *board) {
    return spot_check(board, quick_answer(board));
}
