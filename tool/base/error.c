#include "tool/base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void record(struct trouble *trouble, enum exit_code code, const char *format,
                   va_list arguments) {
    if (trouble->code != EXIT_CLEAN)
        return;
    trouble->code = code;
    vsnprintf(trouble->message, sizeof trouble->message, format, arguments);
}

bool bad_input(struct trouble *trouble, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(trouble, EXIT_USAGE, format, arguments);
    va_end(arguments);
    return false;
}

bool bad_line(struct trouble *trouble, const char *file, long line, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    trouble->names_line |= trouble->code == EXIT_CLEAN;
    return bad_input(trouble, "%s:%ld: %s", file, line, cause);
}

bool broken(struct trouble *trouble, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(trouble, EXIT_BROKEN, format, arguments);
    va_end(arguments);
    return false;
}
