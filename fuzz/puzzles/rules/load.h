// A user's file of rules (see api/twinsolve_puzzle.h), which the tool has built as a
// module. The adapter in this folder makes a `struct puzzle` of it.
#pragma once

#include "fuzz/boards/puzzle.h"

enum { BOARD_BYTES_MAX = 16 << 20, POSITION_BYTES_MAX = 1 << 10 };

// The module that a driver or a harness loads, and the plain build of it for afl-fuzz's mutator.
#define ENV_RULES "TWINSOLVE_RULES"
#define ENV_PLAIN_RULES "TWINSOLVE_PLAIN_RULES"
// If set, the `fast` that is under test is that of this other build, and the rest is not slowed.
#define ENV_TESTED_RULES "TWINSOLVE_TESTED_RULES"
// If set, a driver only tries the rules.
#define ENV_TRY_RULES "TWINSOLVE_TRY_RULES"
// A process that meets a fault in the rules describes it in a file, and ends. The file's name is
// the plain module's with this added. Its text follows the name of the rules' file in a message.
#define FAULT_SUFFIX ".fault"
// Likewise, the file that lists the members of struct ts_position, a line each: its first bit, its
// bits, a letter (i for signed, u for unsigned, t for text) and its name.
#define MEMBERS_SUFFIX ".members"
// Likewise, the samples: legal boards as they lie in memory, one after the other.
#define SAMPLES_SUFFIX ".samples"
// Likewise, for a struct that has padding: as many bytes as it has, with a 0 for each bit of that.
// C leaves those bits to chance, so they are cleared before two structs are compared.
#define POSITION_MASK_SUFFIX ".position-mask"
#define BOARD_MASK_SUFFIX ".board-mask"
// The search that fast/derived/ adds to the module.
#define DERIVED_SEARCH "ts_derived_search_"

// A process loads at most one.
// `file` is how the user named it. `on_fault`, if not NULL, gets the text in place of that file.
const struct puzzle *load_rules_module(const char *module, const char *name, const char *file,
                                       void (*on_fault)(const char *text));

// The puzzle whose module this variable names, if it is set. Otherwise the one of this name, if
// any. So any fuzz target serves a file of rules.
const struct puzzle *puzzle_of_process(const char *variable, const char *name);

// Whether a solver's module, if it has the puzzle's struct, agrees with the rules on its size.
bool fits_the_rules(void *module, const char **cause);

void load_samples(void); // again, once they have been written

// Makes boards, prints, reads and solves them. Returns only if no fault shows.
void try_loaded_rules(const struct puzzle *puzzle);
