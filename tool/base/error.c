#include "tool/base/base.h"

// A message of the second kind starts with FILE:LINE:, as editors expect.
#define PLAIN_ERROR g_quark_from_static_string("twinsolve")
#define ERROR_AT_LINE g_quark_from_static_string("twinsolve-line")

bool set_error(GError **error, enum exit_code code, const char *cause) {
    if (error && !*error)
        *error = g_error_new_literal(PLAIN_ERROR, (int)code, cause);
    return false;
}

bool set_error_at(GError **error, const char *file, long line, const char *cause) {
    if (error && !*error)
        *error = g_error_new(ERROR_AT_LINE, EXIT_USAGE, "%s:%ld: %s", file, line, cause);
    return false;
}

int report_error(const GError *error) {
    progress_clear();
    fflush(stdout);
    fprintf(stderr, "%s%s\n", error->domain == ERROR_AT_LINE ? "" : "twinsolve: ", error->message);
    return error->code;
}

void end_with(int code) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        exit(code);
    fprintf(stderr, "twinsolve: cannot write to standard output: %s\n", strerror(errno));
    exit(EXIT_BROKEN);
}

void conclude(const GError *error, bool has_finding) {
    end_with(error ? report_error(error) : has_finding ? EXIT_FINDING : EXIT_CLEAN);
}
