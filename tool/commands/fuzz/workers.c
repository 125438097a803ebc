// A group of workers on one puzzle, watched until their time is up.
#include "tool/commands/fuzz/advice.h"
#include "tool/commands/fuzz/campaign.h"

// Seconds.
constexpr double TICK = 0.05;
constexpr double CHECKPOINT = 1;
constexpr double SLOW_CHECKPOINT = 5;
constexpr double LONGEST_IDLE = 60;

// However short the time, the engines make so many executions besides one for each stored board.
enum { LEAST_EXECUTIONS = 200 };

// The place of one worker after another.
struct slot {
    struct worker worker;
    struct pending_failures pending;
    // Of this worker, what its run has already.
    uint64_t counted_executions, counted_over_budget, counted_answers[ANSWER_BINS];
    struct asked_counts counted[SOLVERS_MAX];
    uint64_t executions; // of all its workers
    double counted_until, last_moved;
};

struct worker_group {
    struct campaign *campaign;
    struct extra_checks *extra;
    struct pool *pool;
    struct slot *slots;
    const char *engines;
    int longest;
};

static void start(struct worker_group *group, struct slot *slot) {
    struct campaign *campaign = group->campaign;
    slot->worker.launch.seed = (uint32_t)random_between(&campaign->random, 1, INT32_MAX);
    slot->counted_executions = slot->counted_over_budget = 0;
    memset(slot->counted_answers, 0, sizeof slot->counted_answers);
    memset(slot->counted, 0, sizeof slot->counted);
    slot->counted_until = slot->last_moved = now();
    g_hash_table_remove_all(slot->pending.failed);

    guint place = 0;
    g_ptr_array_find(campaign->record.runs, slot->pending.run, &place);
    const char *parent = folder_of(group->pool->folder);
    worker_start(&slot->worker, parent, formatted("%u", place));
}

static void count_questions(struct campaign *campaign, struct slot *slot) {
    const struct asked_counts *all_counts = counters_activity(slot->worker.counters)->asked;
    struct asked_counts fresh[SOLVERS_MAX];
    for (int i = 0; i < SOLVERS_MAX; i++) {
        struct asked_counts now = all_counts[i];
        struct asked_counts then = slot->counted[i];
        fresh[i] = (struct asked_counts){now.boards - then.boards, now.questions - then.questions,
                                         now.settled_by_ref - then.settled_by_ref, 0};
        slot->counted[i] = now;
    }
    json_t *asked = json_object();
    count_asked(asked, slot->worker.launch.selection, fresh,
                &counters_activity(slot->worker.counters)->reach);
    campaign_count(campaign, asked, false);
}

static void count_work(struct worker_group *group, struct slot *slot) {
    struct run *run = slot->pending.run;
    const struct counters *counters = slot->worker.counters;
    uint64_t executions = counters->executions - slot->counted_executions;
    run->executions += executions;
    run->has_run |= executions > 0;
    slot->counted_executions += executions;
    slot->executions += executions;
    group->campaign->executions += executions;
    uint64_t over_budget = counters_archive(slot->worker.counters, run->origin.puzzle)->over_budget;
    run->over_budget += over_budget - slot->counted_over_budget;
    slot->counted_over_budget = over_budget;
    for (int bin = 0; bin < ANSWER_BINS; bin++) {
        uint64_t fresh = counters->answers[bin] - slot->counted_answers[bin];
        run->answers[bin] += fresh;
        slot->counted_answers[bin] += fresh;
    }
    run->seconds += now() - slot->counted_until;
    slot->counted_until = now();
    slot->last_moved = executions ? now() : slot->last_moved;
    group->longest = larger(group->longest, longest_answer(run));
    count_questions(group->campaign, slot);
}

// An engine keeps a board only for a feature or an edge that is new to it.
static void gather(struct worker_group *group, struct slot *slot) {
    struct run *run = slot->pending.run;
    size_t before = collection_count(group->pool->boards);
    pool_gather(group->pool, &slot->worker);
    run->boards = collection_count(group->pool->boards);
    if (run->boards > before || run->last_new_feature < 0)
        run->last_new_feature = run->seconds;
}

