// A verdict in words.
#include "fuzz/boards/answer.h"
#include "fuzz/boards/play.h"
#include "fuzz/check/check.h"

#include <ctype.h>

static void print_answer(FILE *out, const char *solver, const char *suffix, int moves) {
    int width = fprintf(out, "  %s%s", solver, suffix);
    fprintf(out, moves == INT_MIN ? "%*snot set\n" : "%*s%d\n", larger(32 - width, 2), "", moves);
}

static int ask_plainly(struct solver *solver, const ts_board *board, int limit) {
    const char *play;
    return solver_ask(solver, board, limit, plainest_call(solver) == PLAY ? &play : NULL).moves;
}

// The other solvers are asked the same, since which of them agree says where the fault lies.
static void print_answers(FILE *out, struct checker *checker, const struct verdict *verdict) {
    const struct question *question = &verdict->question;
    if (checker->puzzle->answer_name)
        fprintf(out, "%s, with ", checker->puzzle->answer_name);
    else
        fprintf(out, "Fewest %ss, with ", checker->puzzle->move_name);
    if (question->limit == NO_LIMIT)
        fputs("no limit", out);
    else
        fprintf(out, "a limit of %d", question->limit);
    fputs(question->call_kind == PLAY ? " and a play asked for:\n" : ":\n", out);

    print_answer(out, solver_takes(&checker->ref, question->board) ? "ref" : "textbook", "",
                 within(fewest_moves(question->board), question->limit));
    print_answer(out, question->solver->name, question->call_kind == BATCH ? " batch" : "",
                 verdict->got);
    for (int i = 0; i < checker->solver_count && verdict->failure != CHANGED_BOARD; i++) {
        struct solver *other = &checker->solvers[i];
        if ((other != question->solver || question->call_kind == BATCH) &&
            solver_can_be_asked(other, plainest_call(other), question->limit) &&
            solver_takes(other, question->board))
            print_answer(out, other->name, "",
                         ask_plainly(other, question->board, question->limit));
    }
}

static void print_own_play(FILE *out, const struct verdict *verdict) {
    enum { BEYOND = 8 }; // characters that are shown past where it should end
    if (!verdict->play || (!*verdict->play && verdict->failure != BAD_PLAY))
        return;
    fprintf(out, "The play that %s gives: ", verdict->question.solver->name);
    int shown = 0;
    for (; verdict->play[shown] && shown - BEYOND < larger(verdict->got, 0); shown++)
        fputc(isgraph((unsigned char)verdict->play[shown]) ? verdict->play[shown] : '?', out);
    char cause[160];
    puzzle_of(verdict->question.board)
        ->explain_play(verdict->question.board, verdict->play, verdict->got, cause, sizeof cause);
    fprintf(out, "\n%s\n", *cause ? cause : "That play wins, but it is not a shortest one.");
    if (memchr(verdict->play, '?', (size_t)shown))
        fputs("A ? is a byte that it did not write. A play must end with a NUL.\n", out);
}

// Walks down a best play. The nearer to the win the solver is still wrong, the less there is to
// follow by hand.
static void print_last_wrong_position(FILE *out, const struct verdict *verdict, const char *play) {
    struct solver *solver = verdict->question.solver;
    const struct puzzle *puzzle = solver->puzzle;
    int moves = (int)strlen(play);
    int positions[moves + 1];
    follow_play(verdict->question.board, play, positions);
    LOCAL_BOARD(later, puzzle->rules);
    for (int made = moves - 1; made >= 0; made--) {
        board_copy(later, verdict->question.board);
        puzzle->start_at(later, positions[made]);
        int got = ask_plainly(solver, later, NO_LIMIT);
        if (got == moves - made || (got == NO_WIN && moves - made > solver->may_give_up_past))
            continue;
        fprintf(out, "The last position on that play that %s gets wrong is ", solver->name);
        if (made == 0)
            fputs("the start", out);
        else
            fprintf(out, "after %s %d", puzzle->move_name, made);
        fprintf(out, ".\nThere it says %d, and the fewest are %d.\nSo look at %sits %s %s, %c.\n",
                got, moves - made, made == 0 && got == NO_WIN ? "any cap on its depth, or at " : "",
                made == 0 ? "first" : "next", puzzle->move_name, play[made]);
        if (made > 0)
            print_board(out, later);
        return;
    }
}

