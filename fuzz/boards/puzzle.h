// A puzzle, as the check and the commands know it.
#pragma once

#include "api/solvers.h"
#include "fuzz/boards/allocate.h"
#include "fuzz/boards/features.h"
#include "fuzz/boards/random.h"
#include "fuzz/boards/reach.h"
#include "puzzles/picture.h"
#include "ref/rules.h"

enum output_form { PRINT_COUNT, PRINT_POSSIBLE, PRINT_COUNT_AND_PLAY };

// A puzzle plus a question.
struct problem {
    const char *name;
    const char *number; // on the judge that it came from, or NULL
    int limit;
    enum output_form form;
    double seconds; // the judge's time limit
    // If people write a function for it and not a program, its name.
    // tool/build/adapters/PUZZLE/ makes a solver of it.
    const char *function;
    void (*print)(FILE *out, const ts_board *board, int moves); // in place of `form`, or NULL
    int megabytes; // the judge's limit, or 0 for the usual
    // If an input holds several boards: the most, the line that ends it in place of a count at its
    // start, and what is printed before each answer. See TS_PUZZLE().
    int cases;
    const char *end, *label;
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
    void (*generate)(struct random *random, ts_board *board); // or NULL for the climbs' best
    // Boards are kept when their answer is in this range. `climb` edits them until it is.
    int least, most;
    bool climb;
    bool is_large; // it is the puzzle's large boards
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

struct blocks; // the memory of boards as an external solver is given them

// How such a solver is called.
struct external_interface {
    const char *header, *board_type;
    const char *functions[3]; // for a count, a play and a batch; only the first is needed
    size_t board_size;
    // Fills in the public struct. Whatever that points to comes from export_block().
    void (*export_board)(const ts_board *board, void *exported, struct blocks *blocks);

    // Only if the struct has to be worked out from the board. This does so in one of many places,
    // and returns the struct. Until that place is used again, no solver of this board repeats the
    // work.
    const void *(*lay_out)(ts_board *board, size_t place);
    // Only if it is also too large to copy for each call. The struct is lent until the next board,
    // and the second says whether it is still as it was.
    const void *(*lend)(const ts_board *board);
    bool (*is_as_lent)(const ts_board *board);
};

// A copy that is sized exactly, so that a sanitizer guards its ends.
void *export_block(struct blocks *blocks, const void *bytes, size_t size);

enum { LARGE_BOARDS_MAX = 15 };

enum { NO_BUDGET = INT_MAX, OVER_BUDGET = GAVE_UP - 1 };

// What a search of a board has met: see budget.h.
struct survey {
    int answer; // or OVER_BUDGET
    int positions, levels, widest;
    int work; // about the moves that it tried
};

enum candidate { CANDIDATE_MADE, CANDIDATE_SKIPPED, CANDIDATES_END };

// A puzzle of the tree defines this as NAME_puzzle. The registry fills in the first eleven members.
// Lists end with a NULL name. A member that is marked as optional may be left out.
struct puzzle {
    const char *name;
    const struct rules *rules;
    const struct ref *ref;
    const struct solvers *library;
    int place;          // in puzzles_beside()
    const char *target; // the name that its fuzz targets are built under
    // See answer.h and play.h for these.
    int (*fewest_moves)(const ts_board *board);
    int (*quick_answer)(const ts_board *board);
    int (*best_play)(const ts_board *board, char *play);
    void (*explain_play)(const ts_board *board, const char *play, int answer, char *cause,
                         size_t room);
    void (*list_moves)(FILE *out, const ts_board *board, const char *play);

    // How a user's puzzle differs. The tree's own leave these four out.
    // Its file of rules, as the user named it. Such a puzzle has samples, and no shipped corpus.
    const char *file;
    // If boards differ widely in cost: see budget.h. A search is not made again soon after.
    struct survey (*survey)(const ts_board *board, int budget);
    // `textbook` then has the last word, and `fast` stands in for it where many answers are needed.
    bool ref_may_give_up;
    // Its kernel takes no limit and no batch, serves one thread, and keeps nothing between calls.
    bool has_simple_kernel;

