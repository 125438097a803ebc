#include "tool/runner/driver_run.h"
#include "fuzz/boards/answer.h"

enum { LOG_KEPT = 64 << 10, HANGS_WAITED_OUT = 3 };

static const char *driver_path(const struct selection *selection, enum variant variant) {
    const char *name = joined("driver-", variant_name(variant));
    if (variant == PLAIN || variant == CC_SANITIZED)
        return "/proc/self/exe";
    // Coverage is the same whatever the sanitizer.
    return selection_built_file(variant == COVERAGE ? &(struct selection){0} : selection, name);
}

const struct error *why_no_driver(const struct selection *selection, enum variant variant) {
    bool is_this_program = variant == PLAIN || variant == CC_SANITIZED;
    return first_error(is_this_program ? NULL : why_not_current(driver_path(selection, variant)),
                       why_no_variant(selection, variant));
}

void request_history(struct request *request, const struct history *history) {
    bool has_calls = history->mode == AS_CALLS;
    request->mode = history->mode;
    request->boards = boards_in(history->boards);
    request->calls = has_calls ? history : NULL;
    request->count = has_calls ? history->calls->len : history->boards->len;
    request->reach.calls = history->calls_made;
}

static void fill_job(struct job *job, const struct request *request) {
    g_autoptr(GHashTable) seen = hashes_new();
    for (size_t i = 0, start = 0; i < job->board_count;
         start += board_bytes(request->boards[i++])) {
        job_board_starts(job)[i] = start;
        board_copy(job_board(job, i), request->boards[i]);
        if (job->mode == AS_REPLAY && !hashes_add(seen, board_hash(request->boards[i])))
            job_answers(job)[i] = REPEATED_BOARD;
    }
    if (request->calls)
        memcpy(job_calls(job), request->calls->calls->data, job->count * sizeof(struct call));
}

static void make_job(struct driver_run *run) {
    const struct request *request = &run->request;
    struct job job = {
        .puzzle = puzzle_index(request->puzzle),
        .mode = request->mode,
        .reach = request->reach,
        .count = request->count,
        .board_count = !request->boards ? 0
                       : request->calls ? request->calls->boards->len
                                        : request->count,
        .explains = request->explains,
        .prints = request->variant == COVERAGE,
        .stops_at_first_failure = request->ends_at == FIRST_FAILURE,
        .is_numbered = request->size,
        .first_number = request->first_number,
    };
    for (size_t i = 0; i < job.board_count; i++)
        job.boards_size += board_bytes(request->boards[i]);
    if (job.is_numbered)
        memcpy(job.size, request->size, sizeof job.size);
    run->job = shared_memory(job_size(&job), &run->job_file);

    *run->job = job;
    fill_job(run->job, request);
}

void spell_driver(const struct selection *selection, enum variant variant, bool names_lines,
                  struct command *command) {
    strings_add_each(command->arguments, driver_path(selection, variant));
    strings_add(command->arguments, DRIVER_ARGUMENT);
    set_sanitizer_environment(command, names_lines);
    command->stack_bytes = variant == PLAIN ? PLAIN_STACK_BYTES : SANITIZED_STACK_BYTES;
    // A sanitizer's runtime must come before any other library.
    if (variant != PLAIN)
        strings_add(command->environment, "LD_PRELOAD=%s",
                    variant == CC_SANITIZED ? cc_sanitizer_runtime() : "");
}

static void spell_command(const struct request *request, struct command *command) {
    spell_driver(request->selection, request->variant, request->reports_with_lines > 0, command);
    selection_set_environment(request->selection, request->puzzle, request->variant, true, command);
    strings_add(command->environment, "LLVM_PROFILE_FILE=%s",
                request->profile ? request->profile : "/dev/null");
}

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
    spell_command(&run->request, &command);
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

// While a job makes its boards none is current, and the activity record's stands for it.
ts_board *driver_board(const struct driver_run *run, size_t index) {
    const struct request *request = &run->request;
    const struct rules *rules = request->puzzle->rules;
    if (run->job->mode == AS_CALLS)
        return board_from_bytes(job_board(run->job, job_calls(run->job)[index].board), rules);
    if (!request->size)
        return board_from_bytes(index < run->job->board_count
                                    ? job_board(run->job, index)
                                    : activity_board(job_activity(run->job)),
                                rules);
    ts_board *board = board_new(rules);
    request->puzzle->numbering->board_at(request->size, request->first_number + index, board);
    return board;
}

struct history *driver_history(const struct driver_run *run, const struct finding *finding) {
    return history_of_log(&run->job->log, finding->calls_logged, MAX(finding->place, 0),
                          run->request.puzzle->rules);
}

