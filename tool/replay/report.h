// The results of a replay: for a person, as JUnit XML, and for a pull request.
#pragma once

#include "tool/base/junit.h"
#include "tool/replay/replay.h"

size_t failed_cases(const struct replay *replay);
// One line for each puzzle, and what was left out.
char *summarise_replay(const struct replay *replay);
// Names are relative to `base` where they lie under it, so that they match between checkouts.
void add_replay_cases(struct junit *junit, const struct replay *replay, const char *base);
bool append_replay_markdown(const struct replay *replay, const char *path, GError **error);
