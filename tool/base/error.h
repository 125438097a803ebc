// Why a job could not be done. Jobs fill one in, and the command line prints it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum exit_code { EXIT_CLEAN, EXIT_FINDING, EXIT_USAGE, EXIT_BROKEN };

struct trouble {
    enum exit_code code; // EXIT_CLEAN until something goes wrong; the first cause is kept
    bool names_line;     // the message starts with FILE:LINE:
    char message[8192];
};

#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))

// Each returns false.
PRINTF_LIKE(2) bool bad_input(struct trouble *trouble, const char *format, ...);
PRINTF_LIKE(4)
bool bad_line(struct trouble *trouble, const char *file, long line, const char *format, ...);
PRINTF_LIKE(2) bool broken(struct trouble *trouble, const char *format, ...);
