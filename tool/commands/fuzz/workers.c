// A stage of a campaign: a set of workers on one puzzle, watched until their time is up.
#include "tool/commands/fuzz/campaign.h"

// Seconds.
static const double TICK = 0.05;
static const double CHECKPOINT = 1;
static const double SLOW_CHECKPOINT = 5;
static const double LONGEST_IDLE = 60;

// The place of one worker after another.
struct slot {
    struct worker worker;
    struct spool spool;
    // Of this worker, what its run has already.
    uint64_t counted_executions, counted_answers[ANSWER_BINS];
    struct tally counted[SOLVERS_MAX];
    uint64_t executions; // of all its workers
    double counted_until, last_moved;
};

struct stage {
    struct campaign *campaign;
    struct extra_checks *extra;
    struct pool *pool;
    struct slot *slots;
    const char *engines;
    int longest;
};

static void start(struct stage *stage, struct slot *slot) {
    struct campaign *campaign = stage->campaign;
    slot->worker.launch.seed = (uint32_t)random_between(&campaign->random, 1, INT32_MAX);
    slot->counted_executions = 0;
    memset(slot->counted_answers, 0, sizeof slot->counted_answers);
    memset(slot->counted, 0, sizeof slot->counted);
    slot->counted_until = slot->last_moved = now();
    g_hash_table_remove_all(slot->spool.failed);

    guint place = 0;
    g_ptr_array_find(campaign->record.runs, slot->spool.run, &place);
    g_autofree char *label = g_strdup_printf("%u", place);
    g_autofree char *parent = g_path_get_dirname(stage->pool->folder);
    worker_start(&slot->worker, parent, label, &campaign->error);
}

static void count_questions(struct campaign *campaign, struct slot *slot) {
    const struct tally *tallies = counters_heartbeat(slot->worker.counters)->asked;
    struct tally fresh[SOLVERS_MAX];
    for (int i = 0; i < SOLVERS_MAX; i++) {
        struct tally now = tallies[i];
        struct tally then = slot->counted[i];
        fresh[i] = (struct tally){now.boards - then.boards, now.questions - then.questions,
                                  now.settled_by_ref - then.settled_by_ref, 0};
        slot->counted[i] = now;
    }
    json_t *asked = json_object();
    count_asked(asked, slot->worker.launch.selection, slot->worker.launch.puzzle, fresh);
    campaign_count(campaign, asked, false);
}

static void count_work(struct stage *stage, struct slot *slot) {
    struct run *run = slot->spool.run;
    const struct counters *counters = slot->worker.counters;
    uint64_t executions = counters->executions - slot->counted_executions;
    run->executions += executions;
    slot->counted_executions += executions;
    slot->executions += executions;
    stage->campaign->executions += executions;
    for (int bin = 0; bin < ANSWER_BINS; bin++) {
        uint64_t fresh = counters->answers[bin] - slot->counted_answers[bin];
        run->answers[bin] += fresh;
        slot->counted_answers[bin] += fresh;
    }
    run->seconds += now() - slot->counted_until;
    slot->counted_until = now();
    slot->last_moved = executions ? now() : slot->last_moved;
    stage->longest = larger(stage->longest, longest_answer(run));
    count_questions(stage->campaign, slot);
}

// An engine keeps a board only for a feature or an edge that is new to it.
static void gather(struct stage *stage, struct slot *slot) {
    struct run *run = slot->spool.run;
    size_t before = collection_count(stage->pool->boards);
    pool_gather(stage->pool, &slot->worker, &stage->campaign->error);
    run->boards = collection_count(stage->pool->boards);
    if (run->boards > before || run->last_new_feature < 0)
        run->last_new_feature = run->seconds;
}

