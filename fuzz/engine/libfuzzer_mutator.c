// The mutator, as libFuzzer calls it. Compiled once for each puzzle.
#include "fuzz/boards/input.h"
#include "fuzz/engine/counters.h"
#include "fuzz/puzzles/rules/load.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static struct input input;
    if (!input.puzzle) {
        input = input_open(puzzle_of_process(ENV_RULES, PUZZLE_NAME));
        input.archive = counters_archive(map_counters(input.puzzle->rules), input.puzzle);
    }
    struct random random = random_seeded(seed);
    LOCAL_ARRAY(char, text, input.puzzle->rules->text_size);
    size = mutate_input(&input, &random, data, size, text);
    size = size < room ? size : room;
    memcpy(data, text, size);
    return size;
}
