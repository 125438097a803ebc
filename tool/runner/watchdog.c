#include "tool/runner/driver_run.h"

// Seconds on the clock.
constexpr double SLEEP_ALLOWANCE = 2;
// Seconds of CPU time. The oracle's are never the solver's, however many they are.
constexpr double LONGEST_BETWEEN_CALLS = 120;

static const size_t LARGEST_LEAK = (size_t)1 << 30;

bool watchdog_sees_move(const struct watchdog *watchdog, const struct activity *activity,
                        uint64_t progress) {
    return watchdog->moved_at == 0 || progress != watchdog->progress ||
           activity->calls != watchdog->calls || activity->process != watchdog->process;
}

enum pulse watchdog_look(struct watchdog *watchdog, const struct activity *activity,
                         uint64_t progress, double call_seconds, double first_call_seconds) {
    struct process_state state;
    int process = activity->process;
    // This is read before the count of calls, so that it is of the same call if that has not moved.
    struct moment moment = {activity->solver, activity->limit, activity->call_kind,
                            activity->is_first_call};
    double factor = activity->time_factor;
    if (process == 0 || !read_process_state(process, &state))
        return MOVING;
    // Tables that a first call builds are no leak, however large.
    if (process != watchdog->process)
        watchdog->settled_bytes = 0;
    if (watchdog->in_first_call > 0)
        watchdog->settled_bytes = state.memory_bytes;
    if (watchdog_sees_move(watchdog, activity, progress)) {
        *watchdog = (struct watchdog){
            .progress = progress,
            .calls = activity->calls,
            .process = process,
            .moved_at = now(),
            .cpu_then = state.cpu_seconds,
            .awake_at = now(),
            .longest_first_call = MAX(watchdog->longest_first_call, watchdog->in_first_call),
            .settled_bytes = watchdog->settled_bytes};
        return state.memory_bytes > watchdog->settled_bytes + LARGEST_LEAK ? LEAKING : MOVING;
    }

    double used = state.cpu_seconds - watchdog->cpu_then;
    // A process that waits for its turn on the CPU is not asleep, and nor is one that is stopped.
    bool is_in_solver = moment.solver != NOT_IN_A_SOLVER || moment.call_kind == EXITING;
    if (!state.is_asleep || !is_in_solver)
        watchdog->awake_at = now();
    if (!is_in_solver)
        return used > LONGEST_BETWEEN_CALLS ? STUCK : MOVING;

    double taken = MAX(used, now() - watchdog->awake_at - SLEEP_ALLOWANCE);
    watchdog->moment = moment;
    watchdog->allowed = moment.is_first_call ? MAX(first_call_seconds, factor * call_seconds)
                                             : factor * call_seconds;
    watchdog->in_first_call = moment.is_first_call && taken <= watchdog->allowed ? used : 0;
    if (taken > watchdog->allowed)
        return HUNG;
    if (watchdog->was_slow || taken < factor * HANG_SECONDS)
        return MOVING;
    watchdog->was_slow = true;
    return SLOW_CALL;
}
