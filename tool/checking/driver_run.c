#include "tool/checking/driver_run.h"

#include "fuzz/allocate.h"
#include "tool/base/clock.h"
#include "tool/base/stop.h"
#include "tool/base/text.h"

#include <errno.h>
#include <sys/mman.h>

enum { LOG_KEPT = 64 << 10, STACK_BYTES = 64 << 20, HANGS_WAITED_OUT = 3 };

static char *driver_path(const struct subject *subject, enum variant variant) {
    g_autofree char *name = g_strconcat("driver-", variant_name(variant), NULL);
    if (variant == PLAIN)
        return g_strdup("/proc/self/exe");
    // Coverage is the same whatever the sanitizer.
    return subject_built_file(variant == COVERAGE ? &(struct subject){0} : subject, name);
}

bool has_driver(const struct subject *subject, enum variant variant, GError **error) {
    g_autofree char *path = driver_path(subject, variant);
    return (variant == PLAIN || is_current_build(path, error)) &&
           subject_has_variant(subject, variant, error);
}

static bool make_job(struct driver_run *run, GError **error) {
    const struct request *request = &run->request;
    struct job job = {
        .puzzle = puzzle_index(request->puzzle),
        .manner = request->manner,
        .count = request->count,
        .explain_from = request->explain_from,
        .stops_at_first_failure = request->going == TO_FIRST_FAILURE,
        .is_numbered = !request->boards,
        .first_number = request->first_number,
    };
    if (job.is_numbered)
        memcpy(job.size, request->size, sizeof job.size);
    run->job = shared_memory(job_size(&job), &run->job_file, error);
    if (!run->job)
        return false;
    *run->job = job;
    for (size_t i = 0; request->boards && i < request->count; i++)
        board_copy(job_board(run->job, i), request->boards[i]);
    return true;
}

static void spell_command(const struct request *request, struct command *command) {
    g_ptr_array_add(command->arguments, driver_path(request->subject, request->variant));
    strings_add(command->arguments, DRIVER_ARGUMENT);
    subject_set_environment(request->subject, request->puzzle, request->variant,
                            request->with_emulated, request->reports_with_lines > 0, command);
    // AFL++'s runtime would otherwise take the loading of a module for a mistake.
    strings_add(command->environment, "__AFL_DEFER_FORKSRV=1");
    strings_add(command->environment, "LLVM_PROFILE_FILE=%s",
                request->profile ? request->profile : "/dev/null");
}

static bool launch(struct driver_run *run, size_t first, GError **error) {
    run->job->first = run->job->in_hand = first;
    run->job->has_started = run->job->has_finished = false;
    job_heartbeat(run->job)->process = 0;
    run->watchdog = (struct watchdog){0};
    close_file(&run->records);
    close_file(&run->log);

    AUTO_COMMAND command = command_new();
    spell_command(&run->request, &command);
    command.in = run->job_file;
    command.out = run->records = output_file(error);
    command.err = run->log = output_file(error);
    command.stack_bytes = STACK_BYTES;
    return command.out > 0 && command.err > 0 && process_start(&run->process, &command, error);
}

struct driver_run *driver_start(const struct request *request, GError **error) {
    struct driver_run *run = g_new0(struct driver_run, 1);
    run->request = *request;
    run->seconds = -now();
    run->failures = g_ptr_array_new_with_free_func((GDestroyNotify)failure_free);
    run->solvers = subject_names(request->subject, request->puzzle, request->with_emulated);
    run->is_over = run->is_cut_short = !make_job(run, error) || !launch(run, 0, error);
    return run;
}

static void read_records(struct driver_run *run) {
    const struct rules *rules = run->request.puzzle->rules;
    size_t size = 0;
    g_autofree char *records = read_tail(run->records, SIZE_MAX, &size);
    struct failure_record record;
    for (size_t at = 0; at + sizeof record <= size;) {
        memcpy(&record, records + at, sizeof record);
        const char *board = records + at + sizeof record;
        at += sizeof record + (record.account_size ? rules->board_size + record.account_size : 0);
        if (at > size || record.index >= run->request.count)
            break;
        struct failure *failure = g_new(struct failure, 1);
        *failure = (struct failure){.index = record.index,
                                    .kind = DISAGREEMENT,
                                    .solver = g_strdup(record.solver),
                                    .signature = plain_name(record.signature),
                                    .variant = run->request.variant,
                                    .is_on_relative = record.is_on_relative};
        if (record.account_size)
            failure->account = g_strndup(board + rules->board_size, record.account_size);
        if (record.account_size && record.is_on_relative)
            failure->relative = board_from_bytes(board, rules);
        g_ptr_array_add(run->failures, failure);
    }
}

