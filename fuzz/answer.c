#include "fuzz/answer.h"

size_t format_output(const struct problem *problem, int moves, const char *play, char *output) {
    // By hand, since snprintf() would take longer than the search.
    long number = printed_number(problem, moves);
    size_t length = 0;
    if (number < 0) {
        output[length++] = '-';
        number = -number;
    }
    long unit = 1;
    while (number / 10 >= unit)
        unit *= 10;
    for (; unit > 1; unit /= 10)
        output[length++] = (char)('0' + number / unit % 10);
    output[length++] = (char)('0' + number % 10);
    output[length++] = '\n';
    if (problem->form == PRINT_COUNT_AND_PLAY && moves != NO_WIN) {
        while (*play)
            output[length++] = *play++;
        output[length++] = '\n';
    }
    output[length] = '\0';
    return length;
}

size_t right_output(const struct problem *problem, const ts_board *board, char *output) {
    char play[play_size(rules_of(board))];
    int moves = puzzle_of(board)->ref->solve(board, problem->limit, REF_SKIP_REPEATS, play);
    return format_output(problem, moves, play, output);
}

struct trail follow_play(const ts_board *board, const char *play, int *positions) {
    const struct ref *ref = puzzle_of(board)->ref;
    int position;
    struct trail trail = {.outcome = ref->start(board, &position), .play = play, .at = positions};
    for (;;) {
        if (positions)
            positions[trail.length] = position;
        if (!play[trail.length] || trail.outcome != PLAYING)
            return trail;
        trail.outcome = ref->move(board, &position, play[trail.length]);
        trail.length += trail.outcome != NOT_A_MOVE;
    }
}

bool play_wins_in(const ts_board *board, const char *play, int moves) {
    struct trail trail = follow_play(board, play, NULL);
    return trail.outcome == WON && trail.length == moves && play[moves] == '\0';
}

int ref_answer(const ts_board *board) {
    char play[play_size(rules_of(board))];
    return puzzle_of(board)->ref->solve(board, NO_LIMIT, REF_SKIP_REPEATS, play);
}

int planted_bug_number(const struct planted_bug *bug, const struct problem *problem,
                       const ts_board *board) {
    char play[play_size(rules_of(board))];
    return printed_number(
        problem, puzzle_of(board)->solve_with_mistake(board, problem->limit, bug->mistake, play));
}
