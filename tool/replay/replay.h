// Runs the check on stored boards, in the plain build and in a sanitized one, and holds `ref` to
// the stored answers.
#pragma once

#include "tool/checking/driver_run.h"
#include "tool/checking/history.h"

// One file of boards.
struct replay_case {
    char *path;
    const struct puzzle *puzzle;
    GPtrArray *boards;       // those that the subject takes
    struct history *history; // or NULL
    size_t answered, failures;

    // The first failure.
    char *account;
    struct failure *failure;      // NULL if it is a wrong stored answer
    const ts_board *failed_board; // NULL if it is the history that fails
};

struct replay {
    const struct subject *subject;
    const struct problem *problem; // whose output the stored answers are, or NULL to go by folders
    GPtrArray *cases;
    size_t passed_over;        // boards that no solver of the subject takes
    GError *why_not_sanitized; // or NULL if the boards were
    double seconds[PUZZLE_COUNT];
};

void replay_open(struct replay *replay, const struct subject *subject,
                 const struct problem *problem);
void replay_close(struct replay *replay);

// Reads a file, or the .in files under a folder. `puzzle` is theirs, or NULL if each must show its
// own.
bool replay_read(struct replay *replay, const char *source, const struct puzzle *puzzle,
                 GError **error);
bool replay_run(struct replay *replay, GError **error);

// The check of just what failed in this case.
struct request request_for_case(const struct replay *replay, const struct replay_case *test);
