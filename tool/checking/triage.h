// Reproduces and shrinks a failure by running the engine's own target on boards, so a crash or a
// hang is handled like a disagreement and cannot take the campaign down.
#pragma once

#include "tool/checking/symptom.h"
#include "tool/fuzz/engines.h"

struct triage {
    struct launch launch;
    struct path folder; // for its files
    struct trouble *trouble;
};

struct evidence {
    ts_board board;
    struct symptom symptom;
    char *log;         // to be freed
    bool is_cut_short; // by a request to stop, so a lack of symptoms means nothing
};

// Runs the target on this board alone.
bool reproduce(const struct triage *triage, const ts_board *board, struct evidence *evidence);

// Replaces the evidence with that of a simpler board. Returns true if none is simpler still.
bool shrink_evidence(const struct triage *triage, struct evidence *evidence);
