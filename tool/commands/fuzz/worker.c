// One engine at work.
#include "fuzz/engine/seen.h"
#include "tool/commands/fuzz/engines.h"

enum { LOG_KEPT = 16 << 10, LOG_MAX = 1 << 20 };

static void furnish(struct worker *worker, const char *parent, const char *label) {
    worker->folder = make_unique_folder(joined(parent, "/", label, "-"));
    const char *pending = path_of(worker->folder, PENDING_FOLDER);
    worker->counters = shared_memory(counters_size(worker->launch.selection->puzzle->rules),
                                     &worker->counters_file);
    worker->log = output_file();
    make_folders(pending);
    engine_furnish(&worker->launch, worker->folder);
}

void worker_start(struct worker *worker, const char *parent, const char *label) {
    *worker = (struct worker){.launch = worker->launch};
    const struct launch *launch = &worker->launch;
    furnish(worker, parent, label);

    AUTO_COMMAND command = command_new();
    command.out = command.err = worker->log;
    command.shared[0] = worker->counters_file;
    command.shared[1] = launch->seen_file;
    command.stack_bytes = SANITIZED_STACK_BYTES;
    command.grace_seconds = 1.5; // AFL++ leaks its shared memory unless it is given time to stop
    set_sanitizer_environment(&command, false);
    selection_set_environment(launch->selection, SANITIZED, false, &command);
    speed_up_engine(launch->selection, &command);
    strings_add(command.environment, ENV_COUNTERS "=/proc/self/fd/%d", worker->counters_file);
    const char *folder = real_path(worker->folder);
    command.folder = folder ? folder : worker->folder;
    strings_add(command.environment, ENV_FOLDER "=%s", absolute_path("."));
    strings_add(command.environment, ENV_PENDING "=%s/" PENDING_FOLDER, command.folder);
    strings_add_each(command.environment, "LD_PRELOAD", ENV_SEEN);
    if (launch->seen_file)
        strings_add(command.environment, ENV_SEEN "=/proc/self/fd/%d", launch->seen_file);
    if (launch->keep_going)
        strings_add(command.environment, ENV_KEEP_GOING "=1");
    launch->engine->fuzz(launch, &command);
    worker->process = process_start(&command);
}

void worker_close(struct worker *worker) {
    process_close(&worker->process);
    close_file(&worker->log);
    close_file(&worker->counters_file);
    if (worker->counters)
        munmap(worker->counters, counters_size(worker->launch.selection->puzzle->rules));
    *worker = (struct worker){.launch = worker->launch};
}

ts_board *worker_board(const struct worker *worker) {
    const struct rules *rules = worker->launch.selection->puzzle->rules;
    struct counters *counters = worker->counters;
    return board_from_bytes(history_board(counters, rules, counters->executions - 1), rules);
}

// AFL++ has a variable to turn its colours off, but sleeps to warn that it is mistyped.
char *worker_log(const struct worker *worker) {
    g_autofree char *log = read_tail(worker->log, LOG_KEPT, NULL);
    return without_colour(log);
}

enum pulse worker_pulse(struct worker *worker) {
    if (lseek(worker->log, 0, SEEK_END) > LOG_MAX) {
        g_autofree char *log = worker_log(worker);
        if (ftruncate(worker->log, 0) == 0)
            dprintf(worker->log, "%s", log);
    }
    struct counters *counters = worker->counters;
    if (counters->executions == 0)
        return MOVING;
    return watchdog_look(&worker->watchdog, counters_activity(counters), counters->executions,
                         HANG_SECONDS * SANITIZER_SLOWDOWN,
                         FIRST_CALL_SECONDS * FIRST_CALL_SANITIZER_SLOWDOWN);
}

void worker_died(const struct worker *worker, struct ending ending) {
    g_autofree char *log = worker_log(worker);
    const char *excerpt = quoted_log(last_lines(log, 6), 6);
    uint64_t executions = worker->counters->executions;
    broken("%s on %s %s after %s, and no board explains it.%s%s%s", worker->launch.engine->name,
           worker->launch.selection->puzzle->name, describe_ending(ending),
           counted(executions, "execution"), *excerpt ? " The end of its log" : "", excerpt,
           executions ? "" : advice_on_start());
}
