// Why a job could not be done. Jobs set a GError, and the command prints it.
#pragma once

#include "tool/base/memory.h"

enum exit_code { EXIT_CLEAN, EXIT_FINDING, EXIT_USAGE, EXIT_BROKEN };

// Each returns false. The first cause is kept, and `error` may be NULL.
bool set_error(GError **error, enum exit_code code, const char *cause);
bool set_error_at(GError **error, const char *file, long line, const char *cause);
#define bad_input(error, ...) set_error(error, EXIT_USAGE, formatted(__VA_ARGS__))
#define bad_line(error, file, line, ...) set_error_at(error, file, line, formatted(__VA_ARGS__))
#define broken(error, ...) set_error(error, EXIT_BROKEN, formatted(__VA_ARGS__))

// Prints the message, and returns the exit code.
int report_error(const GError *error);
// Every command ends in one of these, so it need not free what it holds until then. An error, which
// may be NULL, is reported and outranks a finding.
[[noreturn]] void end_with(int code);
[[noreturn]] void conclude(const GError *error, bool has_finding);
