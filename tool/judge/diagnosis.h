// Which planted bug a program has, if any: the one that is wrong on just the boards that it is
// wrong on. The numbers may differ there, since programs print different things when their search
// finds nothing.
#pragma once

#include "tool/boards/collection.h"
#include "tool/judge/runner.h"

struct candidate_bug {
    const struct planted_bug *bug;
    bool has_same_numbers; // which settles a tie
};

struct diagnosis {
    GArray *candidates;              // that fit every board so far
    size_t boards;                   // compared
    size_t failures;                 // among them
    const struct planted_bug *named; // or NULL
    bool ran_out_of_time;            // with a candidate still standing
};

struct diagnosis diagnosis_new(const struct runner *runner);
void diagnosis_free(struct diagnosis *diagnosis);
void diagnosis_note(struct diagnosis *diagnosis, const struct runner *runner,
                    const struct trial *trial);
// Runs the program on corpus boards that tell the candidates apart, and on more that could clear
// the last.
void diagnose(struct diagnosis *diagnosis, const struct runner *runner,
              const struct collection *corpus, double deadline);
