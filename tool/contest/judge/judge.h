// Looks for a small board on which someone's program is wrong.
#pragma once

#include "fuzz/boards/generate.h"
#include "tool/boards/collection.h"
#include "tool/boards/reach.h"
#include "tool/contest/judge/runner.h"
#include "tool/runner/samples.h"

// The order in which a program meets boards: see board_order.c. All are legal, and none comes
// twice.
enum step { SAVED, TURNS, STRONG, LARGE, STEPS };

struct board_order {
    const struct problem *problem;
    struct collection *steps[STEPS]; // the last is NULL until its turn comes
    size_t taken[STEPS], given;
    struct generator generator;
    GHashTable *seen;
    // For a program that takes thousands a second, most are only edits of other boards.
    bool are_cheap;
    ts_board *edited;
};

void find_strong_boards(struct board_order *order,
                        const struct problem *problem); // TURNS and STRONG
// `saved_folder` may be NULL.
struct board_order *board_order_new(const struct puzzle *puzzle, const struct problem *problem,
                                    const char *saved_folder, uint64_t seed);
// Valid until the next call. NULL if the puzzle seems to have no more boards. When it is late,
// there are only those that are due.
const ts_board *board_order_next(struct board_order *order, bool is_late);
bool has_boards_due(const struct board_order *order);
// Whether this board may be in the input of this number, which has so many cases so far.
bool may_share_input(const struct problem *problem, size_t input, size_t cases,
                     const ts_board *board);
// What the cases of an input use up together shows only in one that is full: a queue that is never
// rewound with large cases, and a stamp that wraps with many. The large boards must be past.
enum full_input { MOST_LARGE_CASES, MOST_SMALL_CASES, FULL_INPUTS };
void fill_input(const struct board_order *order, enum full_input kind, GPtrArray *cases);
// How much there is to follow by hand, and that as an order for a list of entries.
size_t size_of_entry(const struct entry *entry);
int by_size_of_entry(const void *one, const void *other);

// Which planted bug a program has, if any: the one that is wrong on just the boards that it is
// wrong on. The numbers may differ there, since programs print different things when their search
// finds nothing.
struct candidate_bug {
    const struct planted_bug *bug;
    bool has_same_numbers; // which settles a tie
};

struct diagnosis {
    GArray *candidates;              // that fit every board so far
    size_t boards;                   // compared
    size_t failures;                 // among them
    const struct planted_bug *named; // or NULL
    bool ran_out_of_time;            // with a candidate still standing
};

struct diagnosis diagnosis_new(const struct runner *runner);
void diagnosis_note(struct diagnosis *diagnosis, const struct runner *runner,
                    const struct trial *trial);
// Runs the program on corpus boards that tell the candidates apart, and on more that could clear
// the last.
void diagnose(struct diagnosis *diagnosis, const struct runner *runner,
              const struct collection *corpus, double deadline);

constexpr double USUAL_SEARCH_SECONDS = 30;

struct counterexample {
    struct trial trial; // its board is NULL if there is none
    size_t number;      // of the board in the search, from 1
    enum {
        NOT_SIMPLEST, // time ran out
        SIMPLEST,
        NEVER_READ, // the program did not read its input, so no board is to blame
        VARIES,     // it does something else when it is run again
        UNREPEATED, // it failed among other boards, but neither alone nor after the same ones
    } state;
    struct trial rerun; // that differed
};

struct judging {
    struct runner runner;
    size_t most_boards;
    double seconds;
    uint64_t seed;
    const char *save_folder;

    double started;
    size_t boards, sanitized_boards; // tried in the search
    size_t shrink_runs;
    double slowest; // seconds, of the boards that passed
    ts_board *slowest_board, *largest_board;
    size_t slowest_cases; // in that board's input
    GHashTable *passed;   // the hashes of the boards that passed alone
    struct reach reach;   // of those
    bool has_samples;     // that the rules have passed
    // A sanitizer's report may hide a worse fault, so the search goes on past the first.
    struct counterexample failure, report;
    struct diagnosis diagnosis;
};

// It fails if it tries no board at all.
void judge(struct judging *judging);

// The time for a step after the search. It grows in step with a search that is longer than usual,
// so that a slow program or a busy machine can be given more.
double stretched(const struct judging *judging, double seconds);

// Whether the function fails on this board after those. If so, the judging now has that.
bool fails_after(struct judging *judging, const ts_board *board, const GPtrArray *earlier,
                 enum build build, bool is_certain);
// Confirms the counterexample, shrinks it, and confirms that. One of the known boards may be
// simpler.
void shrink_counterexample(struct judging *judging, struct counterexample *example,
                           const struct collection *known);
// Saves it as the first free hack-NNN.in and .out, unless the folder has it already. Returns the
// path.
const char *save_hack(const struct judging *judging, const struct counterexample *example,
                      bool *is_new);

// The search and its verdict, for a person.
void show_progress(struct judging *judging); // after each board
void print_pass(const struct judging *judging);
// Also saves the board, if it is one to keep.
void print_counterexample(const struct judging *judging, const struct counterexample *example);
