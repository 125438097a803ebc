// A verdict in words.
#pragma once

#include "fuzz/check.h"

// The board, each solver's answer on it, and what is wrong with one of them.
void explain_verdict(FILE *out, const struct checker *checker, const ts_board *board,
                     const struct verdict *verdict);

// Failures with one signature, such as "avx2-batch-too-few", are of the same kind.
enum { SIGNATURE_SIZE = SOLVER_NAME_SIZE + 32 };
void verdict_signature(const struct verdict *verdict, char signature[SIGNATURE_SIZE]);
