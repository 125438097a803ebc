// Looks for a small board on which someone's program is wrong.
#pragma once

#include "tool/judge/diagnosis.h"

struct judging {
    struct court court;
    size_t most_boards;
    double seconds;
    uint64_t seed;
    const char *save_folder;
    void *observer;
    void (*on_progress)(void *observer, const struct judging *judging); // after each board

    double started;
    size_t boards, sanitized_boards; // tried in the search
    size_t shrink_runs;
    bool has_failure;
    struct trial failure;
    bool is_simplest;
    struct suspects suspects;
    const struct mutant *behaves_like; // or NULL
};

// False on trouble, which includes trying no board at all.
bool judge(struct judging *judging);

// Saves the failure as the first free hack-NNN.in and .out, unless the folder has that board
// already.
bool save_hack(const struct judging *judging, struct path *path, bool *is_new);
