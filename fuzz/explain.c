#include "fuzz/explain.h"

#include "fuzz/answer.h"

static void print_answer(FILE *out, const char *solver, const char *suffix, int moves) {
    int width = fprintf(out, "  %s%s", solver, suffix);
    fprintf(out, "%*s%d\n", larger(32 - width, 2), "", moves);
}

// The other solvers are asked the same, since which of them agree says where the fault lies.
static void print_answers(FILE *out, const struct checker *checker, const struct verdict *verdict) {
    struct question question = verdict->question;
    const struct solver *failed = question.solver;
    print_answer(out, "ref", "", within(ref_answer(question.board), question.limit));
    print_answer(out, failed->name, question.in_batch ? " batch" : "", verdict->got);
    question.with_play = false;
    for (int i = 0; i < checker->solver_count; i++) {
        question.solver = &checker->solvers[i];
        if ((question.solver == failed && !question.in_batch) || !is_offered(&question) ||
            !solver_takes(question.solver, question.board))
            continue;
        solver_turn_to(question.solver, question.board);
        print_answer(out, question.solver->name, "",
                     solver_ask(question.solver, question.board, question.limit, NULL).moves);
    }
}

void explain_verdict(FILE *out, const struct checker *checker, const ts_board *board,
                     const struct verdict *verdict) {
    const struct question *question = &verdict->question;
    print_board(out, board);
    if (board_hash(question->board) != board_hash(board)) {
        fputs(question->board == checker->equivalent
                  ? "On this equivalent board, which must have the same answer:\n"
                  : "On this board, which the check asks beside it:\n",
              out);
        print_board(out, question->board);
    }
    fprintf(out, "Fewest %ss, with ", checker->puzzle->move_name);
    if (question->limit == NO_LIMIT)
        fputs("no limit", out);
    else
        fprintf(out, "a limit of %d", question->limit);
    fputs(question->with_play ? " and a play asked for:\n" : ":\n", out);
    print_answers(out, checker, verdict);

    const char *name = question->solver->name;
    if (verdict->calls_between > 0)
        fprintf(
            out,
            "It was right on this board before %d calls on another. Look for a stamp that wraps.\n",
            verdict->calls_between);
    else if (question->board == checker->equivalent)
        fputs("If it is right on that board alone, it keeps something from one call to the next.\n",
              out);
    if (verdict->failure == EQUIVALENT_DIFFERS)
        fprintf(out, "But the answer on the first board is %d.\n", question->answer);
    if (verdict->failure == WRONG_STATUS)
        fprintf(out, "The status that %s gives does not fit that number.\n", name);
    if (verdict->failure == BAD_PLAY) {
        fprintf(out, "The play that %s gives, \"", name);
        for (const char *move = verdict->play; *move && move - verdict->play < verdict->got + 8;
             move++)
            fputc(*move >= ' ' && *move <= '~' ? *move : '?', out);
        fputs("\", does not win in exactly that many and end there.\n", out);
        if (strchr(verdict->play, '?'))
            fputs("A ? is a byte that it did not write. A play must end with a NUL.\n", out);
    }
}

void verdict_signature(const struct verdict *verdict, char signature[SIGNATURE_SIZE]) {
    static const char *const names[] = {
        [TOO_FEW] = "too-few",
        [TOO_MANY] = "too-many",
        [WRONG_STATUS] = "wrong-status",
        [BAD_PLAY] = "bad-play",
        [EQUIVALENT_DIFFERS] = "equivalent-differs",
    };
    if (verdict->failure == NO_FAILURE)
        snprintf(signature, SIGNATURE_SIZE, "agrees");
    else
        snprintf(signature, SIGNATURE_SIZE, "%s%s-%s", verdict->question.solver->name,
                 verdict->question.in_batch ? "-batch" : "", names[verdict->failure]);
}
