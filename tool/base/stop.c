// The user's request to stop.
#include "tool/base/base.h"

#include <stdatomic.h>

static atomic_llong stop_milliseconds; // by now(), or 0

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
    sigaction(SIGPIPE, &action, NULL); // as after `| head`: the reports are still to be written
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) // as under nohup
        sigaction(SIGHUP, &action, NULL);
}

bool stop_requested(void) {
    return stop_milliseconds != 0;
}

double seconds_since_stop(void) {
    return stop_requested() ? now() - (double)stop_milliseconds / 1000 : 0;
}
