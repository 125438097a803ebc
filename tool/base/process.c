#include "tool/base/base.h"

#include <poll.h>

static GArray *supervisors; // of pid_t: those that have not been waited for

struct command command_new(void) {
    return (struct command){.arguments = strings_new(), .environment = strings_new()};
}

void command_clear(struct command *command) {
    g_ptr_array_unref(command->arguments);
    g_ptr_array_unref(command->environment);
}

void stop_all_processes(void) {
    for (guint i = 0; supervisors && i < supervisors->len; i++)
        kill(g_array_index(supervisors, pid_t, i), SIGTERM);
    for (guint i = 0; supervisors && i < supervisors->len; i++)
        while (waitpid(g_array_index(supervisors, pid_t, i), NULL, 0) < 0 && errno == EINTR)
            continue;
    g_clear_pointer(&supervisors, g_array_unref);
}

struct process process_start(const struct command *command) {
    if (!supervisors) {
        supervisors = g_array_new(false, false, sizeof(pid_t));
        at_quick_exit(stop_all_processes);
    }
    int news[2];
    if (pipe2(news, O_CLOEXEC) != 0)
        broken("cannot make a pipe: %s", strerror(errno));
    // Blocked from before the fork, so that the supervisor misses no signal.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    fflush(NULL); // or the fork could print it again
    pid_t parent = getpid();
    pid_t supervisor = fork();
    int cause = errno;
    if (supervisor == 0) {
        // A job that fails in a fork must leave the command's reports and children alone.
        forget_last_steps();
        g_array_set_size(supervisors, 0);
        struct ending ending = supervise(command, parent);
        _exit(write(news[1], &ending, sizeof ending) < 0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(news[1]);
    if (supervisor < 0)
        broken("cannot start a process: %s", strerror(cause));
    g_array_append_val(supervisors, supervisor);
    return (struct process){supervisor, news[0]};
}

bool process_has_ended(const struct process *process, double wait_seconds) {
    struct pollfd news = {.fd = process->news, .events = POLLIN};
    return poll(&news, 1, (int)(1000 * wait_seconds)) > 0;
}

void process_stop(const struct process *process) {
    if (process->supervisor)
        kill(process->supervisor, SIGTERM);
}

struct ending process_wait(struct process *process) {
    struct ending ending = {.end = END_LOST};
    while (read(process->news, &ending, sizeof ending) < 0 && errno == EINTR)
        continue;
    close(process->news);
    while (waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    for (guint i = 0; i < supervisors->len; i++)
        if (g_array_index(supervisors, pid_t, i) == process->supervisor)
            g_array_remove_index_fast(supervisors, i);
    *process = (struct process){0};
    return ending;
}

void process_close(struct process *process) {
    process_stop(process);
    if (process->supervisor)
        process_wait(process);
}

struct ending process_wait_or_stop(struct process *process, double patience) {
    while (!process_has_ended(process, 0.05))
        if (seconds_since_stop() > patience)
            process_stop(process);
    return process_wait(process);
}

struct ending process_run(const struct command *command, double patience) {
    struct process process = process_start(command);
    return process_wait_or_stop(&process, patience);
}

const struct error *try_output_of(struct command *command, const char **output) {
    command->out = output_file();
    command->err = output_file();
    struct ending ending = process_run(command, 2);
    *output = ended_well(ending) ? interned(read_tail(command->out, SIZE_MAX, NULL)) : NULL;
    g_autofree char *log = read_tail(command->err, 4096, NULL);
    close_file(&command->out);
    close_file(&command->err);
    return *output ? NULL
                   : broken_error("%s %s%s", (const char *)command->arguments->pdata[0],
                                  describe_ending(ending), quoted_log(log, 20));
}

const char *output_of(struct command *command, bool may_fail) {
    const char *output;
    const struct error *error = try_output_of(command, &output);
    if (!may_fail)
        must(error);
    return output;
}

const char *output_of_words(const char *const *words, bool may_fail) {
    AUTO_COMMAND command = command_new();
    strings_add_all(command.arguments, words);
    return output_of(&command, may_fail);
}

bool was_ended_from_outside(struct ending ending) {
    const int signals[] = {SIGKILL, SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; ending.end == END_SIGNALLED && i < G_N_ELEMENTS(signals); i++)
        if (ending.code == signals[i])
            return true;
    return ending.end == END_LOST;
}

const char *describe_ending(struct ending ending) {
    static const char *const plain[] = {
        [END_LOST] = "was killed",
        [END_STOPPED] = "was stopped",
        [END_OF_TIME] = "ran out of CPU time",
        [END_OF_WALL_TIME] = "ran out of time on the clock",
        [END_OF_MEMORY] = "ran out of memory",
        [END_OF_OUTPUT] = "flooded its output",
    };
    if (ending.end == END_EXITED)
        return formatted("exited with code %d", ending.code);
    if (ending.end == END_SIGNALLED)
        return formatted("died of signal %d (%s)", ending.code, strsignal(ending.code));
    return ending.end == END_NOT_STARTED ? joined("did not start: ", strerror(ending.code))
                                         : plain[ending.end];
}

const char *note_on_stack(void) {
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max < PLAIN_STACK_BYTES
               ? formatted("This shell allows a stack of only %ju MB (ulimit -Hs). If it recurses "
                           "deeply, try it in another.\n",
                           (uintmax_t)stack.rlim_max >> 20)
               : "";
}
