// The mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY, compiled once for each puzzle.
#include "fuzz/mutate.h"

#include <stdlib.h>

#define EXPORT __attribute__((visibility("default")))

// AFL++ would stay on one input for thousands of executions. Short turns reach new ones sooner.
enum { EXECUTIONS_A_TURN = 48 };

struct mutator {
    const struct puzzle *puzzle;
    struct random random;
    uint8_t bytes[BOARD_BYTES_MAX];
};

EXPORT void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    struct mutator *mutator = malloc(sizeof *mutator);
    if (mutator)
        *mutator =
            (struct mutator){.puzzle = puzzle_named(PUZZLE_NAME), .random = random_seeded(seed)};
    return mutator;
}

EXPORT unsigned afl_custom_fuzz_count(void *state, const uint8_t *bytes, size_t size) {
    (void)state;
    (void)bytes;
    (void)size;
    return EXECUTIONS_A_TURN;
}

EXPORT size_t afl_custom_fuzz(void *state, const uint8_t *bytes, size_t size, uint8_t **out,
                              const uint8_t *other, size_t other_size, size_t room) {
    struct mutator *mutator = state;
    *out = mutator->bytes;
    size = mutate_bytes(mutator->puzzle, &mutator->random, bytes, size, other, other_size, *out);
    return size < room ? size : room;
}

EXPORT void afl_custom_deinit(void *state) {
    free(state);
}
