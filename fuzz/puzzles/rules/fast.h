// Calls the search that fast/derived/ has added to the rules' module.
#pragma once

#include "fuzz/puzzles/rules/module.h"

int rules_fast(const ts_board *board, char *play);
int rules_tested_fast(const ts_board *board, char *play); // in the build that is under test

// From memory, if the board has been searched lately. See struct puzzle.
struct survey rules_survey(const ts_board *board, int budget);
bool rules_is_legal(const ts_board *board);
void rules_remember(const ts_board *board, struct survey survey);