static void note_hang(struct slot *slot) {
    const struct launch *launch = &slot->worker.launch;
    const struct rules *rules = launch->puzzle->rules;
    struct counters *counters = slot->worker.counters;
    g_autofree ts_board *board =
        board_from_bytes(history_board(counters, rules, counters->executions - 1), rules);
    struct heartbeat *heartbeat = counters_heartbeat(counters);
    failure_free(slot->spool.hang);
    slot->spool.hang =
        failure_of_death(&(struct death){.board = board,
                                         .heartbeat = heartbeat,
                                         .solvers = solvers_for(launch->selection, launch->puzzle),
                                         .watchdog = &slot->worker.watchdog,
                                         .log = ""});
    spool_board_in_hand(&slot->spool, CERTAIN);
}

// Returns whether the worker is to be replaced. The sanitizers' time is not the solver's, so the
// plain build is asked whether a slow call is a hang.
static bool look_after(struct stage *stage, struct slot *slot) {
    struct worker *worker = &slot->worker;
    enum pulse pulse = worker_pulse(worker);
    if (pulse == STALLED)
        spool_board_in_hand(&slot->spool, SLOW);
    stage->campaign->record.stalls += pulse == STALLED && !worker->watchdog.moment.is_first_call;
    if (pulse == HUNG)
        note_hang(slot);
    if (pulse == STUCK || (now() - slot->last_moved > LONGEST_IDLE && !worker->counters->in_hand))
        worker_died(worker, (struct ending){.end = END_OF_WALL_TIME}, &stage->campaign->error);
    return pulse == HUNG || pulse == LEAKING;
}

// An engine never ends of its own accord, so either a board explains it or the campaign fails.
static void tend(struct stage *stage, struct slot *slot) {
    struct worker *worker = &slot->worker;
    bool has_ended = process_has_ended(&worker->process, 0);
    count_work(stage, slot);
    g_autofree char *log = own_rules_hold("", NULL) ? NULL : worker_log(worker);
    if (log && !own_rules_hold(log, &stage->campaign->error))
        return;
    if (!has_ended && !look_after(stage, slot)) {
        examine_spool(&slot->spool);
        return;
    }

    process_stop(&worker->process);
    struct ending ending = process_wait(&worker->process);
    count_work(stage, slot);
    if (has_ended)
        spool_board_in_hand(&slot->spool, has_crash_files(worker) ? CERTAIN : SUSPECT);
    gather(stage, slot);
    examine_all(&slot->spool);
    if (is_over(stage->campaign))
        return;
    if (has_ended && g_hash_table_size(slot->spool.failed) == 0) {
        worker_died(worker, ending, &stage->campaign->error);
        return;
    }
    remove_tree(worker->folder);
    worker_close(worker);
    start(stage, slot);
}

static void checkpoint(struct stage *stage, bool is_full, bool is_last) {
    struct campaign *campaign = stage->campaign;
    for (int i = 0; i < stage->campaign->jobs; i++)
        if (stage->slots[i].worker.folder)
            gather(stage, &stage->slots[i]);
    for (int i = 0; i < stage->campaign->jobs && stage->slots[i].spool.run; i++) {
        stage->slots[i].spool.run->boards = collection_count(stage->pool->boards);
        run_take_sample(stage->slots[i].spool.run, is_last);
    }
    if (is_full && pool_save(stage->pool, campaign->folder, &campaign->error))
        campaign_publish(campaign, "running");
    else
        campaign_save(campaign);
}

// The first worker that has yet to check a board, or NULL.
static const struct worker *first_idle(const struct stage *stage) {
    for (int i = 0; i < stage->campaign->jobs; i++)
        if (stage->slots[i].executions == 0)
            return &stage->slots[i].worker;
    return NULL;
}

// It has had the same call in hand since the last tick, so it may be at the start of a hang.
static bool is_stuck(const struct worker *worker) {
    return worker->process.supervisor && worker->counters->in_hand &&
           !watchdog_sees_move(&worker->watchdog, counters_heartbeat(worker->counters),
                               worker->counters->executions);
}

static bool needs_more_time(const struct stage *stage) {
    for (int i = 0; i < stage->campaign->jobs; i++)
        if (is_stuck(&stage->slots[i].worker))
            return true;
    return first_idle(stage);
}