    const char *move_name;
    const char *answer_name; // optional, if that is not the fewest moves: such as "Least cost"
    char mark; // optional: a character that tells its text, even when broken, from the others'
    const struct problem *problems;
    const struct picture *picture;
    void (*describe_size)(FILE *out, const ts_board *board); // such as "5x6"

    void (*measure)(const ts_board *board, struct reach *reach); // notes each of its sizes

    void (*decode)(const uint8_t *bytes, size_t size, ts_board *board); // any bytes: a valid board
    void (*uniform)(struct random *random, ts_board *board);            // a random legal board
    // A board of an extreme shape, and optionally a small one. Each is legal, unless it takes a
    // survey to tell.
    void (*make_extreme)(struct random *random, ts_board *board);
    void (*small)(struct random *random, ts_board *board);
    // Optional: the user's samples, from 0 on. False past the last.
    bool (*sample)(int index, ts_board *board);
    // Optional: a few legal boards that are as large as can be, to be freed. Returns how many.
    int (*large)(ts_board *boards[LARGE_BOARDS_MAX]);
    // It keeps a board valid. Its shape is its size, or its numbers of jumps.
    void (*edit)(struct random *random, ts_board *board, bool keep_shape);

    void (*features)(const ts_board *board, struct features *features);
    const struct feature_family *families; // the first is the answer
    // Only with `survey`. The first tells it of another process's search.
    void (*remember)(const ts_board *board, struct survey survey);
    int64_t (*work_of_making)(void); // all boards so far, in the same units
    int move_count;

    // Boards one step simpler, and optionally boards that must have the same answer, from 0 on.
    enum candidate (*simpler)(const ts_board *board, int index, ts_board *simpler);
    enum candidate (*equivalent)(const ts_board *board, int index, ts_board *equivalent);
    void (*start_at)(ts_board *board, int position); // optional: moves the pieces there

    const struct planted_bug *planted_bugs;
    int (*solve_with_mistake)(const ts_board *board, int limit, int mistake, char *play);

    int (*textbook)(const ts_board *board);  // a plain BFS, and what the benchmark compares with
    uint64_t (*hash)(const ts_board *board); // the same for two boards if their text is
    size_t (*text_length)(const ts_board *board); // optional, and quicker than printing the board

    const struct workload *workloads;
    int literal_moves; // optional: the longest answer for which the literal search is timed

    const struct numbering *numbering; // optional: for sweeps
    const struct external_interface *external;
};

// The built-in puzzles, in the order of puzzles/registry.h, and then NULL.
extern const struct puzzle *const puzzles[PUZZLE_COUNT + 1];

// A process may also have one puzzle of a user's. It is in no registry, so it may have the name of
// a built-in one. This lets puzzle_of() find it.
void set_users_puzzle(const struct puzzle *puzzle);
// The puzzles that may share a command, a corpus or a campaign with this one, and then NULL. A
// user's is alone. For any other, and for NULL, they are the built-in ones.
const struct puzzle *const *puzzles_beside(const struct puzzle *puzzle);

#define FOR_EACH_PUZZLE(item, list)                                                                \
    for (const struct puzzle *const *item##_at = (list), *(item) = *item##_at; (item);             \
         (item) = *++item##_at)

// Each returns NULL for an unknown name. The first two know only the built-in puzzles.
const struct puzzle *puzzle_named(const char *name);
const struct problem *problem_named(const char *name_or_number, const struct puzzle **puzzle);
const struct planted_bug *planted_bug_named(const struct puzzle *puzzle, const char *name);

const struct puzzle *puzzle_of(const ts_board *board);
int problem_count(const struct puzzle *puzzle);
int planted_bug_count(const struct puzzle *puzzle);

// One edit, and then another one time in `odds`, and so on.
void edit_repeatedly(struct random *random, ts_board *board, bool keep_shape, int odds);

void note_in_reach(struct reach *reach, const ts_board *board, int answer);
size_t text_length(const ts_board *board);
uint64_t board_hash(const ts_board *board);
void print_board(FILE *out, const ts_board *board);
void show_board(FILE *out, const ts_board *board); // for a person: of a large one, only a corner
