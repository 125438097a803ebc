// A supervisor stands between twinsolve and one program. It holds the program to its limits, and it
// adopts whatever the program leaves behind, so each process that it ends is its own descendant.
// SIGTERM, which it also gets when its parent dies, tells it to stop the program.
#include "tool/base/base.h"

#include <dirent.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <ucontext.h>

static const long TICK_NANOSECONDS = 20000000;

// Only root may raise the hard limit.
static void set_soft_limit(unsigned resource, rlim_t wanted) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 &&
        setrlimit(resource, &(struct rlimit){wanted, MAX(wanted, limit.rlim_max)}) != 0)
        setrlimit(resource, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static const struct command *called;

static void call_function(void) {
    _exit(called->function(called->context));
}

// A process's own stack has only the room that it was given at its start, so a fork needs another.
static void call_on_new_stack(const struct command *command) {
    called = command;
    size_t size = MAX(command->stack_bytes, PLAIN_STACK_BYTES);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = must_map(size), .ss_size = size};
    mprotect(context.uc_stack.ss_sp, 1 << 20, PROT_NONE);
    makecontext(&context, call_function, 0);
    setcontext(&context);
}

void take_on_environment(const struct command *command) {
    if (command->is_all_environment)
        clearenv();
    FOR_EACH (char *, setting, command->environment)
        putenv(setting);
}

// Returns only if the program could not start.
static void become(const struct command *command, int out, int failure_pipe) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    const int files[] = {command->in, out, command->err};
    for (int i = 0; i < 3; i++)
        if (dup2(files[i] ? files[i] : open("/dev/null", O_RDWR | O_CLOEXEC), i) < 0)
            return;
    for (size_t i = 0; i < G_N_ELEMENTS(command->shared); i++)
        if (command->shared[i] && fcntl(command->shared[i], F_SETFD, 0) < 0)
            return;
    take_on_environment(command);
    // Runs then repeat, and gcc's sanitizers start on kernels that would randomize too many bits.
    personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
    set_soft_limit(RLIMIT_CORE, 0);
    if (command->stack_bytes)
        set_soft_limit(RLIMIT_STACK, command->stack_bytes);
    if (command->folder && chdir(command->folder) != 0)
        return;
    if (command->function) {
        close(failure_pipe);
        call_on_new_stack(command);
    }
    g_ptr_array_add(command->arguments, NULL);
    execvp(command->arguments->pdata[0], (char **)command->arguments->pdata);
}

// The next process in /proc, or 0 after the last. With a session, only those in it are read, since
// that is done many times a second and a desktop has hundreds of others.
static pid_t next_process(DIR *all, pid_t session, struct process_state *state) {
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0 && (!session || getsid(id) == session) && read_process_state(id, state))
            return id;
    }
    if (all)
        closedir(all);
    return 0;
}

struct consumption {
    double cpu_seconds;
    size_t memory_bytes;
};

static struct consumption session_usage(pid_t session) {
    struct consumption total = {0};
    struct process_state state;
    for (DIR *all = opendir("/proc"); next_process(all, session, &state);) {
        total.cpu_seconds += state.cpu_seconds;
        total.memory_bytes += state.memory_bytes;
    }
    return total;
}

// Killing a child makes its children ours, so this repeats until none is left.
static void end_descendants(void) {
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped > 0)
            continue;
        int killed = 0;
        struct process_state state;
        DIR *all = opendir("/proc");
        for (pid_t id; (id = next_process(all, 0, &state));)
            killed += state.parent == getpid() && kill(id, SIGKILL) == 0;
        if (killed == 0)
            return;
        waitpid(-1, NULL, 0);
    }
}

static bool is_larger(int fd, size_t most) {
    struct stat status;
    return most && fd && fstat(fd, &status) == 0 && (size_t)status.st_size > most;
}