static void read_records(struct driver_run *run) {
    const struct rules *rules = run->request.puzzle->rules;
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
    struct request request = {
        run->request.selection,          run->request.puzzle,  variant, AS_REPLAY, FIRST_FAILURE, 1,
        (const ts_board *const *)&board, .is_second_try = true};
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
    LOCAL_BOARD(board, request->puzzle->rules);
    board_copy(board, current);
    // A job that makes its own boards has no current one when its solvers are loaded.
    if (request->work && activity->call_kind >= CALL_KINDS)
        make_quick_board(request->puzzle, board);
    struct finding *finding = finding_of_death(
        &(struct death){board, activity, solvers_for(request->selection, request->puzzle), ending,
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

// A stamp shows best on a long play, and any solver takes a legal board. A user's boards may be
// slow to search, so not all of them need be looked at.
static const ts_board *const *longest_legal_board(const struct request *request) {
    enum { MOST_WORK = 10000 }; // it is asked about hundreds of times
    enum { WORK_OF_LOOKING = 50000000 };
    const ts_board *const *boards = request->boards;
    int64_t work = 0;
    size_t longest = 0;
    int most = INT_MIN;
    for (size_t i = 0; i < request->count && (most == INT_MIN || work < WORK_OF_LOOKING); i++) {
        int answer = quick_answer(boards[i]);
        work += work_of(boards[i]);
        if (answer > most && answer <= LONG_ENOUGH && work_of(boards[i]) <= MOST_WORK &&
            rules_of(boards[i])->is_legal(boards[i])) {
            longest = i;
            most = answer;
        }
    }
    return &boards[longest];
}

struct driver_run *start_wrap_check(const struct request *request) {
    if (!any_may_keep_counters(request->selection, request->puzzle))
        return NULL;
    struct request wrap = *request;
    wrap.mode = AS_WRAP_CHECK;
    wrap.boards = longest_legal_board(request);
    wrap.count = 1;
    wrap.logs_calls = true;
    return driver_start(&wrap);
}

void count_run(json_t *asked, const struct driver_run *run) {
    json_t *own = json_object();
    if (run)
        count_asked(own, run->request.selection, run->request.puzzle, job_activity(run->job)->asked,
                    &job_activity(run->job)->reach);
    merge_asked(asked, own, true);
    json_decref(own);
}

const struct error *run_whole_check(const struct request *plain, const struct request *sanitized,
                                    bool checks_wrap, struct driver_run *runs[WHOLE_CHECK_RUNS],
                                    json_t *asked) {
    const struct error *error = NULL;
    struct driver_run *first = runs[PLAIN_RUN] = driver_start(plain);
    runs[SANITIZED_RUN] = runs[WRAP_RUN] = NULL;
    for (bool is_over = false; !is_over;) {
        is_over = driver_poll(first, 0.02);
        // A solver that fails on some board would only fail in that check as well.
        if (first->is_cut_short || first->findings->len > 0) {
            g_clear_pointer(&runs[WRAP_RUN], driver_free);
        } else if (checks_wrap && !runs[WRAP_RUN] && (is_over || first->job->current > 0)) {
            runs[WRAP_RUN] = start_wrap_check(plain);
        }
        // A hang is not waited out twice. Under the sanitizers one in a first call would take most
        // of a minute, so that build starts when the plain one is past its first board.
        if (first->hangs > 0 && runs[SANITIZED_RUN])
            runs[SANITIZED_RUN]->request.seconds = DBL_MIN;
        else if (sanitized && !runs[SANITIZED_RUN] && first->hangs == 0 && !first->is_cut_short &&
                 (is_over || first->job->current > 0))
            runs[SANITIZED_RUN] = driver_start(sanitized);
        for (int i = SANITIZED_RUN; i < WHOLE_CHECK_RUNS; i++)
            is_over &= !runs[i] || driver_poll(runs[i], is_over ? 0.02 : 0);
        for (int i = 0; i < WHOLE_CHECK_RUNS; i++)
            error = first_error(error, runs[i] ? runs[i]->error : NULL);
    }
    for (int i = 0; i < WHOLE_CHECK_RUNS; i++)
        count_run(asked, runs[i]);
    return error;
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

void become_driver(const struct request *request) {
    struct driver_run run = {.request = *request};
    make_job(&run);
    run.job->is_in_debugger = true;
    keep_temporary_folders_through_exec();
    AUTO_COMMAND command = command_new();
    spell_command(request, &command);
    take_on_environment(&command);
    const char *program = real_path(command.arguments->pdata[0]);
    fflush(NULL);
    if (program && dup2(run.job_file, STDIN_FILENO) >= 0)
        execl(program, program, DRIVER_ARGUMENT, NULL);
    broken("cannot start the driver: %s", strerror(errno));
}
