#include "tool/fuzz/stage.h"

#include "tool/base/clock.h"
#include "tool/base/stop.h"
#include "tool/fuzz/spool.h"

// Seconds.
static const double TICK = 0.05;
static const double CHECKPOINT = 1;
static const double SLOW_CHECKPOINT = 5;
static const double LONGEST_IDLE = 60;

// A solver that never frees its memory is not wrong, so its engine is started afresh at this size.
static const size_t LARGEST_PROCESS = (size_t)1 << 30;

// The place of one worker after another.
struct seat {
    struct worker worker;
    struct inquiry inquiry;
    uint64_t counted_executions,
        counted_answers[ANSWER_BINS]; // of this worker, that its run has already
    uint64_t executions;              // of all its workers
    double counted_until, last_moved;
};

struct stage {
    const struct stage_plan *plan;
    struct filer *filer;
    struct campaign *campaign;
    struct pool *pool;
    struct seat *seats;
    uint64_t executions;
    struct stage_status status;
};

static bool is_over(const struct stage *stage) {
    return should_end(stage->filer) || stop_requested();
}

static void start(struct stage *stage, struct seat *seat) {
    struct campaign *campaign = stage->campaign;
    seat->worker.launch.seed = (uint32_t)random_between(stage->plan->random, 1, INT32_MAX);
    seat->counted_executions = 0;
    memset(seat->counted_answers, 0, sizeof seat->counted_answers);
    seat->counted_until = seat->last_moved = now();
    g_hash_table_remove_all(seat->inquiry.failed);

    guint place = 0;
    g_ptr_array_find(campaign->record.runs, seat->inquiry.run, &place);
    g_autofree char *label = g_strdup_printf("%u", place);
    g_autofree char *parent = g_path_get_dirname(stage->pool->folder);
    worker_start(&seat->worker, parent, label, &campaign->error);
}

static void count_work(struct stage *stage, struct seat *seat) {
    struct run *run = seat->inquiry.run;
    const struct counters *counters = seat->worker.counters;
    uint64_t executions = counters->executions - seat->counted_executions;
    run->executions += executions;
    seat->counted_executions += executions;
    seat->executions += executions;
    stage->executions += executions;
    for (int bin = 0; bin < ANSWER_BINS; bin++) {
        uint64_t fresh = counters->answers[bin] - seat->counted_answers[bin];
        run->answers[bin] += fresh;
        seat->counted_answers[bin] += fresh;
    }
    run->seconds += now() - seat->counted_until;
    seat->counted_until = now();
    seat->last_moved = executions ? now() : seat->last_moved;
    stage->status.longest = larger(stage->status.longest, longest_answer(run));
}

// An engine keeps a board only for a feature or an edge that is new to it.
static void gather(struct stage *stage, struct seat *seat) {
    struct run *run = seat->inquiry.run;
    size_t before = collection_count(stage->pool->boards);
    pool_gather(stage->pool, &seat->worker, &stage->campaign->error);
    run->boards = collection_count(stage->pool->boards);
    if (run->boards > before || run->last_new_feature < 0)
        run->last_new_feature = run->seconds;
}

static void note_hang(struct seat *seat) {
    const struct launch *launch = &seat->worker.launch;
    const struct rules *rules = launch->puzzle->rules;
    struct counters *counters = seat->worker.counters;
    g_autofree ts_board *board =
        board_from_bytes(history_board(counters, rules, counters->executions - 1), rules);
    g_autoptr(GPtrArray) names = subject_names(launch->subject, launch->puzzle, false);
    failure_free(seat->inquiry.hang);
    seat->inquiry.hang = failure_of_death(&(struct death){.board = board,
                                                          .heartbeat = counters_heartbeat(counters),
                                                          .solvers = names,
                                                          .hung_after = worker_hang_seconds(),
                                                          .log = ""});
    spool_board_in_hand(&seat->inquiry, true);
}

// Returns whether the worker is to be replaced.
static bool look_after(struct stage *stage, struct seat *seat) {
    struct worker *worker = &seat->worker;
    bool had_stalled = worker->watchdog.has_stalled;
    enum pulse pulse = worker_pulse(worker);
    stage->campaign->record.stalls += pulse == STALLED || (pulse == HUNG && !had_stalled);
    if (pulse == HUNG)
        note_hang(seat);
    if (now() - seat->last_moved > LONGEST_IDLE)
        worker_died(worker, (struct ending){END_OF_WALL_TIME, 0}, &stage->campaign->error);
    return pulse == HUNG || worker->watchdog.memory_bytes > LARGEST_PROCESS;
}

// An engine never ends of its own accord, so either a board explains it or the campaign fails.
static void tend(struct stage *stage, struct seat *seat) {
    struct worker *worker = &seat->worker;
    bool has_ended = process_has_ended(&worker->process, 0);
    count_work(stage, seat);
    if (!has_ended && !look_after(stage, seat)) {
        examine_spool(&seat->inquiry);
        return;
    }

    process_stop(&worker->process);
    struct ending ending = process_wait(&worker->process);
    count_work(stage, seat);
    if (has_ended)
        spool_board_in_hand(&seat->inquiry, has_crash_files(worker));
    gather(stage, seat);
    examine_all(&seat->inquiry);
    if (is_over(stage))
        return;
    if (has_ended && g_hash_table_size(seat->inquiry.failed) == 0) {
        worker_died(worker, ending, &stage->campaign->error);
        return;
    }
    remove_tree(worker->folder);
    worker_close(worker);
    start(stage, seat);
}

