// From a board that failed somewhere to evidence that fails again, and is small.
//
// It checks boards just as `replay` would, so what fails here makes the printed command fail.
#pragma once

#include "tool/checking/driver_run.h"
#include "tool/checking/history.h"

struct triage {
    const struct subject *subject;
    const struct puzzle *puzzle;
    enum variant variant; // that is tried first; the plain one is tried too
    GError **error;
    bool is_cut_short; // by an error or a request to stop, so a lack of evidence means nothing
};

struct evidence {
    ts_board *board;
    ts_board *original;      // before it was shrunk
    struct history *history; // if the board does not fail alone
    struct failure *failure;
    bool is_shrunk;
};
typedef struct evidence Evidence; // for g_autoptr()

void evidence_free(struct evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

// Tries the board alone, and then after its history, which may be NULL. NULL if it passes.
struct evidence *reproduce(struct triage *triage, const ts_board *board,
                           const struct history *history);
// For a failure that does not repeat, with what is known of it. Takes the failure.
struct evidence *unrepeatable_evidence(const ts_board *board, struct failure *failure);
// Makes the board, or else its history, as small as it can in a few seconds.
void shrink_evidence(struct triage *triage, struct evidence *evidence);
