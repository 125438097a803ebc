// From a board that failed somewhere to a finding: one that fails again, is small, and is on disk.
// It checks boards just as `replay` would, so what fails here makes the printed command fail.
//
//     STEM.in, .out   the shrunk board, and its answer
//     STEM.orig       the board as it was first found
//     STEM.log        what happened, and the output of a process that died
//     STEM.bytes      the board as libFuzzer or AFL++ reads it: its text, with no count of cases
//     STEM.history    the earlier calls that it needs, if it does not fail alone
#pragma once

#include "tool/findings/lead_up.h"

struct triage {
    const struct selection *selection; // a part
    enum variant variant;              // that is tried first; the plain one is tried too
    const struct error *error;         // of a run. What was found before it can still be saved.
    bool is_cut_short; // by an error or a request to stop, so a lack of findings means nothing
    bool expects_hang; // from a solver that builds no tables, so its first call gets no more time
};

// Tries the board alone, and then after its lead-up, which may be NULL. NULL if it passes.
struct finding *reproduce(struct triage *triage, const ts_board *board,
                          const struct lead_up *lead_up);
// For a failure that was seen: the same, and if it does not repeat, a finding that says so. NULL
// only if the triage is cut short.
struct finding *examine(struct triage *triage, const struct finding *seen,
                        const struct lead_up *lead_up);
// The same for a failure of this run, with what came before it there. Sets the triage up.
struct finding *examine_run(struct triage *triage, const struct driver_run *run,
                            const struct finding *seen);
// Makes the board, and any history, as small as it can in so many seconds.
void shrink_finding(struct triage *triage, struct finding *finding, double seconds);

// The parts of triage.c that shrinking uses too.
struct request triage_request(const struct triage *triage, enum variant variant,
                              enum check_mode mode, const ts_board *const *boards, size_t count);
struct finding *triage_run(struct triage *triage, struct request request, struct history **calls);
struct finding *try_alone(struct triage *triage, enum variant variant, const ts_board *board);
struct finding *try_calls(struct triage *triage, enum variant variant, const struct history *calls);
// Seconds that a run may go on after a request to stop.
constexpr double PATIENCE_AFTER_STOP = 2.5;

// Shrinks the finding, and saves it in FOLDER/findings/PUZZLE/ under this name. With no name, it
// takes the first of SIGNATURE, SIGNATURE-2 and so on that is free. Returns its stem.
const char *shrink_and_save_finding(struct triage *triage, struct finding *finding,
                                    const char *folder, const char *name);
void copy_finding(const char *from_stem, const char *to_stem);
// NAME, or NAME-2 and so on: the first that no finding in the folder has.
const char *unused_finding_name(const char *folder, const char *name);

// Its board and what went wrong on it, from its files.
const char *description_of(const char *stem);
// The command that checks the boards in this file again. `flags` are selection_flags().
const char *replay_command(const char *program, const char *path, const char *flags);
// Shows a finding that has been saved: its description, its file and the command that reproduces
// it.
void print_finding(const char *stem, const char *kind, const char *flags);
