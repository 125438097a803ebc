// The textbook searches over the user's rules, with a hash table of the positions met: a BFS, and
// Dijkstra's algorithm if moves have costs. `ref` has its positions numbered by the same table.
#pragma once

#include "fuzz/puzzles/rules/module.h"

int rules_textbook(const ts_board *board);
// What the first of the shortest plays costs, with the moves tried from the one at `first` on,
// forward or backward. -1 if a short search meets no win.
int cost_of_shortest_play(const ts_board *board, int first, bool is_backward);

extern const struct ref rules_ref;
