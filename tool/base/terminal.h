// What the commands share when they talk to a person.
#pragma once

#include "tool/base/error.h"
#include "tool/base/text.h"

bool is_terminal(FILE *out);
bool wants_colour(FILE *out);

// An escape code for the text that follows, or "" where there is no colour.
enum style { PLAIN_TEXT = 0, BOLD = 1, RED = 31, GREEN = 32, YELLOW = 33 };
const char *styled(FILE *out, enum style style);

void print_lines(FILE *out, const GPtrArray *lines);
// Such as "-1:5 1:20 2:7", folded to the width of a screen.
void print_answer_counts(FILE *out, const uint64_t *counts, int bins, int indent);
