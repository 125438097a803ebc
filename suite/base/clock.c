#include "suite/base/clock.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

static atomic_llong stop_milliseconds; // by now(), or 0

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

void nap(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)(1e9 * (seconds - (double)whole))}, NULL);
}

int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void note_stop(int signal) {
    (void)signal;
    if (!stop_requested())
        stop_milliseconds = (long long)(1000 * now());
}

void catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = note_stop, .sa_flags = SA_RESTART};
    struct sigaction before;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) // as under nohup
        sigaction(SIGHUP, &action, NULL);
}

bool stop_requested(void) {
    return stop_milliseconds != 0;
}

double seconds_since_stop(void) {
    return stop_requested() ? now() - (double)stop_milliseconds / 1000 : 0;
}
