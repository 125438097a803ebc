// The judge's verdict, for a person.
#pragma once

#include "tool/judge/judge.h"

void print_pass(const struct judging *judging);
// Also saves the board, if it is one to keep.
void print_counterexample(const struct judging *judging, const struct counterexample *example);
