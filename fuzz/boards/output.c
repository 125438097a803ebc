#include "fuzz/boards/output.h"

// By hand, since fprintf() would take longer than the search.
static void print_digits(FILE *out, long number) {
    if (number >= 10)
        print_digits(out, number / 10);
    putc_unlocked('0' + (int)(number % 10), out);
}

void print_output(FILE *out, const struct problem *problem, const ts_board *board, int moves,
                  const char *play) {
    if (problem->print) {
        problem->print(out, board, moves);
        return;
    }
    int number = printed_number(problem, moves);
    if (number < 0)
        putc_unlocked('-', out);
    print_digits(out, labs(number));
    putc_unlocked('\n', out);
    if (problem->form == PRINT_COUNT_AND_PLAY && moves != NO_WIN)
        fprintf(out, "%s\n", play);
}

static char *output_text(const struct problem *problem, const ts_board *board, int moves,
                         const char *play) {
    struct buffer buffer;
    print_output(buffer_open(&buffer), problem, board, moves, play);
    return buffer_close(&buffer);
}

char *right_output(const struct problem *problem, const ts_board *board, int answer) {
    LOCAL_ARRAY(char, play, play_size(rules_of(board)));
    *play = '\0';
    if (problem->form == PRINT_COUNT_AND_PLAY)
        puzzle_of(board)->best_play(board, play);
    return output_text(problem, board, within(answer, problem->limit), play);
}

bool prints_as_no_win(const struct problem *problem, const ts_board *board, int answer) {
    char *with_win = output_text(problem, board, within(answer, problem->limit), "");
    char *without = output_text(problem, board, NO_WIN, "");
    bool are_same = strcmp(with_win, without) == 0;
    free(with_win);
    free(without);
    return are_same;
}

int planted_bug_number(const struct planted_bug *bug, const struct problem *problem,
                       const ts_board *board) {
    LOCAL_ARRAY(char, play, play_size(rules_of(board)));
    return printed_number(
        problem, puzzle_of(board)->solve_with_mistake(board, problem->limit, bug->mistake, play));
}
