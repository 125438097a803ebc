#include "tool/checking/solvers.h"

#include "fuzz/explain.h"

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

void list_skipped_kernels(const struct checker *checker, struct strings *skipped) {
    struct strings own = {0};
    for (int k = 0; k < checker->kernel_count; k++)
        if (checker->kernels[k].lacks)
            strings_add(&own, "%s/%s", checker->puzzle->name, checker->kernels[k].name);
    strings_merge(skipped, &own);
    strings_free(&own);
}

char *describe_verdict(struct checker *checker, const ts_board *board,
                       const struct verdict *verdict) {
    struct draft draft;
    print_board(draft_open(&draft), board);
    explain_verdict(draft.out, checker, board, verdict);
    return draft_close(&draft);
}
