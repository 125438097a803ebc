// The puzzles of puzzles/registry.h, made whole.
#include "fuzz/boards/answer.h"
#include "fuzz/boards/play.h"

#define DECLARE(name) extern const struct puzzle name##_puzzle;
#define AS_GIVEN(name) &name##_puzzle,
#define AS_WHOLE(name) &whole[PLACE_OF_##name],

EACH_PUZZLE(DECLARE)

// Written once, before main().
static struct puzzle whole[PUZZLE_COUNT];

const struct puzzle *const puzzles[PUZZLE_COUNT + 1] = {EACH_PUZZLE(AS_WHOLE) NULL};

__attribute__((constructor)) static void make_puzzles_whole(void) {
    static const struct puzzle *const given[] = {EACH_PUZZLE(AS_GIVEN)};
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        struct puzzle *puzzle = memcpy(&whole[i], given[i], sizeof *puzzle);
        puzzle->place = i;
        puzzle->library = &library_solvers[i];
        puzzle->rules = puzzle->library->rules;
        puzzle->ref = puzzle->library->ref;
        puzzle->name = puzzle->target = puzzle->rules->name;
        puzzle->fewest_moves = usual_fewest_moves;
        puzzle->quick_answer = puzzle->textbook;
        puzzle->best_play = usual_best_play;
        puzzle->explain_play = usual_explain_play;
        puzzle->list_moves = usual_list_moves;
    }
}
