#include "suite/solvers.h"

#include "fuzz/explain.h"
#include "suite/base/memory.h"

ts_workspace *open_workspace(const char *solver, struct trouble *trouble) {
    char error[160];
    ts_workspace *workspace = ts_workspace_new(solver, error, sizeof error);
    if (!workspace)
        bad_input(trouble, "%s", error);
    return workspace;
}

bool open_checker(struct checker *checker, const struct puzzle *puzzle, const struct mutant *mutant,
                  struct trouble *trouble) {
    char error[160];
    return checker_open(checker, puzzle, mutant, error, sizeof error) ||
           bad_input(trouble, "%s", error);
}

char *describe_verdict(struct checker *checker, const ts_board *board,
                       const struct verdict *verdict) {
    struct draft draft;
    print_board(draft_open(&draft), board);
    explain_verdict(draft.out, checker, board, verdict);
    return draft_close(&draft);
}
