// The user's samples, from which the boards of a file of rules start.
#pragma once

#include "tool/boards/board_file.h"

#define SAMPLES_FOLDER "test"

// clang-format off
#define SAMPLES_FLAG(paths) \
    {"samples", "PATH", "boards to start from, with RULES.c: a file or a folder; may be repeated (default " SAMPLES_FOLDER ")", .texts = (paths)}
// clang-format on

// Reads these files and folders, or the usual folder if there are none, and starts from their
// boards. No job is done by rules that fail a sample's stored answer. `puzzle` is NULL or built in
// if no rules were named.
void take_samples(const GPtrArray *paths, const struct puzzle *puzzle);
// Holds the boards of a file to its stored answers. Returns how many have one.
int hold_to_answers(const char *path, const struct problem *problem, const GPtrArray *boards);
// For a command that is given its boards. It needs a few more, such as their neighbours.
void start_from(const GPtrArray *boards);
GPtrArray *sample_boards(const struct puzzle *puzzle);
