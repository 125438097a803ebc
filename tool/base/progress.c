#include "tool/base/base.h"

#include <stdatomic.h>
#include <sys/ioctl.h>

enum { TICK_NANOSECONDS = 200000000, LINE_SIZE = 256 };

static struct {
    char line[LINE_SIZE];
    double started, changed, printed;
    bool is_live, is_showing; // on a terminal
    atomic_bool is_due;       // the line is whole, and is wanted
} progress;

static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// In a log, lines come ever more slowly, so a long run does not fill it.
static double interval(double age) {
    return progress.is_live ? 0 : age < 1.5 ? 1 : age < 60 ? 5 : age < 3600 ? 30 : 300;
}

// It neither allocates nor locks a stream, since it may interrupt either.
static void on_tick(int) {
    int cause = errno;
    if (!progress.is_due || now() - progress.printed < interval(now() - progress.started))
        return;
    progress.printed = now();
    progress.is_showing = progress.is_live;
    char line[LINE_SIZE + 32];
    char shown[sizeof line + 2];
    int waited = (int)(now() - progress.changed);
    snprintf(line, sizeof line, waited < 2 ? "%s" : "%s (%d s on this step)", progress.line,
             waited);
    int width = MIN(terminal_width() - 1, LINE_SIZE);
    int size = progress.is_live ? snprintf(shown, sizeof shown, "\r%-*.*s", width, width, line)
                                : snprintf(shown, sizeof shown, "%s\n", line);
    [[maybe_unused]] ssize_t written = write(STDERR_FILENO, shown, (size_t)size);
    errno = cause;
}

// A fork has no such timer, and nor has a program that takes this one's place.
static void start_timer(void) {
    timer_t timer;
    struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    progress.is_live = is_terminal(stderr);
    progress.started = progress.printed = now();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    if (timer_create(CLOCK_MONOTONIC, NULL, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){tick, tick}, NULL);
}

void progress_show(const char *format, ...) {
    if (progress.started == 0)
        start_timer();
    fflush(stdout);
    progress.is_due = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(progress.line, sizeof progress.line, format, arguments);
    va_end(arguments);
    progress.changed = now();
    progress.is_due = true;
}

void progress_clear(void) {
    progress.is_due = false;
    if (progress.is_showing)
        fprintf(stderr, "\r%*s\r", MIN(terminal_width() - 1, LINE_SIZE), "");
    progress.is_showing = false;
}
