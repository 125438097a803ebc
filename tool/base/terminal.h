// What the commands share when they talk to a person.
#pragma once

#include "fuzz/check.h"
#include "tool/base/memory.h"
#include "tool/base/text.h"

bool wants_colour(FILE *out);

// One line on standard error: rewritten in place on a terminal, and repeated now and then
// elsewhere.
struct progress {
    double started, last; // 0 until first used
    bool is_showing;
};

PRINTF_LIKE(2) void progress_show(struct progress *progress, const char *format, ...);
void progress_clear(struct progress *progress); // call before printing anything else

// Prints the message, and returns the exit code.
int report_trouble(const struct trouble *trouble);

// The board with a best play drawn on it.
void show_best_play(FILE *out, const struct puzzle *puzzle, const ts_board *board);

void print_lines(FILE *out, const struct strings *lines);
void print_skipped_kernels(const struct strings *skipped);

// Such as "-1:5 1:20 2:7", folded to the width of a screen.
void print_answer_counts(FILE *out, const uint64_t *counts, int bins, const char *indent);

// How to start this program from the user's shell.
void print_own_name(FILE *out);
// A command that checks the board in this file again.
void print_replay_command(FILE *out, const char *path, const char *mutant);