static void watch(struct stage *stage, double seconds) {
    struct campaign *campaign = stage->campaign;
    double start = now();
    double last = start;
    double last_full = last;
    bool has_begun = false;
    uint64_t executions = campaign->executions;
    while (!is_over(campaign)) {
        nap(TICK);
        // The time that a solver takes to build its tables is not the campaign's.
        has_begun |= campaign->executions > executions + 2 * (uint64_t)campaign->jobs;
        if (!has_begun && stage->slots->worker.watchdog.in_first_call > 0)
            start = now();
        if (now() > start + seconds + (needs_more_time(stage) ? START_ALLOWANCE : 0))
            break;
        for (int i = 0; i < campaign->jobs && !is_over(campaign); i++)
            tend(stage, &stage->slots[i]);
        tend_extra_checks(stage->extra);
        if (now() - last < CHECKPOINT || is_over(campaign))
            continue;

        double rate = (double)(campaign->executions - executions) / (now() - last);
        executions = campaign->executions;
        last = now();
        last_full = last - last_full < SLOW_CHECKPOINT ? last_full : last;
        checkpoint(stage, last_full == last, false);
        progress_show(&campaign->progress, "%s, %s: %s exec/s, corpus %s, longest %s, %s left",
                      stage->pool->boards->puzzle->name, stage->engines,
                      with_commas((uint64_t)rate).text,
                      with_commas(collection_count(stage->pool->boards)).text,
                      longest_in_words(stage->longest).text,
                      duration_of(MAX(campaign->ends_at - now(), 0)).text);
    }
    if (!is_over(stage->campaign) && first_idle(stage))
        worker_died(first_idle(stage), (struct ending){.end = END_STOPPED},
                    &stage->campaign->error);
}

static void finish(struct stage *stage) {
    struct slot *end = stage->slots + stage->campaign->jobs;
    if (stop_requested())
        nap(TICK);
    for (struct slot *slot = stage->slots; slot < end; slot++) {
        bool has_died =
            slot->worker.process.supervisor && process_has_ended(&slot->worker.process, 0);
        if (has_died || (is_stuck(&slot->worker) && !should_end(stage->campaign)))
            spool_board_in_hand(&slot->spool,
                                has_died && has_crash_files(&slot->worker) ? CERTAIN : SUSPECT);
        process_stop(&slot->worker.process);
    }
    for (struct slot *slot = stage->slots; slot < end; slot++)
        if (slot->worker.process.supervisor) {
            process_wait(&slot->worker.process);
            count_work(stage, slot);
        }
    checkpoint(stage, true, true);
    for (struct slot *slot = stage->slots; slot < end; slot++) {
        if (slot->worker.counters)
            examine_all(&slot->spool);
        worker_close(&slot->worker);
        g_hash_table_unref(slot->spool.failed);
        failure_free(slot->spool.hang);
    }
}

void run_stage(struct extra_checks *extra, struct pool *pool, struct launch model, int engine_count,
               double seconds) {
    struct campaign *campaign = extra->campaign;
    g_autofree struct slot *slots = g_new0(struct slot, (size_t)campaign->jobs);
    struct stage stage = {
        campaign, extra, pool, slots, engine_count > 1 ? "both engines" : model.engine->name, 0};
    for (int i = 0; i < campaign->jobs; i++) {
        const struct engine *engine = model.engine + i % engine_count;
        slots[i].worker.launch = model;
        slots[i].worker.launch.engine = engine;
        slots[i].spool = (struct spool){
            .campaign = campaign,
            .worker = &slots[i].worker,
            .run = record_run(&campaign->record, origin_of(model.selection, model.puzzle, engine)),
            .pool = pool,
            .failed = hashes_new()};
    }
    // The report names the runs before any has a folder, so that a resumed campaign knows whose it
    // is.
    campaign_save(stage.campaign);
    for (int i = 0; i < campaign->jobs && !is_over(campaign); i++)
        start(&stage, &slots[i]);
    watch(&stage, seconds);
    finish(&stage);
}
