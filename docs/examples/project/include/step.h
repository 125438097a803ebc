#pragma once

#include <twinsolve_solver.h>

enum { FACES = 6, MOST_SQUARES = 400 };

// Adds to the queue each square that is first reached by a roll from this one. Returns its new end.
int step(const ts_snakes *board, int square, int *rolls, int *queue, int tail);
