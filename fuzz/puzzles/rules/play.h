// Follows a play by the user's rules, to check it or to show it. See struct puzzle.
#pragma once

#include "fuzz/puzzles/rules/module.h"

void rules_explain_play(const ts_board *board, const char *play, int answer, char *cause,
                        size_t room);
void rules_list_moves(FILE *out, const ts_board *board, const char *play);