static void checkpoint(struct stage *stage, bool is_full, bool is_last) {
    struct campaign *campaign = stage->campaign;
    for (int i = 0; i < stage->plan->jobs; i++)
        if (stage->seats[i].worker.folder)
            gather(stage, &stage->seats[i]);
    for (int i = 0; i < stage->plan->jobs; i++) {
        stage->seats[i].inquiry.run->boards = collection_count(stage->pool->boards);
        run_take_sample(stage->seats[i].inquiry.run, is_last);
    }
    if (is_full && pool_save(stage->pool, campaign->folder, &campaign->error))
        campaign_publish(campaign, "running");
    else
        campaign_save(campaign);
}

// The first worker that has yet to check a board, or NULL.
static const struct worker *first_idle(const struct stage *stage) {
    for (int i = 0; i < stage->plan->jobs; i++)
        if (stage->seats[i].executions == 0)
            return &stage->seats[i].worker;
    return NULL;
}

// It has had the same call in hand since the last tick, so it may be at the start of a hang.
static bool is_stuck(const struct worker *worker) {
    return worker->process.supervisor && worker->counters->in_hand &&
           !watchdog_sees_move(&worker->watchdog, counters_heartbeat(worker->counters),
                               worker->counters->executions);
}

static bool needs_more_time(const struct stage *stage) {
    for (int i = 0; i < stage->plan->jobs; i++)
        if (is_stuck(&stage->seats[i].worker))
            return true;
    return first_idle(stage);
}

static void watch(struct stage *stage, double deadline) {
    double last = now();
    double last_full = last;
    uint64_t executions = 0;
    while (!is_over(stage)) {
        nap(TICK);
        bool is_time_up = now() > deadline + (needs_more_time(stage) ? START_ALLOWANCE : 0);
        for (int i = 0; i < stage->plan->jobs && !is_over(stage) && !is_time_up; i++)
            tend(stage, &stage->seats[i]);
        if (is_time_up)
            break;
        if (now() - last < CHECKPOINT)
            continue;

        stage->status.executions_a_second =
            (double)(stage->executions - executions) / (now() - last);
        executions = stage->executions;
        last = now();
        last_full = last - last_full < SLOW_CHECKPOINT ? last_full : last;
        checkpoint(stage, last_full == last, false);
        stage->status.boards = collection_count(stage->pool->boards);
        stage->status.seconds_left = deadline - now() + stage->plan->seconds_after;
        stage->plan->on_status(stage->filer->observer, &stage->status);
    }
    if (!is_over(stage) && first_idle(stage))
        worker_died(first_idle(stage), (struct ending){END_STOPPED, 0}, &stage->campaign->error);
}

static void finish(struct stage *stage) {
    struct seat *end = stage->seats + stage->plan->jobs;
    if (stop_requested())
        nap(TICK);
    for (struct seat *seat = stage->seats; seat < end; seat++) {
        bool has_died =
            seat->worker.process.supervisor && process_has_ended(&seat->worker.process, 0);
        if (has_died || is_stuck(&seat->worker))
            spool_board_in_hand(&seat->inquiry, has_died && has_crash_files(&seat->worker));
        process_stop(&seat->worker.process);
    }
    for (struct seat *seat = stage->seats; seat < end; seat++)
        if (seat->worker.process.supervisor) {
            process_wait(&seat->worker.process);
            count_work(stage, seat);
        }
    checkpoint(stage, true, true);
    for (struct seat *seat = stage->seats; seat < end; seat++) {
        if (seat->worker.counters)
            examine_all(&seat->inquiry);
        worker_close(&seat->worker);
        g_hash_table_unref(seat->inquiry.failed);
        failure_free(seat->inquiry.hang);
    }
}

uint64_t run_stage(struct filer *filer, struct pool *pool, const struct stage_plan *plan) {
    const struct puzzle *puzzle = pool->boards->puzzle;
    double deadline = now() + plan->seconds;
    g_autofree struct seat *seats = g_new0(struct seat, (size_t)plan->jobs);
    struct stage stage = {.plan = plan,
                          .filer = filer,
                          .campaign = filer->campaign,
                          .pool = pool,
                          .seats = seats,
                          .status = {puzzle, .engines = plan->engine_count > 1
                                                            ? "both engines"
                                                            : plan->first_engine->name}};
    for (int i = 0; i < plan->jobs; i++) {
        const struct engine *engine = plan->first_engine + i % plan->engine_count;
        struct run *run =
            record_run(&stage.campaign->record, origin_of(plan->subject, puzzle, engine));
        seats[i].worker.launch = (struct launch){.subject = plan->subject,
                                                 .puzzle = puzzle,
                                                 .engine = engine,
                                                 .keep_going = filer->keep_going,
                                                 .has_company = plan->jobs > 1};
        seats[i].inquiry = (struct inquiry){.filer = filer,
                                            .worker = &seats[i].worker,
                                            .run = run,
                                            .pool = pool,
                                            .failed = hashes_new()};
    }
    // The report names the runs before any has a folder, so that a resumed campaign knows whose it
    // is.
    campaign_save(stage.campaign);
    for (int i = 0; i < plan->jobs && !is_over(&stage); i++)
        start(&stage, &seats[i]);
    watch(&stage, deadline);
    finish(&stage);
    return stage.executions;
}
