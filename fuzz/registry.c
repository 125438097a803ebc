#include "fuzz/puzzle.h"

#include <string.h>

extern const struct puzzle snakes_puzzle, marbles_puzzle;

const struct puzzle *const puzzles[] = {&snakes_puzzle, &marbles_puzzle, NULL};

const struct puzzle *puzzle_named(const char *name) {
    const struct puzzle *const *puzzle = puzzles;
    while (*puzzle && strcmp((*puzzle)->name, name) != 0)
        puzzle++;
    return *puzzle;
}

const struct problem *problem_named(const char *name_or_number, const struct puzzle **puzzle) {
    for (const struct puzzle *const *each = puzzles; *each; each++)
        for (const struct problem *problem = (*each)->problems; problem->name; problem++)
            if (!strcmp(problem->name, name_or_number) ||
                (problem->number && !strcmp(problem->number, name_or_number))) {
                *puzzle = *each;
                return problem;
            }
    return NULL;
}

const struct mutant *mutant_named(const struct puzzle *puzzle, const char *name) {
    for (const struct mutant *mutant = puzzle->mutants; mutant->name; mutant++)
        if (strcmp(mutant->name, name) == 0)
            return mutant;
    return NULL;
}

int puzzle_index(const struct puzzle *puzzle) {
    int index = 0;
    while (puzzles[index] && puzzles[index] != puzzle)
        index++;
    return index;
}

uint64_t board_hash(const struct puzzle *puzzle, const ts_board *board) {
    uint8_t bytes[BOARD_BYTES_MAX];
    size_t size = puzzle->encode(board, bytes);
    return hash_bytes(bytes, size);
}
