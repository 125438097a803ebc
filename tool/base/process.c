#include "tool/base/base.h"

#include <poll.h>

struct command command_new(void) {
    return (struct command){.arguments = strings_new(), .environment = strings_new()};
}

void command_clear(struct command *command) {
    g_ptr_array_unref(command->arguments);
    g_ptr_array_unref(command->environment);
}

bool process_start(struct process *process, const struct command *command, GError **error) {
    int news[2];
    if (pipe2(news, O_CLOEXEC) != 0)
        return broken(error, "cannot make a pipe: %s", strerror(errno));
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
        struct ending ending = supervise(command, parent);
        _exit(write(news[1], &ending, sizeof ending) < 0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(news[1]);
    if (supervisor < 0) {
        close(news[0]);
        return broken(error, "cannot start a process: %s", strerror(cause));
    }
    *process = (struct process){supervisor, news[0]};
    return true;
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

bool process_run(const struct command *command, double patience, struct ending *ending,
                 GError **error) {
    struct process process = {0};
    if (!process_start(&process, command, error))
        return false;
    *ending = process_wait_or_stop(&process, patience);
    return true;
}

const char *output_of(struct command *command, GError **error) {
    command->out = output_file(error);
    command->err = output_file(error);
    struct ending ending = {0};
    bool ran = command->out > 0 && command->err > 0 && process_run(command, 2, &ending, error);
    const char *output =
        ran && ended_well(ending) ? interned(read_tail(command->out, SIZE_MAX, NULL)) : NULL;
    if (ran && !output) {
        g_autofree char *log = read_tail(command->err, 4096, NULL);
        broken(error, "%s %s%s", (const char *)command->arguments->pdata[0],
               describe_ending(ending), quoted_log(log, 20));
    }
    close_file(&command->out);
    close_file(&command->err);
    return output;
}

const char *output_of_words(const char *const *words, GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_all(command.arguments, words);
    return output_of(&command, error);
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
