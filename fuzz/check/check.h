// The check: what decides whether solvers agree with `ref`. It has a part about one board, and a
// part about one solver. A command says only how much of the first it can afford.
#pragma once

#include "fuzz/solvers/solver.h"

// The questions about a board, in the order in which they are asked.
enum group {
    ITS_ANSWER,  // the fewest moves, with no limit
    AT_LIMITS,   // the same at each limit that matters, with a play and without
    EQUIVALENTS, // boards that must have the same answer
    NEIGHBOURS,  // boards one edit away, each of which might meet what another left behind
    IN_BATCH,    // the board among those neighbours, at each limit
    FULL_BATCH,  // of its copies, which need all that they share at the same moment
    GROUPS,
};

struct budget {
    int max_questions[GROUPS]; // of each group, for each solver; the board's hash says which
    int ref_one_in;  // `ref` answers one board in so many, and the quick oracle the others
    int call_cost;   // a solver whose calls cost more than this gets fewer questions, in step
    bool trusts_ref; // where `ref` answers a board, no other oracle is asked
    bool in_bulk;    // the driver also puts the boards side by side through each batch path
};

extern const struct budget REPLAY_BUDGET, CAMPAIGN_BUDGET;
// A sweep meets each board's relatives in their own right. Of many solvers it asks less.
extern const struct budget SWEEP_BUDGET, BRIEF_SWEEP_BUDGET;
// Most failures need only the first question, and shrinking asks about thousands of boards.
extern const struct budget ANSWER_BUDGET;

struct question {
    struct solver *solver;
    const ts_board *board;
    int answer; // the right one with no limit
    int limit;
    enum call_kind call_kind;
    enum group group;
};

enum disagreement {
    NO_FAILURE,
    TOO_FEW,      // fewer moves than the reference, or a win where there is none
    TOO_MANY,     // more moves than the reference, or no win where there is one
    WRONG_STATUS, // the right number under the wrong ts_status
    BAD_PLAY,     // the right number, with a play that does not win in exactly that many moves
    CHANGED_BOARD,
    EQUIVALENT_DIFFERS, // a board that must have the same answer has another, by `ref` too
};

struct verdict {
    int answer;     // the right one, with no limit
    bool is_by_ref; // and not by the textbook BFS
    enum disagreement failure;
    // If there is a failure. The question's board may be a relative of the one that was checked,
    // which lasts until the next check.
    struct question question;
    int got;
    int period;                     // if it failed in the check for a counter of this period
    int batch_size, place_in_batch; // if it failed in a batch of the check's, or 0
    const char *play; // the start of the solver's, or ""; it lasts until the next failure
};

enum {
    CHECK_BATCH_MAX = 512,
    EQUIVALENTS_MAX = 8,
    NEIGHBOURS_MAX = 6,
    LIMITS_MAX = 64,
    QUESTIONS_MAX = CALL_KINDS * LIMITS_MAX + 2 * EQUIVALENTS_MAX + 4 * NEIGHBOURS_MAX + 3,
    LONG_ENOUGH = 1000, // moves, for the board of check_wrapping()
};

struct checker {
    const struct puzzle *puzzle;
    struct budget budget;
    struct activity *activity;
    struct solver *solvers;
    int solver_count;
    struct solver ref, literal, textbook;
    struct solver fast;          // open only if it is the quick oracle
    struct solver *quick_oracle; // `textbook` or `fast`: it answers where `ref` is not asked

    int fixed_limits[LIMITS_MAX], fixed_limit_count; // that every board is asked at

    // About the current board.
    struct random random; // seeded by it
    bool is_repeat;       // set by the caller if it has been counted before
    // Set by a caller that has just searched it, for its features. That can stand in for
    // `textbook`, and must be right whenever `ref` is asked.
    const int *known_answer;
    const ts_board *board;
    int answer, limit_count;
    uint64_t hash;
    ts_board *equivalents[EQUIVALENTS_MAX], *neighbours[NEIGHBOURS_MAX];
    unsigned equivalents_tried, equivalents_made, neighbours_made; // a bit for each
    int neighbour_count, neighbour_answers[NEIGHBOURS_MAX];
    struct activity *own_activity; // if it was given none
};

// `choices` has one of solver_find()'s on each line. If it is NULL or empty, they are the kernels
// that this CPU runs. The activity record may be NULL. On failure returns NULL and writes the
// cause.
struct checker *checker_new(const struct puzzle *puzzle, const char *choices, struct budget budget,
                            struct activity *activity, const char **cause);
void checker_free(struct checker *checker);

// Every choice in it follows from the board, so a board that fails once fails each time, unless a
// solver remembers its earlier calls.
struct verdict check(struct checker *checker, const ts_board *board);

// Puts up to CHECK_BATCH_MAX boards, whose answers are known, through each solver's batch path.
// Returns `count`, or the index of the board that the verdict is about.
size_t check_batch(struct checker *checker, const ts_board *const *boards, const int *answers,
                   size_t count, struct verdict *verdict);

// How far check_wrapping() goes.
struct wrap_reach {
    double spare_seconds; // for one period past the usual ones, as long as they allow
    uint64_t calls;       // after which a solver has failed: each likely period up to that is tried
};

// Looks for a counter that wraps, such as a stamp of visited positions, on a board with a long
// play.
struct verdict check_wrapping(struct checker *checker, const ts_board *board,
                              struct wrap_reach reach);

// Makes a history's call at `index` to each solver, with the others of its batch. `boards` is the
// list that the calls count in. Returns how many calls that took.
size_t check_call(struct checker *checker, const struct call *calls, size_t index, size_t count,
                  ts_board *const *boards, struct verdict *verdict);

// Returns `count`, or the index of the first board that the question's solver is wrong about.
size_t first_wrong_in_batch(struct question question, const ts_board *const *boards,
                            const int *answers, size_t count, struct verdict *verdict);
// No solver is accused on the word of the short cut, or of the rule for equivalents: `ref` is
// asked.
struct verdict confirmed(struct checker *checker, struct verdict verdict);

// Asks one question. False, with the verdict filled in, if the reply is wrong.
bool replies_rightly(struct checker *checker, const struct question *question,
                     struct verdict *verdict);
bool is_right(const struct question *question, ts_result result, const char *play,
              struct verdict *verdict); // the same for a reply that is at hand

// The parts of questions.c.
void list_fixed_limits(struct checker *checker);
// Makes it the current board.
void set_current_board(struct checker *checker, const ts_board *board, int answer);
int limit_at(const struct checker *checker, int index); // from 0 to just before `limit_count`
// Makes it a question about that neighbour, from 0 to just before `neighbour_count`.
void put_neighbour(struct checker *checker, int index, struct question *question);
// The questions that the solver can be asked and the budget affords. Returns how many.
int choose_questions(struct checker *checker, struct solver *solver,
                     struct question chosen[QUESTIONS_MAX]);
// A legal board whose search touches little.
void make_quick_board(const struct puzzle *puzzle, ts_board *board);

// A verdict in words: the board, each solver's answer on it, and what is wrong with one of them.
void explain_verdict(FILE *out, struct checker *checker, const ts_board *board,
                     const struct verdict *verdict);
// Failures with one signature, such as "avx2-batch-too-few", are of the same kind.
enum { SIGNATURE_SIZE = SOLVER_NAME_SIZE + 32 };
void verdict_signature(const struct verdict *verdict, char signature[SIGNATURE_SIZE]);
