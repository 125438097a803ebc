// The program that is a variant's driver, and how it is started.
#include "tool/runner/driver_run.h"

static const char *driver_path(const struct selection *selection, enum variant variant) {
    const char *name = joined("driver-", variant_name(variant));
    if (variant == PLAIN || variant == CC_SANITIZED)
        return "/proc/self/exe";
    // Coverage is the same whatever the sanitizer.
    return variant == COVERAGE ? home_target(name) : built_file(selection->choice, name);
}

const struct error *why_no_driver(const struct selection *selection, enum variant variant) {
    bool is_this_program = variant == PLAIN || variant == CC_SANITIZED;
    return first_error(is_this_program ? NULL : why_not_current(driver_path(selection, variant)),
                       why_no_variant(selection, variant));
}

void spell_driver(const struct selection *selection, enum variant variant, bool names_lines,
                  struct command *command) {
    strings_add_each(command->arguments, driver_path(selection, variant));
    strings_add(command->arguments, DRIVER_ARGUMENT);
    set_sanitizer_environment(command, names_lines);
    command->stack_bytes = variant == PLAIN ? PLAIN_STACK_BYTES : SANITIZED_STACK_BYTES;
    // A sanitizer's runtime must come before any other library.
    if (variant != PLAIN)
        strings_add(command->environment, "LD_PRELOAD=%s",
                    variant == CC_SANITIZED ? cc_sanitizer_runtime() : "");
}

void spell_request(const struct request *request, struct command *command) {
    spell_driver(request->selection, request->variant, request->reports_with_lines > 0, command);
    selection_set_environment(request->selection, request->variant, true, command);
    strings_add(command->environment, "LLVM_PROFILE_FILE=%s",
                request->profile ? request->profile : "/dev/null");
}

void become_driver(const struct request *request) {
    struct driver_run run = {.request = *request};
    make_job(&run);
    run.job->is_in_debugger = true;
    keep_temporary_folders_through_exec();
    AUTO_COMMAND command = command_new();
    spell_request(request, &command);
    take_on_environment(&command);
    const char *program = real_path(command.arguments->pdata[0]);
    fflush(NULL);
    if (program && dup2(run.job_file, STDIN_FILENO) >= 0)
        execl(program, program, DRIVER_ARGUMENT, NULL);
    broken("cannot start the driver: %s", strerror(errno));
}
