// From a board that failed to a finding in the campaign's folder.
#pragma once

#include "tool/checking/triage.h"
#include "tool/fuzz/folder.h"

struct filer {
    struct campaign *campaign;
    bool keep_going;
    bool has_met_finding; // in this call
    bool has_unexamined;  // failures were left in work/ for the next call

    void *observer;
    void (*on_finding)(void *observer, const struct finding *finding,
                       bool is_new); // once in each call
};

static inline bool should_end(const struct filer *filer) {
    return filer->campaign->error || (filer->has_met_finding && !filer->keep_going);
}

// Tries the puzzle's stored findings against these solvers, and records which still fail.
void retry_findings(struct filer *filer, const struct subject *subject,
                    const struct puzzle *puzzle);

// Puts it down to a known finding, or else shrinks and saves it as a new one of this run's.
void file_evidence(struct filer *filer, struct triage *triage, struct run *run,
                   struct evidence *evidence);

struct triage triage_for(const struct filer *filer, const struct subject *subject,
                         const struct puzzle *puzzle);
