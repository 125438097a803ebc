// A verdict in words.
#pragma once

#include "fuzz/check.h"

// Each solver's answer on `board`, and what is wrong with one of them.
void explain_verdict(FILE *out, struct checker *checker, const ts_board *board,
                     const struct verdict *verdict);

void print_board(FILE *out, const ts_board *board);
