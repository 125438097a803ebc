// The planted bugs that have printed the same number as a program on every board so far.
#pragma once

#include "tool/judge/board_order.h"
#include "tool/judge/runner.h"

struct suspects {
    uint32_t bugs;   // bit m is the puzzle's planted bug m
    size_t boards;   // compared
    size_t failures; // among them
};

struct suspects all_suspects(const struct court *court);
void compare_suspects(struct suspects *suspects, const struct court *court,
                      const struct trial *trial);

// Runs the program on corpus boards that tell the suspects apart, and on more that could clear the
// last one. Returns that one, or NULL if there is not just one, or if time ran out first.
const struct mutant *name_suspect(struct suspects *suspects, const struct court *court,
                                  const struct collection *corpus, double deadline);