static void print_best_play(FILE *out, const struct verdict *verdict) {
    const struct question *question = &verdict->question;
    const struct puzzle *puzzle = question->solver->puzzle;
    LOCAL_ARRAY(char, play, play_size(puzzle->rules));
    // The play may be from the very solver that has failed.
    int answer = puzzle->best_play(question->board, play);
    if (!*play || answer != fewest_moves(question->board) ||
        !play_wins_in(question->board, play, answer))
        return;
    fputs("A best play:\n", out);
    puzzle->list_moves(out, question->board, play);
    bool is_wrong_count = verdict->failure == TOO_FEW || verdict->failure == TOO_MANY;
    for (const struct problem *problem = puzzle->problems; problem->name; problem++)
        if (verdict->got == NO_WIN && question->answer > problem->limit &&
            question->limit == NO_LIMIT && question->call_kind != BATCH &&
            problem->form == PRINT_COUNT && question->solver->kind == EXTERNAL_SOLVER)
            fprintf(out, "If it is meant to stop at %d %ss, name the problem %s.\n", problem->limit,
                    puzzle->move_name, problem->name);
    if (puzzle->start_at && is_wrong_count && question->limit == NO_LIMIT &&
        question->call_kind != BATCH && question->group != NEIGHBOURS && !verdict->period)
        print_last_wrong_position(out, verdict, play);
}

void explain_verdict(FILE *out, struct checker *checker, const ts_board *board,
                     const struct verdict *verdict) {
    const struct question *question = &verdict->question;
    const char *name = question->solver->name;
    bool is_on_relative = board_hash(question->board) != board_hash(board);
    show_board(out, board);
    if (is_on_relative) {
        fputs(question->group == EQUIVALENTS
                  ? "On this equivalent board, which must have the same answer:\n"
                  : "On this board, which the check asks beside it:\n",
              out);
        show_board(out, question->board);
    }
    print_answers(out, checker, verdict);

    if (verdict->batch_size)
        fprintf(out, "That board is at index %d in a batch of %d.\n", verdict->place_in_batch,
                verdict->batch_size);
    if (verdict->period > 1 && !is_on_relative)
        fprintf(out, "It was right on this board %d calls earlier. Look for a stamp that wraps.\n",
                verdict->period);
    else if (verdict->period)
        fputs("That is after many calls. Look for a stamp or a counter that wraps.\n", out);
    else if (question->group == EQUIVALENTS || question->group == NEIGHBOURS)
        fputs("If it is right on that board alone, it keeps something between calls.\n", out);
    if (verdict->failure == EQUIVALENT_DIFFERS)
        fprintf(out, "But the answer on the first board is %d.\n", question->answer);
    if (verdict->failure == WRONG_STATUS)
        fprintf(out, "The status that %s gives does not fit that number.\n", name);
    if (verdict->failure == CHANGED_BOARD) {
        fprintf(out, "But %s wrote to the board, which is const, and left it changed.\n", name);
        return;
    }
    print_best_play(out, verdict);
    print_own_play(out, verdict);
}

void verdict_signature(const struct verdict *verdict, char signature[SIGNATURE_SIZE]) {
    static const char *const names[] = {
        [TOO_FEW] = "too-few",
        [TOO_MANY] = "too-many",
        [WRONG_STATUS] = "wrong-status",
        [BAD_PLAY] = "bad-play",
        [CHANGED_BOARD] = "changed-board",
        [EQUIVALENT_DIFFERS] = "equivalent-differs",
    };
    if (verdict->failure == NO_FAILURE)
        snprintf(signature, SIGNATURE_SIZE, "agrees");
    else
        snprintf(signature, SIGNATURE_SIZE, "%s%s-%s", verdict->question.solver->name,
                 verdict->question.call_kind == BATCH ? "-batch" : "", names[verdict->failure]);
}