static void note_hang(struct slot *slot) {
    const struct launch *launch = &slot->worker.launch;
    g_autofree ts_board *board = worker_board(&slot->worker);
    struct activity *activity = counters_activity(slot->worker.counters);
    finding_free(slot->pending.hang);
    slot->pending.hang =
        finding_of_death(&(struct death){board, activity, launch->selection->solvers,
                                         .watchdog = &slot->worker.watchdog, .log = ""});
    save_current_board(&slot->pending, CERTAIN);
}

// Returns whether the worker is to be replaced. The sanitizers' time is not the solver's, so the
// plain build is asked whether a slow call is a hang.
static bool look_after(struct worker_group *group, struct slot *slot) {
    struct worker *worker = &slot->worker;
    enum pulse pulse = worker_pulse(worker);
    if (pulse == SLOW_CALL)
        save_current_board(&slot->pending, SLOW);
    group->campaign->record.slow_calls +=
        pulse == SLOW_CALL && !worker->watchdog.moment.is_first_call;
    if (pulse == HUNG)
        note_hang(slot);
    if (pulse == STUCK ||
        (now() - slot->last_moved > LONGEST_IDLE && !worker->counters->is_checking))
        worker_died(worker, (struct ending){.end = END_OF_WALL_TIME});
    return pulse == HUNG || pulse == LEAKING;
}

// An engine never ends of its own accord, so either a board explains it or the campaign fails.
static void tend(struct worker_group *group, struct slot *slot) {
    struct worker *worker = &slot->worker;
    bool has_ended = process_has_ended(&worker->process, 0);
    count_work(group, slot);
    if (fault_in_rules(""))
        must(fault_in_rules(interned(worker_log(worker))));
    if (!has_ended && !look_after(group, slot)) {
        examine_pending(&slot->pending);
        return;
    }

    process_stop(&worker->process);
    struct ending ending = process_wait(&worker->process);
    count_work(group, slot);
    if (has_ended)
        save_current_board(&slot->pending, has_crash_files(worker) ? CERTAIN : SUSPECT);
    gather(group, slot);
    examine_all(&slot->pending);
    if (is_over(group->campaign))
        return;
    if (has_ended && g_hash_table_size(slot->pending.failed) == 0)
        worker_died(worker, ending);
    remove_tree(worker->folder);
    worker_close(worker);
    start(group, slot);
}

static void checkpoint(struct worker_group *group, bool is_full, bool is_last) {
    struct campaign *campaign = group->campaign;
    for (int i = 0; i < group->campaign->jobs; i++)
        if (group->slots[i].worker.folder)
            gather(group, &group->slots[i]);
    for (int i = 0; i < group->campaign->jobs && group->slots[i].pending.run; i++) {
        group->slots[i].pending.run->boards = collection_count(group->pool->boards);
        run_take_sample(group->slots[i].pending.run, is_last);
    }
    if (is_full) {
        pool_save(group->pool, campaign->folder);
        campaign_publish(campaign, "running");
    } else {
        campaign_save(campaign);
    }
}

// The first worker that has yet to check a board, or NULL.
static const struct worker *first_idle(const struct worker_group *group) {
    for (int i = 0; i < group->campaign->jobs; i++)
        if (group->slots[i].executions == 0)
            return &group->slots[i].worker;
    return NULL;
}

// It has been in the same call since the last tick, so it may be at the start of a hang. A user's
// rules have a guard of their own.
static bool is_stuck(const struct worker *worker) {
    return worker->process.supervisor && worker->counters->is_checking &&
           (!worker->launch.selection->puzzle->file || source_of_part(worker->launch.selection)) &&
           !watchdog_sees_move(&worker->watchdog, counters_activity(worker->counters),
                               worker->counters->executions);
}

static bool needs_more_time(const struct worker_group *group) {
    for (int i = 0; i < group->campaign->jobs; i++)
        if (is_stuck(&group->slots[i].worker))
            return true;
    return first_idle(group);
}

