// Runs the check on stored boards, in the plain build and in a sanitized one, and holds the stored
// answers to the right ones.
#pragma once

#include "tool/findings/triage.h"
#include "tool/runner/whole_check.h"

// One file of boards.
struct replay_case {
    const char *path;
    const struct selection *selection; // of its puzzle
    GPtrArray *boards;                 // those that some solver takes
    struct lead_up *lead_up;           // that is kept beside it, or NULL
    size_t answered, failures;

    // The first failure.
    const char *description;
    const struct finding *finding; // NULL if it is a wrong stored answer
    const struct driver_run *run;  // that has it
    bool is_in_history;
};

struct replay {
    const struct choice *choice;
    const struct puzzle *named;    // by the user, or NULL
    const struct problem *problem; // whose output the stored answers are, or NULL to go by folders
    bool is_of_corpus;             // and not of paths that the user named
    struct results results;
    GPtrArray *cases, *runs;
    json_t *asked;
    size_t passed_over; // boards that no solver takes
    GArray *skipped;    // a test case for each file that has only such
    bool no_sanitizers; // as the user asked
    bool has_hang;      // in the plain build, which ends the sanitized run
    double seconds[PUZZLE_COUNT];
};

// Reads a file, or the .in files under a folder. `puzzle` is theirs, or NULL if each must show its
// own.
void replay_read(struct replay *replay, const char *source, const struct puzzle *puzzle);
void replay_run(struct replay *replay);
size_t failed_cases(const struct replay *replay);

// Names some of the files that fail, and shows one of their boards, shrunk.
void print_failures(const struct replay *replay, const char *whole_command);
// The counts for each puzzle, and what was left out.
const char *summarise_replay(const struct replay *replay);
// Names are relative to `base` where they lie under it, so that they match between checkouts.
void add_replay_cases(struct results *results, const struct replay *replay, const char *base);
json_t *replay_json(const struct replay *replay, const struct error *error);
