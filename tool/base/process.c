#include "tool/base/process.h"

#include "tool/base/clock.h"
#include "tool/base/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void command_free(struct command *command) {
    strings_free(&command->arguments);
    strings_free(&command->environment);
}

bool process_start(struct process *process, const struct command *command,
                   struct trouble *trouble) {
    int news[2];
    if (pipe2(news, O_CLOEXEC) != 0)
        return broken(trouble, "cannot make a pipe: %s", strerror(errno));
    // Blocked from before the fork, so that the keeper misses no signal.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid();
    pid_t keeper = fork();
    int error = errno;
    if (keeper == 0) {
        struct ending ending = keep(command, parent);
        _exit(write(news[1], &ending, sizeof ending) < 0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(news[1]);
    if (keeper < 0) {
        close(news[0]);
        return broken(trouble, "cannot start %s: %s", command->arguments.items[0], strerror(error));
    }
    *process = (struct process){keeper, news[0]};
    return true;
}

bool process_has_ended(const struct process *process, double wait_seconds) {
    struct pollfd news = {.fd = process->news, .events = POLLIN};
    return poll(&news, 1, (int)(1000 * wait_seconds)) > 0;
}

void process_stop(const struct process *process) {
    if (process->keeper)
        kill(process->keeper, SIGTERM);
}

struct ending process_wait(struct process *process) {
    struct ending ending = {END_LOST, 0};
    while (read(process->news, &ending, sizeof ending) < 0 && errno == EINTR)
        continue;
    close(process->news);
    while (waitpid(process->keeper, NULL, 0) < 0 && errno == EINTR)
        continue;
    *process = (struct process){0};
    return ending;
}

void process_close(struct process *process) {
    process_stop(process);
    if (process->keeper)
        process_wait(process);
}

struct ending process_wait_or_stop(struct process *process, double patience) {
    while (!process_has_ended(process, 0.05))
        if (seconds_since_stop() > patience)
            process_stop(process);
    return process_wait(process);
}

bool process_run(const struct command *command, double patience, struct ending *ending,
                 struct trouble *trouble) {
    struct process process = {0};
    if (!process_start(&process, command, trouble))
        return false;
    *ending = process_wait_or_stop(&process, patience);
    return true;
}

struct phrase describe_ending(struct ending ending) {
    static const char *const plain[] = {
        [END_LOST] = "was killed",
        [END_STOPPED] = "was stopped",
        [END_OF_TIME] = "ran out of time",
        [END_OF_MEMORY] = "ran out of memory",
        [END_OF_OUTPUT] = "flooded its output",
    };
    struct phrase phrase;
    if (ending.end == END_EXITED)
        snprintf(phrase.text, sizeof phrase.text, "exited with code %d", ending.code);
    else if (ending.end == END_SIGNALLED)
        snprintf(phrase.text, sizeof phrase.text, "died of signal %d (%s)", ending.code,
                 strsignal(ending.code));
    else if (ending.end == END_NOT_STARTED)
        snprintf(phrase.text, sizeof phrase.text, "did not start: %s", strerror(ending.code));
    else
        snprintf(phrase.text, sizeof phrase.text, "%s", plain[ending.end]);
    return phrase;
}
