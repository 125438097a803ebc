#include "tool/checking/watchdog.h"

#include "tool/base/clock.h"
#include "tool/base/machine.h"

// Seconds on the clock.
static const double STALL_SECONDS = 1;
static const double SLEEP_ALLOWANCE = 2;

bool watchdog_sees_move(const struct watchdog *watchdog, const struct heartbeat *heartbeat,
                        uint64_t progress) {
    return watchdog->moved_at == 0 || progress != watchdog->progress ||
           heartbeat->calls != watchdog->calls || heartbeat->process != watchdog->process;
}

enum pulse watchdog_look(struct watchdog *watchdog, const struct heartbeat *heartbeat,
                         uint64_t progress, double hang_seconds) {
    struct process_state state;
    int process = heartbeat->process;
    if (process == 0 || !read_process_state(process, &state))
        return MOVING;
    if (watchdog_sees_move(watchdog, heartbeat, progress)) {
        *watchdog = (struct watchdog){.progress = progress,
                                      .calls = heartbeat->calls,
                                      .process = process,
                                      .moved_at = now(),
                                      .cpu_then = state.cpu_seconds,
                                      .awake_at = now(),
                                      .has_stalled = false,
                                      .memory_bytes = state.memory_bytes};
        return MOVING;
    }

    // A process that waits for its turn on the CPU is not asleep, and nor is one that is stopped.
    if (!state.is_asleep || heartbeat->solver == NOT_IN_A_SOLVER)
        watchdog->awake_at = now();
    if (state.cpu_seconds - watchdog->cpu_then > hang_seconds ||
        now() - watchdog->awake_at > hang_seconds + SLEEP_ALLOWANCE)
        return HUNG;
    if (watchdog->has_stalled || now() - watchdog->moved_at < STALL_SECONDS)
        return MOVING;
    watchdog->has_stalled = true;
    return STALLED;
}
