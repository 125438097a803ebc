#include "tool/base/error.h"

#include <stdio.h>

// A message of the second kind starts with FILE:LINE:, as editors expect.
#define PLAIN_ERROR g_quark_from_static_string("twinsolve")
#define ERROR_AT_LINE g_quark_from_static_string("twinsolve-line")

G_GNUC_PRINTF(3, 0)
static void record(GError **error, enum exit_code code, const char *format, va_list arguments) {
    if (error && !*error)
        *error = g_error_new_valist(PLAIN_ERROR, (int)code, format, arguments);
}

bool bad_input(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(error, EXIT_USAGE, format, arguments);
    va_end(arguments);
    return false;
}

bool bad_line(GError **error, const char *file, long line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (error && !*error)
        *error = g_error_new(ERROR_AT_LINE, EXIT_USAGE, "%s:%ld: %s", file, line, cause);
    return false;
}

bool broken(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(error, EXIT_BROKEN, format, arguments);
    va_end(arguments);
    return false;
}

int report_error(const GError *error) {
    fflush(stdout);
    fprintf(stderr, "%s%s\n", error->domain == ERROR_AT_LINE ? "" : "twinsolve: ", error->message);
    return error->code;
}

int conclude(const GError *error, bool has_finding) {
    if (error)
        return report_error(error);
    return has_finding ? EXIT_FINDING : EXIT_CLEAN;
}
