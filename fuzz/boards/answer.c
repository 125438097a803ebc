#include "fuzz/boards/answer.h"

#include <ctype.h>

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

void usual_explain_play(const ts_board *board, const char *play, int moves, char *cause,
                        size_t room) {
    struct trail trail = follow_play(board, play, NULL);
    const char *move = puzzle_of(board)->move_name;
    int length = (int)strlen(play);
    *cause = '\0';
    if (length == 0 && trail.outcome != WON)
        snprintf(cause, room, "The play is missing.");
    else if (trail.outcome == NOT_A_MOVE)
        snprintf(cause, room, "The play fails at %s %d: that character is no %s that can be made.",
                 move, trail.length + 1, move);
    else if (trail.outcome == LOST)
        snprintf(cause, room, "The play fails at %s %d (%c), which loses the game.", move,
                 trail.length, play[trail.length - 1]);
    else if (trail.outcome == PLAYING)
        snprintf(cause, room, "The play fails at %s %d (%c): it ends there without a win.", move,
                 trail.length, play[trail.length - 1]);
    else if (trail.length < length)
        snprintf(cause, room, "The play fails at %s %d (%c): the game was already won.", move,
                 trail.length + 1,
                 isgraph((unsigned char)play[trail.length]) ? play[trail.length] : '?');
    else if (length != moves)
        snprintf(cause, room, "The play wins at %s %d, but the number with it is %d.", move, length,
                 moves);
}

bool play_wins_in(const ts_board *board, const char *play, int moves) {
    char cause[2];
    puzzle_of(board)->explain_play(board, play, moves, cause, sizeof cause);
    return !*cause;
}

bool is_move_listed(FILE *out, int move, int length, int shown) {
    int last = larger(shown / 6, 4);
    bool has_gap = length > shown + last;
    if (has_gap && move == shown - last)
        fprintf(out, "  ... %d more ...\n", length - shown);
    return !has_gap || move < shown - last || move >= length - last;
}

void usual_list_moves(FILE *out, const ts_board *board, const char *play) {
    const struct puzzle *puzzle = puzzle_of(board);
    int positions[strlen(play) + 1];
    struct trail trail = follow_play(board, play, positions);
    for (int move = 0; move < trail.length; move++) {
        if (!is_move_listed(out, move, trail.length, MOVES_SHOWN))
            continue;
        fputs("  ", out);
        if (puzzle->picture->describe_move)
            puzzle->picture->describe_move(out, board, &trail, move);
        else
            fprintf(out, "%d. %c", move + 1, play[move]);
        fputc('\n', out);
    }
}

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

int planted_bug_number(const struct planted_bug *bug, const struct problem *problem,
                       const ts_board *board) {
    LOCAL_ARRAY(char, play, play_size(rules_of(board)));
    return printed_number(
        problem, puzzle_of(board)->solve_with_mistake(board, problem->limit, bug->mistake, play));
}
