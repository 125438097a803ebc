// Starts a driver, watches it, and starts it again after a board that ends it.
#include "tool/runner/driver_run.h"

enum { LOG_KEPT = 64 << 10, HANGS_WAITED_OUT = 3 };

// With exit(), so that the solvers' destructors run as they do in any other driver.
static int run_in_fork(void *context) {
    const struct request *request = context;
    exit(run_driver(request->work, request->context));
}

static void note_error(struct driver_run *run, const struct error *error) {
    run->error = first_error(run->error, error);
    run->is_cut_short |= run->error != NULL;
}

static void launch(struct driver_run *run, size_t first) {
    struct activity *activity = job_activity(run->job);
    run->job->first = run->job->current = first;
    run->job->has_started = activity->should_stop = false;
    activity->process = 0;
    activity->solver = NOT_IN_A_SOLVER;
    activity->call_kind = LOADING;
    close_file(&run->records);
    close_file(&run->log);
    close_file(&run->calls_file);
    run->calls_file = run->request.logs_calls ? output_file() : 0;
    run->job->log = (struct call_log){.file = run->calls_file};
    const struct source *source = source_of_part(run->request.selection);
    note_error(run, source ? why_libraries_changed(source) : NULL);
    if (run->error)
        return;

    AUTO_COMMAND command = command_new();
    spell_request(&run->request, &command);
    command.function = run->request.work ? run_in_fork : NULL;
    command.context = &run->request;
    command.in = run->job_file;
    command.shared[0] = run->calls_file;
    command.out = run->records = output_file();
    command.err = run->log = output_file();
    run->process = process_start(&command);
}

struct driver_run *driver_start(const struct request *request) {
    struct driver_run *run =
        NEW(struct driver_run, *request,
            g_ptr_array_new_with_free_func((GDestroyNotify)finding_free), .started = now());
    make_job(run);
    launch(run, 0);
    run->is_over = run->is_cut_short;
    return run;
}

static void read_records(struct driver_run *run) {
    const struct rules *rules = run->request.selection->puzzle->rules;
    size_t size = 0;
    g_autofree char *records = read_tail(run->records, SIZE_MAX, &size);
    for (size_t at = 0; at + sizeof(struct finding) <= size;) {
        g_autofree struct finding *finding = g_memdup2(records + at, sizeof *finding);
        const char *board = records + at + sizeof *finding;
        at += sizeof *finding +
              (finding->description_size ? finding->board_size + finding->description_size : 0);
        if (at > size || finding->index >= run->request.count)
            break;
        finding->kind = DISAGREEMENT;
        finding->board = driver_board(run, finding->index);
        finding->variant = (int)run->request.variant;
        g_strlcpy(finding->signature, plain_name(finding->signature), SIGNATURE_SIZE);
        if (finding->description_size)
            finding->description =
                g_strndup(board + finding->board_size, finding->description_size);
        if (finding->description_size && finding->is_on_relative)
            finding->relative = board_from_bytes(board, rules);
        g_ptr_array_add(run->findings, g_steal_pointer(&finding));
    }
}

static enum pulse look(struct driver_run *run) {
    const struct request *request = &run->request;
    bool is_plain = request->variant == PLAIN;
    double call = HANG_SECONDS * (is_plain ? 1 : SANITIZER_SLOWDOWN);
    double first = FIRST_CALL_SECONDS * (is_plain ? 1 : FIRST_CALL_SANITIZER_SLOWDOWN);
    // A solver that has hung is likely to on many boards, and by now its first call is known.
    call /= run->hangs < HANGS_WAITED_OUT ? 1 : 10;
    if (run->hangs > 0)
        first = call + 2 * run->watchdog.longest_first_call;
    if (request->hang_seconds > 0 && run->job->has_started)
        first = call = request->hang_seconds;
    return watchdog_look(&run->watchdog, job_activity(run->job), run->job->current, call, first);
}

// A sanitizer that is writing its report sleeps while the lines are looked up.
static bool is_reporting(const struct driver_run *run) {
    g_autofree char *log = read_tail(run->log, LOG_KEPT, NULL);
    const char *part;
    return run->request.variant != PLAIN && relevant_part(log, &part) > 0 &&
           now() - run->watchdog.moved_at < 30;
}

// Whether the current board fails in this build, in a process of its own.
static bool fails_alone(struct driver_run *run, enum variant variant) {
    g_autofree ts_board *board = driver_board(run, run->job->current);
    struct request request = {run->request.selection, variant, AS_REPLAY,
                              FIRST_FAILURE,          1,       (const ts_board *const *)&board,
                              .is_second_try = true};
    g_autoptr(DriverRun) again = drive(&request);
    note_error(run, again->error);
    return again->findings->len > 0;
}

