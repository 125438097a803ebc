#include "fuzz/explain.h"

#include "fuzz/answer.h"

#include <string.h>

void print_board(FILE *out, const ts_board *board) {
    char text[BOARD_TEXT_MAX];
    fwrite(text, 1, board->rules->print(board, text), out);
}

static void print_answer(FILE *out, const char *solver, const char *suffix, int moves) {
    int width = fprintf(out, "  %s%s", solver, suffix);
    fprintf(out, "%*s%d\n", width < 30 ? 32 - width : 2, "", moves);
}

void explain_verdict(FILE *out, struct checker *checker, const ts_board *board,
                     const struct verdict *verdict) {
    const struct puzzle *puzzle = checker->puzzle;
    const ts_board *asked = &verdict->board;
    if (board_hash(puzzle, asked) != board_hash(puzzle, board)) {
        fprintf(out, verdict->in_batch ? "In its batch, on this board:\n"
                                       : "On this twin, which must have the same answer:\n");
        print_board(out, asked);
    }
    if (verdict->limit == UNLIMITED)
        fprintf(out, "Fewest %ss, with no limit:\n", puzzle->move_name);
    else
        fprintf(out, "Fewest %ss, with a limit of %d:\n", puzzle->move_name, verdict->limit);
    print_answer(out, "ref", "", within(ref_answer(puzzle, asked), verdict->limit));
    if (checker->mutant || verdict->in_batch || verdict->failure == TWIN_DIFFERS ||
        strcmp(verdict->solver, "literal") == 0)
        print_answer(out, verdict->solver, verdict->in_batch ? " batch" : "", verdict->got);
    for (int i = 0; !checker->mutant && i < checker->kernel_count; i++) {
        const struct contender *kernel = &checker->kernels[i];
        int limit = verdict->limit == UNLIMITED ? TS_NO_LIMIT : verdict->limit;
        if (kernel->workspace)
            print_answer(out, kernel->name, "",
                         kernel->name == verdict->solver && !verdict->in_batch
                             ? verdict->got
                             : ts_solve(kernel->workspace, asked, limit, NULL).moves);
    }
    if (verdict->failure == WRONG_STATUS)
        fprintf(out, "The status that %s gives does not fit that number.\n", verdict->solver);
    if (verdict->failure == BAD_PLAY) {
        fprintf(out, "The play that %s gives, \"", verdict->solver);
        for (const char *move = verdict->play; *move; move++)
            fputc(*move >= ' ' && *move <= '~' ? *move : '?', out);
        fprintf(out, "\", does not win in exactly that many.\n");
    }
}