// END_EXITED if no limit is passed.
static enum end limit_passed(const struct command *command, struct consumption usage,
                             double seconds) {
    struct limits limits = command->limits;
    if (is_larger(command->out, limits.output_bytes) ||
        is_larger(command->err, limits.output_bytes))
        return END_OF_OUTPUT;
    if (limits.memory_bytes && usage.memory_bytes > limits.memory_bytes)
        return END_OF_MEMORY;
    if (limits.cpu_seconds > 0 && usage.cpu_seconds > limits.cpu_seconds)
        return END_OF_TIME;
    if (limits.wall_seconds > 0 && seconds > limits.wall_seconds)
        return END_OF_WALL_TIME;
    return END_EXITED;
}

// The child is left unreaped, so that its id and its group's cannot pass to another process.
static bool has_exited(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Sets the end for the program, and the end to read from, which raises SIGIO. That is -1 if the
// program writes to the file itself.
static bool open_output(const struct command *command, int ends[2]) {
    ends[0] = -1;
    ends[1] = command->out;
    return !command->pipes_out ||
           (pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETOWN, getpid()) == 0 &&
            fcntl(ends[0], F_SETFL, O_ASYNC | O_NONBLOCK) == 0);
}

// One read empties a pipe of the usual size.
static bool pass_output_on(int pipe, int file) {
    static char bytes[1 << 16];
    ssize_t size = pipe < 0 ? 0 : read(pipe, bytes, sizeof bytes);
    return size > 0 && write(file, bytes, (size_t)size) == size;
}

static enum end watch(const struct command *command, pid_t child, int output) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGIO);
    sigaddset(&awaited, SIGTERM);
    bool has_limits = command->limits.cpu_seconds > 0 || command->limits.memory_bytes;
    for (double start = now(), measured = start; !has_exited(child);) {
        if (sigtimedwait(&awaited, NULL, &(struct timespec){0, TICK_NANOSECONDS}) == SIGTERM) {
            kill(child, SIGINT);
            for (start = now(); now() - start < command->grace_seconds && !has_exited(child);)
                nap(0.005);
            return END_STOPPED;
        }
        pass_output_on(output, command->out);
        struct consumption usage = {0};
        if (has_limits && now() - measured >= (double)TICK_NANOSECONDS / 1e9 &&
            !has_exited(child)) {
            usage = session_usage(child);
            measured = now();
        }
        enum end end = limit_passed(command, usage, now() - start);
        if (end != END_EXITED)
            return end;
    }
    return END_EXITED;
}

struct ending supervise(const struct command *command, pid_t parent) {
    setpgid(0, 0); // Ctrl-C is for twinsolve, which then stops things in order
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        return (struct ending){.end = END_STOPPED};
    int failure[2];
    int output[2];
    pid_t child = open_output(command, output) && pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        become(command, output[1], failure[1]);
    int error = errno;
    if (child == 0)
        _exit(write(failure[1], &error, sizeof error) < 0);
    if (child < 0 || (close(failure[1]) == 0 && read(failure[0], &error, sizeof error) > 0)) {
        end_descendants();
        return (struct ending){.end = END_NOT_STARTED, .code = error};
    }

    enum end end = watch(command, child, output[0]);
    kill(-child, SIGKILL);
    int status = 0;
    struct rusage used = {0};
    wait4(child, &status, 0, &used);
    end_descendants();
    while (pass_output_on(output[0], command->out))
        continue;
    // The child's peak includes what it had from this process before it became the program.
    struct rusage own;
    getrusage(RUSAGE_SELF, &own);
    if (end == END_EXITED)
        end =
            limit_passed(command,
                         (struct consumption){.memory_bytes = used.ru_maxrss > own.ru_maxrss + 2048
                                                                  ? (size_t)used.ru_maxrss * 1024
                                                                  : 0},
                         0);
    double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                     (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    if (end == END_EXITED && WIFSIGNALED(status))
        return (struct ending){END_SIGNALLED, WTERMSIG(status), seconds};
    return (struct ending){end, WEXITSTATUS(status), seconds};
}
