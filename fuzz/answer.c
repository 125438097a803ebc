#include "fuzz/answer.h"

size_t format_output(const struct problem *problem, int moves, const char *play,
                     char output[OUTPUT_MAX]) {
    // By hand, since snprintf() would take longer than the search.
    int number = printed_number(problem, moves);
    size_t length = 0;
    if (number < 0) {
        output[length++] = '-';
        number = -number;
    }
    int unit = 1;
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

size_t right_output(const struct puzzle *puzzle, const struct problem *problem,
                    const ts_board *board, char output[OUTPUT_MAX]) {
    char play[PLAY_MAX + 1];
    int moves = puzzle->ref->solve(board, problem->limit, REF_SKIP_REPEATS, play);
    return format_output(problem, moves, play, output);
}

void follow_play(const struct puzzle *puzzle, const ts_board *board, const char *play,
                 struct trail *trail) {
    trail->at[0] = puzzle->ref->start(board);
    trail->outcome = PLAYING;
    int length = 0;
    while (length < PLAY_MAX && play[length] && trail->outcome == PLAYING) {
        trail->play[length] = play[length];
        trail->at[length + 1] = trail->at[length];
        trail->outcome = puzzle->ref->move(board, &trail->at[length + 1], play[length]);
        length += trail->outcome != NOT_A_MOVE;
    }
    trail->play[length] = '\0';
    trail->length = length;
}

int best_trail(const struct puzzle *puzzle, const ts_board *board, struct trail *trail) {
    char play[PLAY_MAX + 1];
    int answer = puzzle->ref->solve(board, UNLIMITED, REF_SKIP_REPEATS, play);
    follow_play(puzzle, board, answer == NO_WIN ? "" : play, trail);
    return answer;
}

int ref_answer(const struct puzzle *puzzle, const ts_board *board) {
    char play[PLAY_MAX + 1];
    return puzzle->ref->solve(board, UNLIMITED, REF_SKIP_REPEATS, play);
}

int mutant_number(const struct puzzle *puzzle, const struct mutant *mutant,
                  const struct problem *problem, const ts_board *board) {
    char play[PLAY_MAX + 1];
    return printed_number(problem,
                          puzzle->solve_with_mistake(board, problem->limit, mutant->mistake, play));
}
