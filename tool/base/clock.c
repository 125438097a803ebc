#include "tool/base/clock.h"

#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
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

// A container may see every core of its host, and be allowed the time of only a few.
static int cores_in_quota(void) {
    char text[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    char *rest = file ? fgets(text, sizeof text, file) : NULL;
    if (file)
        fclose(file);
    long quota = rest ? strtol(text, &rest, 10) : 0;
    long period = rest ? strtol(rest, NULL, 10) : 0;
    return quota > 0 && period > 0 ? (int)((quota + period - 1) / period) : INT_MAX;
}

int core_count(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    int quota = cores_in_quota();
    return count < quota ? count : quota;
}

static void note_stop(int number) {
    if (!stop_requested())
        stop_milliseconds = (long long)(1000 * now());
    if (seconds_since_stop() > 5) {
        signal(number, SIG_DFL);
        raise(number);
    }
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
