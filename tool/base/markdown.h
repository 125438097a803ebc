// Summaries for a pull request. Whatever came from a user or a solver stays text.
#pragma once

#include "tool/base/error.h"

// A heading with the verdict, and the job's error if it had one.
GString *markdown_new(const char *command, const char *verdict, const GError *error);
void markdown_text(GString *page, const char *text);  // within a line or a table's cell
void markdown_block(GString *page, const char *text); // as it would look in a terminal
bool markdown_append(GString *page, const char *path, GError **error); // frees the page
