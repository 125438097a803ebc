#include "fuzz/boards/answer.h"

#include "fuzz/boards/allocate.h"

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

char *output_text(const struct problem *problem, const ts_board *board, int moves,
                  const char *play) {
    char *text = NULL;
    size_t size;
    FILE *out = must_have(open_memstream(&text, &size));
    print_output(out, problem, board, moves, play);
    fclose(out);
    return text;
}

char *right_output(const struct problem *problem, const ts_board *board) {
    char play[play_size(rules_of(board))];
    return output_text(problem, board, within(best_play(board, play), problem->limit), play);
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

void list_moves(FILE *out, const ts_board *board, const char *play) {
    enum { FIRST = 50, LAST = 10 };
    const struct picture *picture = puzzle_of(board)->picture;
    int *positions = must_allocate(strlen(play) + 1, sizeof *positions);
    struct trail trail = follow_play(board, play, positions);
    for (int move = 0; move < trail.length; move++) {
        if (move == FIRST && trail.length > FIRST + 2 * LAST) {
            move = trail.length - LAST;
            fprintf(out, "  ... %d more ...\n", move - FIRST);
        }
        fputs("  ", out);
        if (picture->describe_move)
            picture->describe_move(out, board, &trail, move);
        else
            fprintf(out, "%d. %c", move + 1, play[move]);
        fputc('\n', out);
    }
    free(positions);
}

int best_play(const ts_board *board, char *play) {
    const struct puzzle *puzzle = puzzle_of(board);
    return puzzle->textbook_play ? puzzle->textbook_play(board, play)
                                 : puzzle->ref->solve(board, NO_LIMIT, REF_SKIP_REPEATS, play);
}

int fewest_moves(const ts_board *board) {
    char play[play_size(rules_of(board))];
    return best_play(board, play);
}

int planted_bug_number(const struct planted_bug *bug, const struct problem *problem,
                       const ts_board *board) {
    char play[play_size(rules_of(board))];
    return printed_number(
        problem, puzzle_of(board)->solve_with_mistake(board, problem->limit, bug->mistake, play));
}
