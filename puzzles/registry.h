// The registry: one line for each puzzle. The library, the check and the build all read it.
//
// A puzzle NAME defines NAME_rules in puzzles/, NAME_ref in ref/, NAME_kernels in fast/ and
// NAME_puzzle in fuzz/. docs/architecture.md has the recipe.
#pragma once

// clang-format off
#define EACH_PUZZLE(PUZZLE) \
    PUZZLE(snakes) \
    PUZZLE(marbles) \
    PUZZLE(zigzag)
// clang-format on

#define PLACE_IN_REGISTRY(name) PLACE_OF_##name,
enum { EACH_PUZZLE(PLACE_IN_REGISTRY) PUZZLE_COUNT };
