// The mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY, compiled once for each puzzle.
#include "fuzz/boards/input.h"
#include "fuzz/engine/counters.h"
#include "fuzz/puzzles/rules/load.h"

#define EXPORT __attribute__((visibility("default")))

// AFL++ would stay on one input for thousands of executions. Short turns reach new ones sooner.
enum { EXECUTIONS_A_TURN = 48 };

struct mutator {
    struct input input;
    struct random random;
    char text[];
};

EXPORT void *afl_custom_init(void *, unsigned seed) {
    const struct puzzle *puzzle = puzzle_of_process(ENV_PLAIN_RULES, PUZZLE_NAME);
    struct mutator *mutator = must_allocate(1, sizeof *mutator + puzzle->rules->text_size);
    mutator->input = input_open(puzzle);
    mutator->input.archive = counters_archive(map_counters(puzzle->rules), puzzle);
    mutator->random = random_seeded(seed);
    return mutator;
}

EXPORT unsigned afl_custom_fuzz_count(void *, const uint8_t *, size_t) {
    return EXECUTIONS_A_TURN;
}

EXPORT size_t afl_custom_fuzz(void *state, const uint8_t *bytes, size_t size, uint8_t **out,
                              const uint8_t *, size_t, size_t room) {
    struct mutator *mutator = state;
    *out = (uint8_t *)mutator->text;
    size = mutate_input(&mutator->input, &mutator->random, bytes, size, mutator->text);
    return size < room ? size : room;
}

EXPORT void afl_custom_deinit(void *state) {
    input_close(&((struct mutator *)state)->input);
    free(state);
}