static double hang_seconds(const struct driver_run *run) {
    const struct request *request = &run->request;
    // A module may build large tables as it is loaded.
    if (!run->job->has_started)
        return 10 * HANG_SECONDS;
    double usual = request->variant == PLAIN ? HANG_SECONDS : 2 * HANG_SECONDS;
    // A solver that has hung a few times is likely to on many boards.
    return request->hang_seconds > 0 ? request->hang_seconds
                                     : usual / (run->hangs < HANGS_WAITED_OUT ? 1 : 10);
}

// A sanitizer that is writing its report sleeps while the lines are looked up.
static bool is_reporting(const struct driver_run *run) {
    g_autofree char *log = read_tail(run->log, LOG_KEPT, NULL);
    const char *part;
    return run->request.variant != PLAIN && telling_part(log, &part) > 0 &&
           now() - run->watchdog.moved_at < 30;
}

static void note_death(struct driver_run *run, struct ending ending, double hung_after,
                       GError **error) {
    const struct request *request = &run->request;
    g_autofree char *log = read_tail(run->log, LOG_KEPT, NULL);
    if (!run->job->has_started || ending.end == END_LOST) {
        g_autofree char *excerpt = g_strchomp(excerpt_of(log, strlen(log), 12));
        run->is_cut_short = true;
        broken(error, "the %s build of the solvers %s before it checked a board%s%s%s",
               request->variant == PLAIN ? "plain" : "sanitized",
               hung_after > 0 ? "hung" : describe_ending(ending).text, *log ? ":\n" : "", excerpt,
               request->variant == PLAIN ? "" : advice_on_start());
        return;
    }
    size_t index = MIN(run->job->in_hand, request->count - 1);
    LOCAL_BOARD(numbered, request->puzzle->rules);
    if (!request->boards)
        request->puzzle->numbering->board_at(request->size, request->first_number + index,
                                             numbered);
    struct failure *failure = failure_of_death(
        &(struct death){.board = request->boards ? request->boards[index] : numbered,
                        .heartbeat = job_heartbeat(run->job),
                        .solvers = run->solvers,
                        .ending = ending,
                        .hung_after = hung_after,
                        .log = log});
    failure->index = index;
    failure->variant = request->variant;
    g_ptr_array_add(run->failures, failure);
    run->hangs += hung_after > 0;
    run->request.reports_with_lines--;
}

bool driver_poll(struct driver_run *run, double seconds, GError **error) {
    if (run->is_over)
        return true;
    double hung_after = 0;
    if (!process_has_ended(&run->process, seconds)) {
        run->is_cut_short = stop_requested() && seconds_since_stop() >= run->request.patience;
        if (watchdog_look(&run->watchdog, job_heartbeat(run->job), run->job->in_hand,
                          hang_seconds(run)) == HUNG &&
            !is_reporting(run))
            hung_after = hang_seconds(run);
        if (hung_after == 0 && !run->is_cut_short)
            return false;
        process_stop(&run->process);
    }

    struct ending ending = process_wait(&run->process);
    read_records(run);
    run->reached = MIN(run->job->in_hand + 1, run->request.count);
    bool has_died = !run->job->has_finished && !run->is_cut_short;
    if (has_died)
        note_death(run, ending, hung_after, error);
    bool goes_on = has_died && !run->is_cut_short && run->request.going == TO_THE_END &&
                   run->reached < run->request.count;
    if (goes_on && (stop_requested() || !launch(run, run->reached, error)))
        run->is_cut_short = true;
    run->is_over = !goes_on || run->is_cut_short;
    run->seconds += run->is_over ? now() : 0;
    return run->is_over;
}

struct driver_run *drive(const struct request *request, GError **error) {
    struct driver_run *run = driver_start(request, error);
    while (!driver_poll(run, 0.02, error))
        continue;
    return run;
}

void driver_free(struct driver_run *run) {
    if (!run)
        return;
    process_close(&run->process);
    if (run->job)
        munmap(run->job, job_size(run->job));
    close_file(&run->job_file);
    close_file(&run->records);
    close_file(&run->log);
    g_ptr_array_unref(run->failures);
    g_ptr_array_unref(run->solvers);
    g_free(run);
}

void become_driver(const struct request *request, GError **error) {
    struct driver_run run = {.request = *request};
    if (!make_job(&run, error))
        return;
    run.job->is_in_debugger = true;
    AUTO_COMMAND command = command_new();
    spell_command(request, &command);
    take_on_environment(&command);
    g_autofree char *program = realpath(command.arguments->pdata[0], NULL);
    fflush(NULL);
    if (program && dup2(run.job_file, STDIN_FILENO) >= 0)
        execl(program, program, DRIVER_ARGUMENT, NULL);
    broken(error, "cannot start the driver: %s", strerror(errno));
}
