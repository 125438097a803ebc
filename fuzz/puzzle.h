// A puzzle, as the check and the commands know it.
#pragma once

#include "api/solvers.h"
#include "fuzz/features.h"
#include "fuzz/random.h"
#include "puzzles/picture.h"

enum output_form { PRINT_COUNT, PRINT_POSSIBLE, PRINT_COUNT_AND_PLAY };

// A puzzle plus a question.
struct problem {
    const char *name;
    const char *number; // on the judge that it came from, or NULL
    int limit;
    enum output_form form;
    double seconds; // the judge's time limit
    // If people write a function for it and not a program, its name. tool/judge/callers/PUZZLE/
    // calls it.
    const char *function;
};

// A plain solver with one mistake.
struct planted_bug {
    const char *name;
    const char *description;
    int mistake;
    unsigned harmless_in; // bit i: it never changes the output of the puzzle's problem i
};

// A family of boards for the benchmark.
struct workload {
    const char *name;
    void (*generate)(struct random *random, ts_board *board);
    // Boards are kept when their answer is in this range. `climb` edits them until it is.
    int least, most;
    bool climb;
};

// How `sweep` numbers every board of a size. A size is two numbers.
struct numbering {
    // One option written AxB, or two options of one number each.
    const char *options[2];
    const char *help[2];
    // Sets the closed form's count. Returns NULL, or why this size cannot be swept.
    const char *(*count)(const int size[2], uint64_t *count);
    void (*board_at)(const int size[2], uint64_t index, ts_board *board);
};

// How a solver written against twinsolve_solver.h is given a board.
struct outside_interface {
    const char *fewest, *play; // the names of its functions
    const char *board_type;
    // The public struct, each of whose arrays is sized exactly, so that a sanitizer guards its
    // ends.
    void *(*export_board)(const ts_board *board);
    void (*free_board)(void *exported);
};

enum candidate { CANDIDATE_MADE, CANDIDATE_SKIPPED, CANDIDATES_END };

// A puzzle defines this as NAME_puzzle, and needs to set only `uniform`. The registry fills in the
// first four members, and gives the others the defaults in brackets. Lists end with a NULL name.
struct puzzle {
    const char *name;
    const struct rules *rules;
    const struct ref *ref;
    const struct solvers *library;

    void (*uniform)(struct random *random, ts_board *board); // a random legal board

    const char *move_name; // ["move"]
    char mark; // a character that tells its text, even when broken, from the other puzzles' [none]
    const struct problem *problems; // [one of the puzzle's name, which asks for the fewest moves]
    const struct picture *picture;  // [the board's text and the play; no SVG]

    // Any bytes give a valid board. [They seed `uniform`.]
    void (*decode)(const uint8_t *bytes, size_t size, ts_board *board);
    void (*sketch)(struct random *random,
                   ts_board *board); // a legal board of an extreme shape [uniform]
    // Both keep a board valid. Its shape is its size, or its numbers of jumps. [A new board.]
    void (*edit)(struct random *random, ts_board *board, bool keep_shape);
    void (*cross)(struct random *random, ts_board *board, const ts_board *other);

    void (*features)(const ts_board *board, struct features *features); // [just the answer]
    const struct feature_family *families;                              // the first is the answer
    const char *const *measure_names;
    int long_answer; // the longest that a short climb usually reaches [10]

    // Boards that must have the same answer, and boards one step simpler, counted from 0. [None.]
    enum candidate (*equivalent)(const ts_board *board, int index, ts_board *equivalent);
    enum candidate (*simpler)(const ts_board *board, int index, ts_board *simpler);
    void (*start_at)(ts_board *board,
                     int position); // moves the pieces there [NULL: they cannot be]

    const struct planted_bug *planted_bugs; // [none]
    int (*solve_with_mistake)(const ts_board *board, int limit, int mistake, char *play);

    int (*textbook)(const ts_board *board); // the benchmark's yardstick [NULL: ref is]
    const struct workload *workloads;       // [uniform boards]
    int literal_moves; // the longest answer for which the literal search is timed [0: it is not]

    const struct numbering *numbering;       // [NULL: it cannot be swept]
    const struct outside_interface *outside; // [NULL: it takes no solver from outside]
};

// In the order of puzzles/registry.h, and then NULL.
extern const struct puzzle *const puzzles[PUZZLE_COUNT + 1];

// Each returns NULL for an unknown name.
const struct puzzle *puzzle_named(const char *name);
const struct problem *problem_named(const char *name_or_number, const struct puzzle **puzzle);
const struct planted_bug *planted_bug_named(const struct puzzle *puzzle, const char *name);

const struct puzzle *puzzle_of(const ts_board *board);
int puzzle_index(const struct puzzle *puzzle);
int problem_count(const struct puzzle *puzzle);
int planted_bug_count(const struct puzzle *puzzle);

uint64_t board_hash(const ts_board *board);
void print_board(FILE *out, const ts_board *board);
