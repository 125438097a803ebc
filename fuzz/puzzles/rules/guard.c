#include "fuzz/puzzles/rules/guard.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <time.h>

enum { EXIT_BAD_RULES = 2, BOARD_SHOWN = 4000 };
enum { TICK_NANOSECONDS = 200000000, TICKS_OF_A_HANG = 10 }; // of CPU time

struct guard guard;

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
static struct sigaction earlier[NSIG];
static bool has_hooks, is_on_guard;

// Only the first fault is written. The process is about to end, so nothing here needs to be safe in
// a signal's handler.
static void report(int line, const char *cause) {
    static char text[2 * BOARD_SHOWN];
    const ts_board *board = guard.function ? guard.board : NULL;
    guard.is_in_fast = false;
    int size = line ? snprintf(text, sizeof text, ":%d: %s", line, cause)
                    : snprintf(text, sizeof text, ": %s", cause);
    FILE *out = board ? fmemopen(text + size, sizeof text - (size_t)size - 1, "w") : NULL;
    if (out) {
        fputs("\nThat is on this board:\n", out);
        show_board(out, board);
        fclose(out);
        text[strlen(text) - 1] = '\0';
    }
    leave_rules();
    if (guard.on_fault)
        guard.on_fault(text);
    char path[PATH_MAX];
    const char *module = getenv(ENV_PLAIN_RULES);
    snprintf(path, sizeof path, "%s" FAULT_SUFFIX, module ? module : "");
    int file = module ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : STDERR_FILENO;
    if (file >= 0)
        dprintf(file, "%s", text);
}

void rules_fault(int line, const char *format, ...) {
    char cause[800];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report(line, cause);
    _exit(EXIT_BAD_RULES);
}

static void report_deed(const char *deed) {
    char cause[200];
    snprintf(cause, sizeof cause, "%s() %s%s%s", guard.function, deed,
             guard.line ? ", after its call on this line" : "",
             guard.is_in_fast ? " (it was called by fast)" : "");
    report(guard.line, cause);
}

// The handler that was there before then runs, since a sanitizer's names the line.
static void on_crash(int number, siginfo_t *details, void *) {
    if (guard.function)
        report_deed(number == SIGFPE ? "divides by zero" : "crashes");
    sigaction(number, &earlier[number], NULL);
    if (details->si_code <= 0 || number == SIGTRAP)
        raise(number);
}

static void on_tick(int) {
    static unsigned steps;
    static unsigned long long progress;
    static int ticks;
    ticks =
        guard.function && guard.steps == steps && guard.search.progress == progress ? ticks + 1 : 0;
    progress = guard.search.progress;
    steps = guard.steps;
    if (ticks < TICKS_OF_A_HANG)
        return;
    report_deed("hangs: look for a loop that never ends");
    _exit(EXIT_BAD_RULES);
}

static void on_exit_call(void) {
    if (guard.function)
        report_deed("calls exit()");
}

// A fork has no timer, and may have had its handlers reset.
static void on_fork(void) {
    is_on_guard = false;
}

// At the first call and not at loading, since libFuzzer sets no handler where it finds one.
static void set_handlers(void) {
    static char memory[128 << 10];
    stack_t stack = {.ss_sp = memory, .ss_size = sizeof memory};
    sigaltstack(&stack, NULL);
    struct sigaction crash = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof CRASHES / sizeof *CRASHES; i++) {
        struct sigaction before;
        sigaction(CRASHES[i], &crash, &before);
        if (before.sa_sigaction != on_crash)
            earlier[CRASHES[i]] = before;
    }
    if (!has_hooks) {
        atexit(on_exit_call);
        pthread_atfork(NULL, NULL, on_fork);
    }
    has_hooks = true;
}

// A timer on the whole process would make its CPU clock, which the benchmark reads, move in ticks.
// Its signal is one that no solver is likely to use for a timer of its own.
static void start_timer(void) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX - 3};
    struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    sigaction(event.sigev_signo, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART},
              NULL);
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){tick, tick}, NULL);
}

void enter_rules(const char *function, const ts_board *board) {
    if (!is_on_guard) {
        set_handlers();
        start_timer();
        is_on_guard = true;
    }
    guard.steps++;
    guard.line = 0;
    guard.board = board;
    guard.function = function;
}
