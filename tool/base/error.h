// Why a job could not be done. Jobs set a GError, and the command prints it.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum exit_code { EXIT_CLEAN, EXIT_FINDING, EXIT_USAGE, EXIT_BROKEN };

// Each returns false. The first cause is kept, and `error` may be NULL.
G_GNUC_PRINTF(2, 3) bool bad_input(GError **error, const char *format, ...);
G_GNUC_PRINTF(4, 5)
bool bad_line(GError **error, const char *file, long line, const char *format, ...);
G_GNUC_PRINTF(2, 3) bool broken(GError **error, const char *format, ...);

// Prints the message, and returns the exit code.
int report_error(const GError *error);
// The same if there is an error, which outranks a finding.
int conclude(const GError *error, bool has_finding);
