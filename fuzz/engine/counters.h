// How a campaign talks to the harness inside an engine.
#pragma once

#include "fuzz/answer.h"

// The name of a planted bug, or of a drill, to put in fast's place.
#define ENV_MUTANT "TWINSOLVE_MUTANT"
// A file that holds a struct tally.
#define ENV_TALLY "TWINSOLVE_TALLY"
// A folder for the inputs of disagreements, and of executions that never returned.
#define ENV_SPOOL "TWINSOLVE_SPOOL"
// If set, the engine carries on after a disagreement.
#define ENV_KEEP_GOING "TWINSOLVE_KEEP_GOING"

// On standard error, before a signature, the board, an explanation and an empty line.
#define LOGGED_DISAGREEMENT "DISAGREEMENT "
#define SPOOLED_DISAGREEMENT "disagreement-"
#define SPOOLED_SUSPECT "suspect-"

enum { SIGNATURE_BINS = 64 };

// Mapped by both sides, so the counts are the harness's own, and true even after a SIGKILL.
struct tally {
    uint64_t executions;
    uint64_t answers[ANSWER_BINS];
    uint64_t first_disagreement; // the execution that met it, or 0
    struct {
        uint64_t signature, count;
    } disagreements[SIGNATURE_BINS]; // in the order met
    uint64_t deaths;

    // The input in hand. If it is still here at the next execution, the last one died.
    // That catches the crashing seeds that AFL++ passes over in silence.
    uint64_t size_in_hand;
    uint8_t in_hand[BOARD_BYTES_MAX];
};