// The kernel kills a process that takes too much memory just as a person would. If it does so
// again on the same board, that is the solver's doing.
static bool was_ended_by_another(struct driver_run *run, struct ending ending) {
    bool is_suspect = ending.end == END_SIGNALLED && ending.code == SIGKILL &&
                      job_activity(run->job)->solver != NOT_IN_A_SOLVER;
    return was_ended_from_outside(ending) &&
           !(is_suspect && (run->request.is_second_try || fails_alone(run, run->request.variant)));
}

static void note_death(struct driver_run *run, struct ending ending, enum pulse pulse) {
    const struct request *request = &run->request;
    struct activity *activity = job_activity(run->job);
    g_autofree char *log = read_tail(run->log, LOG_KEPT, NULL);
    note_error(run, fault_in_rules(log));
    if (run->error)
        return;
    bool is_loaded = run->job->has_started || activity->solver != NOT_IN_A_SOLVER;
    if (!is_loaded || pulse == STUCK || was_ended_by_another(run, ending)) {
        const char *excerpt = quoted_log(log, 12);
        run->has_not_started = !is_loaded;
        note_error(
            run,
            broken_error("the %s build of the solvers %s%s%s%s",
                         request->variant == PLAIN ? "plain" : "sanitized",
                         pulse == STUCK ? "stood still for minutes" : describe_ending(ending),
                         is_loaded ? ", which was no solver's doing" : " before it checked a board",
                         excerpt, request->variant == PLAIN || is_loaded ? "" : advice_on_start()));
        return;
    }
    // The sanitizers' frames are many times as large, so the plain build says whether it goes too
    // deep.
    if (request->variant != PLAIN && strstr(log, "Sanitizer: stack-overflow") &&
        request->mode != AS_CALLS && !fails_alone(run, PLAIN))
        return;
    bool has_hung = pulse == HUNG;
    g_autofree ts_board *current = driver_board(run, run->job->current);
    LOCAL_BOARD(board, request->selection->puzzle->rules);
    board_copy(board, current);
    // A job that makes its own boards has no current one when its solvers are loaded.
    if (request->work && activity->call_kind >= CALL_KINDS)
        make_quick_board(request->selection->puzzle, board);
    struct finding *finding =
        finding_of_death(&(struct death){board, activity, request->selection->solvers, ending,
                                         has_hung ? &run->watchdog : NULL, log});
    finding->index = MIN(run->job->current, request->count - 1);
    finding->variant = (int)request->variant;
    finding->calls_logged = run->job->log.entries;
    g_ptr_array_add(run->findings, finding);
    run->hangs += has_hung;
    run->request.reports_with_lines--;
}

bool driver_poll(struct driver_run *run, double seconds) {
    if (run->is_over)
        return true;
    const struct request *request = &run->request;
    struct activity *activity = job_activity(run->job);
    bool is_time_up = request->seconds > 0 &&
                      now() > run->started + request->seconds + run->watchdog.longest_first_call;
    enum pulse pulse = MOVING;
    if (!process_has_ended(&run->process, seconds)) {
        pulse = look(run);
        if (pulse == LEAKING || (is_time_up && !activity->is_first_call))
            activity->should_stop = true;
        pulse = pulse == HUNG && is_reporting(run) ? MOVING : pulse;
        run->is_cut_short = stop_requested() && seconds_since_stop() >= request->patience;
        if (pulse != HUNG && pulse != STUCK && !run->is_cut_short)
            return false;
        process_stop(&run->process);
    }

    struct ending ending = process_wait(&run->process);
    read_records(run);
    run->reached = MIN(run->job->current + 1, request->count);
    bool has_died = !run->is_cut_short && !(activity->call_kind == EXITING && ended_well(ending));
    if (has_died)
        note_death(run, ending, pulse);
    // A solver that cannot be loaded would fail on every board.
    bool goes_on = has_died ? (request->ends_at == NONE_IS_LAST || run->findings->len == 0) &&
                                  run->job->has_started
                            : activity->should_stop &&
                                  !(request->ends_at == FIRST_FAILURE && run->findings->len > 0);
    goes_on &=
        !run->is_cut_short && !is_time_up && (request->work || run->reached < request->count);
    if (goes_on && stop_requested())
        run->is_cut_short = true;
    else if (goes_on)
        launch(run, request->work ? 0 : run->reached);
    run->is_over = !goes_on || run->is_cut_short;
    run->ended = now();
    return run->is_over;
}

struct driver_run *drive(const struct request *request) {
    struct driver_run *run = driver_start(request);
    while (!driver_poll(run, 0.02))
        continue;
    return run;
}

void driver_free(struct driver_run *run) {
    if (!run)
        return;
    process_close(&run->process);
    munmap(run->job, job_size(run->job));
    close_file(&run->job_file);
    close_file(&run->records);
    close_file(&run->log);
    close_file(&run->calls_file);
    g_ptr_array_unref(run->findings);
    g_free(run);
}
