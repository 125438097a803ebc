// The end of a puzzle's turn. An engine runs clang's build and asks a share of the questions, so
// the boards that it kept now get every question in the build that ships, and on the emulated
// kernels.
#pragma once

#include "tool/fuzz/findings.h"
#include "tool/fuzz/pool.h"

// What it finds is filed under this run.
void check_kept_boards(struct filer *filer, const struct subject *subject, const struct pool *pool,
                       struct run *run);
