// A solver's source file from outside, built as a module for each variant. Nothing is kept from one
// command to the next, so no build can be stale.
#pragma once

#include "fuzz/puzzle.h"
#include "tool/checking/variants.h"

struct source {
    char *path;                       // as the user gave it
    char *name;                       // the solver's
    const struct puzzle *function_of; // if it has a problem's own function, as pasted into a site
    char *hash;              // of the file, its own headers and the flags; set by the plain build
    char *modules[VARIANTS]; // once built
    GError *failures[VARIANTS]; // or why it could not be
};

struct build_settings {
    const char *folder;
    const char *cflags; // or NULL
    enum sanitizer sanitizer;
    const struct puzzle *named; // by the user, or NULL
};

bool is_source_name(const char *path);
struct source *source_new(const char *path, const char *name);
void source_free(struct source *source);

// Builds, side by side, each of these variants that has not been tried. `variants` has a bit for
// each.
void source_build(struct source *source, unsigned variants, const struct build_settings *settings);
// Whether an earlier puzzle has the same functions, so that a source serves this one only if named.
bool must_be_named(const struct puzzle *puzzle);
// After the plain build, sets which puzzles it has a function for. It must have one.
bool source_find_puzzles(const struct source *source, const struct puzzle *named,
                         bool serves[PUZZLE_COUNT], GError **error);
