// How a command ends. One that cannot go on calls bad_input(), bad_line() or broken(), from however
// deep. What must be done even then, such as writing its reports, is a *last step*.
#pragma once

#include "tool/base/memory.h"

enum exit_code { EXIT_CLEAN, EXIT_FINDING, EXIT_USAGE, EXIT_BROKEN };

// An error is passed as a value only where a caller can do something else. NULL is none. Like a
// text, it is never freed.
struct error {
    enum exit_code code;
    const char *message;
    bool has_own_start; // such as FILE:LINE:, as editors expect, in place of the program's name
};

const struct error *error_new(enum exit_code code, const char *message);
const struct error *error_at_line(const char *file, long line, const char *cause);
#define input_error(...) error_new(EXIT_USAGE, formatted(__VA_ARGS__))
#define line_error(file, line, ...) error_at_line(file, line, formatted(__VA_ARGS__))
#define broken_error(...) error_new(EXIT_BROKEN, formatted(__VA_ARGS__))

static inline const struct error *first_error(const struct error *earlier,
                                              const struct error *later) {
    return earlier ? earlier : later;
}

void print_error(const struct error *error);

// Each takes the last steps and ends the program, so a command need not free what it holds until
// then. A failure also prints its message, and stops every child process.
[[noreturn]] void end_with(int code);
[[noreturn]] void fail_with(const struct error *error);
#define conclude(has_finding) end_with((has_finding) ? EXIT_FINDING : EXIT_CLEAN)
#define bad_input(...) fail_with(input_error(__VA_ARGS__))
#define bad_line(file, line, ...) fail_with(line_error(file, line, __VA_ARGS__))
#define broken(...) fail_with(broken_error(__VA_ARGS__))

static inline void must(const struct error *error) {
    if (error)
        fail_with(error);
}

// The error is NULL unless the command has failed, and a step may reword it. A step may fail too:
// the others are still taken, and the first error is the one that is reported.
typedef void last_step(void *context, struct error *error);

// The step is taken however the command ends, before those that were added earlier.
struct planned_step *at_end(last_step *step, void *context);
// The same, but only if the command fails before the end of the current block.
#define ON_FAILURE(step, context)                                                                  \
    __attribute__((cleanup(cancel_step), unused)) struct planned_step *G_PASTE(step_, __LINE__) =  \
        at_end(step, context)
void cancel_step(struct planned_step **planned);
void forget_last_steps(void);
