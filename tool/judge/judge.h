// Looks for a small board on which someone's program is wrong.
#pragma once

#include "tool/judge/diagnosis.h"

enum { USUAL_SEARCH_SECONDS = 30 };

struct counterexample {
    struct trial trial; // its board is NULL if there is none
    size_t number;      // of the board in the search, from 1
    enum {
        NOT_SIMPLEST, // time ran out
        SIMPLEST,
        NEVER_READ, // the program did not read its input, so no board is to blame
        VARIES,     // it does something else when it is run again
    } state;
    struct trial rerun; // that differed
};

struct judging {
    struct runner runner;
    size_t most_boards;
    double seconds;
    uint64_t seed;
    const char *save_folder;
    void *observer;
    void (*on_progress)(void *observer, const struct judging *judging); // after each board

    double started;
    size_t boards, sanitized_boards; // tried in the search
    size_t shrink_runs;
    // A sanitizer's report may hide a worse fault, so the search goes on past the first.
    struct counterexample failure, report;
    struct diagnosis diagnosis;
};

// False on an error, which includes trying no board at all.
bool judge(struct judging *judging);
void judging_free(struct judging *judging);

// The time for a step after the search. It grows in step with a search that is longer than usual,
// so that a slow program or a busy machine can be given more.
double stretched(const struct judging *judging, double seconds);

// Confirms the counterexample, shrinks it, and confirms that.
void shrink_counterexample(struct judging *judging, struct counterexample *example);
// Saves it as the first free hack-NNN.in and .out, unless the folder has it already. Returns the
// path.
char *save_hack(const struct judging *judging, const ts_board *board, bool *is_new);
