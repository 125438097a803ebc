// The descriptor of a puzzle: all that the check, the jobs and the commands know about it.
#pragma once

#include "fuzz/features.h"
#include "fuzz/random.h"
#include "puzzles/picture.h"
#include "ref/ref.h"

enum { BOARD_BYTES_MAX = 64, PROBLEMS_MAX = 4, MUTANTS_MAX = 32, SIZE_OPTIONS_MAX = 2 };

enum output_form { PRINT_COUNT, PRINT_POSSIBLE, PRINT_COUNT_AND_PLAY };

// A puzzle plus a question.
struct problem {
    const char *name;
    const char *number; // on Baekjoon Online Judge, or NULL
    int limit;
    enum output_form form;
    double seconds; // the judge's time limit
};

// A planted bug: a plain solver with one mistake.
struct mutant {
    const char *name;
    const char *description;
    int mistake;
    unsigned harmless_in; // bit i: it never changes the output of the puzzle's problem i
};

// A family of boards for the benchmark.
struct workload {
    const char *name;
    void (*draw)(struct random *random, ts_board *board);
    // Boards are kept when their answer is in this range. `climb` edits them until it is.
    int least, most;
    bool climb;
};

// How `sweep` numbers every board of a size. A size is two numbers.
struct numbering {
    // One option written AxB, or two options of one number each.
    const char *options[SIZE_OPTIONS_MAX];
    const char *help[SIZE_OPTIONS_MAX];
    // Sets the closed form's count. Returns NULL, or why this size cannot be swept.
    const char *(*count)(const int size[2], uint64_t *count);
    void (*board_at)(const int size[2], uint64_t index, ts_board *board);
};

enum candidate { CANDIDATE_MADE, CANDIDATE_SKIPPED, CANDIDATES_END };

struct puzzle {
    const char *name;
    const char *move_name; // "roll", "tilt"
    char mark; // if not 0, a character that tells its text, even when broken, from the others'
    const struct rules *rules;
    const struct ref *ref;
    const struct picture *picture;
    const struct problem *problems; // this list and the others end with a NULL name

    // Any bytes give a valid board, and every valid board has bytes.
    void (*decode)(const uint8_t *bytes, size_t size, ts_board *board);
    size_t (*encode)(const ts_board *board, uint8_t bytes[BOARD_BYTES_MAX]);

    // Both give legal boards. A sketch favours extreme shapes.
    void (*uniform)(struct random *random, ts_board *board);
    void (*sketch)(struct random *random, ts_board *board);
    // Both keep a board valid. Its shape is its size, or its numbers of jumps.
    void (*edit)(struct random *random, ts_board *board, bool keep_shape);
    void (*cross)(struct random *random, ts_board *board, const ts_board *other);

    void (*survey)(const ts_board *board, struct survey *survey);
    const struct feature_family *families;
    const char *const *measure_names;
    int long_answer; // the longest that a short climb usually reaches

    // Boards that must have the same answer, and boards one step simpler, each counted from 0.
    enum candidate (*twin)(const ts_board *board, int index, ts_board *twin);
    enum candidate (*simpler)(const ts_board *board, int index, ts_board *simpler);

    int (*textbook)(const ts_board *board);
    const struct mutant *mutants;
    int (*solve_with_mistake)(const ts_board *board, int limit, int mistake, char *play);

    const struct workload *workloads;
    int literal_moves; // the longest answer for which the literal search is quick enough to time
    const struct numbering *numbering;
};

// The registry. It ends with NULL.
extern const struct puzzle *const puzzles[];

// Each returns NULL for an unknown name.
const struct puzzle *puzzle_named(const char *name);
const struct problem *problem_named(const char *name_or_number, const struct puzzle **puzzle);
const struct mutant *mutant_named(const struct puzzle *puzzle, const char *name);

int puzzle_index(const struct puzzle *puzzle);

uint64_t board_hash(const struct puzzle *puzzle, const ts_board *board);
