// A hash of the source of puzzles/, ref/, fast/, api/ and fuzz/, made by the build. Each program
// that holds solvers has it, after the mark, so that one built from other source can be told.
#pragma once

#define SOURCE_ID_MARK "twinsolve source "

extern const char marked_source_id[];

static inline const char *source_id(void) {
    return &marked_source_id[sizeof SOURCE_ID_MARK - 1];
}
