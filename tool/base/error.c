#include "tool/base/base.h"

struct planned_step {
    last_step *step;
    void *context;
};

static GSList *last_steps; // the latest first
static struct error *failure;

const struct error *error_new(enum exit_code code, const char *message) {
    return lasting(NEW(struct error, code, message, false));
}

const struct error *error_at_line(const char *file, long line, const char *cause) {
    return lasting(NEW(struct error, EXIT_USAGE, formatted("%s:%ld: %s", file, line, cause), true));
}

void print_error(const struct error *error) {
    progress_clear();
    fflush(stdout);
    fprintf(stderr, "%s%s\n", error->has_own_start ? "" : "twinsolve: ", error->message);
}

struct planned_step *at_end(last_step *step, void *context) {
    last_steps = g_slist_prepend(last_steps, NEW(struct planned_step, step, context));
    return last_steps->data;
}

void cancel_step(struct planned_step **planned) {
    last_steps = g_slist_remove(last_steps, *planned);
    g_free(*planned);
}

void forget_last_steps(void) {
    g_slist_free_full(g_steal_pointer(&last_steps), g_free);
}

// A step that fails comes back here, so each is taken off the list before it is called.
void end_with(int code) {
    while (last_steps) {
        struct planned_step *next = last_steps->data;
        struct planned_step taken = *next;
        cancel_step(&next);
        taken.step(taken.context, failure);
    }
    if (failure) {
        print_error(failure);
        code = (int)failure->code;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "twinsolve: cannot write to standard output: %s\n", strerror(errno));
        code = EXIT_BROKEN;
    }
    // The functions that a failure cuts short have freed nothing, which is no leak.
    if (failure)
        quick_exit(code);
    exit(code);
}

void fail_with(const struct error *error) {
    if (!failure)
        failure = g_memdup2(error, sizeof *error);
    end_with((int)failure->code);
}
