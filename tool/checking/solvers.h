// The library's solvers and the check, opened for a job.
#pragma once

#include "fuzz/check.h"
#include "tool/base/memory.h"

// Both fail when TWINSOLVE_KERNEL names no kernel that this CPU runs.
ts_workspace *open_workspace(const char *solver, struct trouble *trouble);
bool open_checker(struct checker *checker, const struct puzzle *puzzle, const struct mutant *mutant,
                  struct trouble *trouble);

// Adds those that this CPU cannot run, as PUZZLE/KERNEL, unless they are listed.
void list_skipped_kernels(const struct checker *checker, struct strings *skipped);

// The board and its verdict in words, to be freed.
char *describe_verdict(struct checker *checker, const ts_board *board,
                       const struct verdict *verdict);
