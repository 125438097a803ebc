// What each solver was asked. Every report takes its counts from here. It is an object with a key
// PUZZLE/NAME for each solver: see docs/fuzzing.md.
#pragma once

#include "tool/build/selection.h"

enum asked_count { ASKED_BOARDS, ASKED_BY_REF, ASKED_QUESTIONS, ASKED_PERIOD, ASKED_COUNTS };

uint64_t count_of(const json_t *entry, enum asked_count which); // of one solver; 0 for NULL

// Adds an activity record's counts to it. The reach may be NULL.
void count_asked(json_t *asked, const struct selection *selection,
                 const struct asked_counts *all_counts, const struct reach *reach);
// Adds the counts of another. Unless no board can be in both, the larger count of boards stands for
// both, so that none is counted twice.
void merge_asked(json_t *asked, json_t *more, bool may_share_boards);
// Whether `ref` gave the answer of every board that the puzzle's solvers were asked about.
bool were_all_by_ref(json_t *asked, const struct puzzle *puzzle);
// The most that any of the puzzle's solvers has of one count.
uint64_t most_asked(json_t *asked, const struct puzzle *puzzle, enum asked_count which);
// Fails if a chosen solver was asked about no board.
void check_all_were_asked(json_t *asked, const struct choice *choice);
// The solver's name, if the key is of this puzzle. Otherwise NULL.
const char *name_in_key(const char *key, const struct puzzle *puzzle);

// The parts of asked_words.c.
// The puzzle's solvers that were asked about a board, such as "packed, portable".
const char *names_asked(json_t *asked, const struct puzzle *puzzle);
// The puzzle's counts, in sentences.
void print_asked(FILE *out, json_t *asked, const struct puzzle *puzzle);
// Says which kernels were emulated or left out, and which sources were built elsewhere.
void print_caveats(FILE *out, json_t *asked, const GPtrArray *skipped, json_t *sources);
