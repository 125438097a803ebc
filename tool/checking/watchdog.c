#include "tool/checking/driver_run.h"

// Seconds on the clock.
static const double STALL_SECONDS = 1;
static const double SLEEP_ALLOWANCE = 2;

static const size_t LARGEST_LEAK = (size_t)1 << 30;

bool watchdog_sees_move(const struct watchdog *watchdog, const struct heartbeat *heartbeat,
                        uint64_t progress) {
    return watchdog->moved_at == 0 || progress != watchdog->progress ||
           heartbeat->calls != watchdog->calls || heartbeat->process != watchdog->process;
}

enum pulse watchdog_look(struct watchdog *watchdog, const struct heartbeat *heartbeat,
                         uint64_t progress, double call_seconds, double first_call_seconds) {
    struct process_state state;
    int process = heartbeat->process;
    bool is_first_call = heartbeat->is_first_call;
    if (process == 0 || !read_process_state(process, &state))
        return MOVING;
    // Tables that a first call builds are no leak, however large.
    if (process != watchdog->process)
        watchdog->settled_bytes = 0;
    if (watchdog->in_first_call > 0)
        watchdog->settled_bytes = state.memory_bytes;
    if (watchdog_sees_move(watchdog, heartbeat, progress)) {
        *watchdog = (struct watchdog){
            .progress = progress,
            .calls = heartbeat->calls,
            .process = process,
            .moved_at = now(),
            .cpu_then = state.cpu_seconds,
            .awake_at = now(),
            .longest_first_call = MAX(watchdog->longest_first_call, watchdog->in_first_call),
            .settled_bytes = watchdog->settled_bytes};
        return state.memory_bytes > watchdog->settled_bytes + LARGEST_LEAK ? LEAKING : MOVING;
    }

    // A process that waits for its turn on the CPU is not asleep, and nor is one that is stopped.
    if (!state.is_asleep || (heartbeat->solver == NOT_IN_A_SOLVER && heartbeat->way != EXITING))
        watchdog->awake_at = now();
    double used = state.cpu_seconds - watchdog->cpu_then;
    watchdog->allowed = is_first_call ? first_call_seconds : call_seconds;
    bool has_hung = used > watchdog->allowed ||
                    now() - watchdog->awake_at > watchdog->allowed + SLEEP_ALLOWANCE;
    watchdog->in_first_call = is_first_call && !has_hung ? used : 0;
    if (has_hung)
        return HUNG;
    if (watchdog->has_stalled || now() - watchdog->moved_at < STALL_SECONDS)
        return MOVING;
    watchdog->has_stalled = true;
    return STALLED;
}