static void watch(struct worker_group *group, double seconds) {
    struct campaign *campaign = group->campaign;
    double start = now();
    double last = start;
    double last_full = last;
    bool has_begun = false;
    uint64_t executions = campaign->executions;
    uint64_t least = executions + collection_count(group->pool->boards) + LEAST_EXECUTIONS;
    while (!is_over(campaign)) {
        nap(TICK);
        // The time that a solver takes to build its tables is not the campaign's.
        has_begun |= campaign->executions > executions + 2 * (uint64_t)campaign->jobs;
        if (!has_begun && group->slots->worker.watchdog.in_first_call > 0)
            start = now();
        if (campaign->executions >= least &&
            now() > start + seconds + (needs_more_time(group) ? START_ALLOWANCE : 0))
            break;
        for (int i = 0; i < campaign->jobs && !is_over(campaign); i++)
            tend(group, &group->slots[i]);
        tend_extra_checks(group->extra);
        if (now() - last < CHECKPOINT || is_over(campaign))
            continue;

        double rate = (double)(campaign->executions - executions) / (now() - last);
        executions = campaign->executions;
        last = now();
        last_full = last - last_full < SLOW_CHECKPOINT ? last_full : last;
        checkpoint(group, last_full == last, false);
        progress_show(
            "%s, %s: %s exec/s, corpus %s, longest %s, %s", group->pool->boards->puzzle->name,
            group->engines, with_commas((uint64_t)rate),
            with_commas(collection_count(group->pool->boards)), longest_in_words(group->longest),
            now() < campaign->ends_at ? joined(duration_of(campaign->ends_at - now()), " left")
                                      : "time is up, but the first boards always run");
    }
    if (!is_over(group->campaign) && first_idle(group))
        worker_died(first_idle(group), (struct ending){.end = END_STOPPED});
}

static void stop_workers(void *context, struct error *error) {
    struct worker_group *group = context;
    struct slot *end = group->slots + group->campaign->jobs;
    if (stop_requested())
        nap(TICK);
    for (struct slot *slot = group->slots; slot < end; slot++) {
        bool has_died =
            slot->worker.process.supervisor && process_has_ended(&slot->worker.process, 0);
        if (has_died || (is_stuck(&slot->worker) && !error && !should_end(group->campaign)))
            save_current_board(&slot->pending,
                               has_died && has_crash_files(&slot->worker) ? CERTAIN : SUSPECT);
        process_stop(&slot->worker.process);
    }
    for (struct slot *slot = group->slots; slot < end; slot++)
        if (slot->worker.process.supervisor) {
            process_wait(&slot->worker.process);
            count_work(group, slot);
        }
    checkpoint(group, true, true);
}

// The boards that were gathered are kept even if the workers' last ones cannot be.
static void save_pool(void *context, struct error *) {
    struct worker_group *group = context;
    pool_save(group->pool, group->campaign->folder);
}

static void close_workers(struct worker_group *group) {
    for (struct slot *slot = group->slots; slot < group->slots + group->campaign->jobs; slot++) {
        if (slot->worker.counters)
            examine_all(&slot->pending);
        worker_close(&slot->worker);
        g_hash_table_unref(slot->pending.failed);
        finding_free(slot->pending.hang);
    }
}

void run_workers(struct extra_checks *extra, struct pool *pool, struct launch model,
                 int engine_count, double seconds) {
    struct campaign *campaign = extra->campaign;
    g_autofree struct slot *slots = g_new0(struct slot, (size_t)campaign->jobs);
    struct worker_group group = {
        campaign, extra, pool, slots, engine_count > 1 ? "both engines" : model.engine->name, 0};
    for (int i = 0; i < campaign->jobs; i++) {
        const struct engine *engine = model.engine + i % engine_count;
        slots[i].worker.launch = model;
        slots[i].worker.launch.engine = engine;
        slots[i].pending = (struct pending_failures){
            .campaign = campaign,
            .worker = &slots[i].worker,
            .run = record_run(&campaign->record, origin_of(model.selection, engine)),
            .pool = pool,
            .failed = hashes_new()};
    }
    // The report names the runs before any has a folder, so that a resumed campaign knows whose it
    // is.
    campaign_save(group.campaign);
    ON_FAILURE(save_pool, &group);
    {
        ON_FAILURE(stop_workers, &group);
        for (int i = 0; i < campaign->jobs && !is_over(campaign); i++)
            start(&group, &slots[i]);
        watch(&group, seconds);
    }
    stop_workers(&group, NULL);
    close_workers(&group);
}
