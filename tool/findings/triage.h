// From a board that failed somewhere to a finding: one that fails again, is small, and is on disk.
// It checks boards just as `replay` would, so what fails here makes the printed command fail.
//
//     STEM.in, .out   the shrunk board, and its answer
//     STEM.orig       the board as it was first found
//     STEM.log        what happened, and the output of a process that died
//     STEM.bytes      the board as an engine's input
//     STEM.history    only if the board does not fail alone
#pragma once

#include "tool/runner/driver_run.h"

bool history_save(const struct history *history, const char *stem, GError **error);
// The history beside this file of a board, and its path. NULL, with no error, if there is none.
char *history_path_of(const char *board_path);
struct history *history_load(const char *board_path, const struct puzzle *puzzle, GError **error);
// Makes the request one of the attempts, from 0, that repeat such a history. False if there is no
// such attempt.
enum { HISTORY_ATTEMPTS = 3 };
bool request_stored_history(struct request *request, const struct history *history, int attempt);
// The same as a copy, to STEM.history.
bool copy_history(const char *board_path, const char *stem, GError **error);

struct triage {
    const struct selection *selection; // a part
    const struct puzzle *puzzle;
    enum variant variant; // that is tried first; the plain one is tried too
    GError **error;
    bool is_cut_short; // by an error or a request to stop, so a lack of evidence means nothing
    bool expects_hang; // from a solver that builds no tables, so its first call gets no more time
};

struct evidence {
    struct failure *failure; // which has the board
    ts_board *original;      // before it was shrunk
    struct history *history; // of calls, if the board does not fail alone
    bool is_shrunk;
};
typedef struct evidence Evidence; // for g_autoptr()

void evidence_free(struct evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

// Tries the board alone, and then its history, which may be NULL. NULL if it passes.
struct evidence *reproduce(struct triage *triage, const ts_board *board,
                           const struct history *history);
// For a failure that was seen: the same, and if it does not repeat, evidence that says so. NULL
// only if the triage is cut short.
struct evidence *examine(struct triage *triage, const struct failure *seen,
                         const struct history *history);
// The same for a failure of this run, with the history that it had there. Sets the triage up.
struct evidence *examine_run(struct triage *triage, const struct driver_run *run,
                             const struct failure *seen, GError **error);
// Makes the board, and any history, as small as it can in so many seconds.
void shrink_evidence(struct triage *triage, struct evidence *evidence, double seconds);

// The parts of triage.c that shrinking uses too.
struct request triage_request(const struct triage *triage, enum variant variant,
                              enum check_mode mode, const ts_board *const *boards, size_t count);
struct failure *triage_run(struct triage *triage, struct request request, struct history **calls);
struct evidence *try_alone(struct triage *triage, enum variant variant, const ts_board *board);
struct evidence *try_calls(struct triage *triage, enum variant variant,
                           const struct history *calls);
// Seconds that a run may go on after a request to stop.
static const double PATIENCE_AFTER_STOP = 2.5;

// Shrinks the evidence, and saves it in FOLDER/findings/PUZZLE/ under this name. With no name, it
// takes the first of SIGNATURE, SIGNATURE-2 and so on that is free. Returns its stem, or NULL.
char *file_finding(struct triage *triage, struct evidence *evidence, const char *folder,
                   const char *name);
bool copy_finding(const char *from_stem, const char *to_stem, GError **error);
// NAME, or NAME-2 and so on: the first that no finding in the folder has.
char *free_finding_name(const char *folder, const char *name);

// Its board and what went wrong on it, from its files.
char *account_of(const char *stem);
// The command that checks the boards in this file again. `flags` are selection_flags().
char *replay_command(const char *program, const char *path, const char *flags);
// Shows a finding that has been saved: its account, its file and the command that reproduces it.
void print_finding(const char *stem, const char *kind, const char *flags);
