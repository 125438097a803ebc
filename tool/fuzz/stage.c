// Watches a set of workers until their time is up.
#include "tool/base/clock.h"
#include "tool/fuzz/campaign.h"

// Seconds.
static const double TICK = 0.05;
static const double CHECKPOINT = 1;
static const double SLOW_CHECKPOINT = 5;
static const double LONGEST_IDLE = 60;

struct seat {
    size_t run;
    struct tally counted; // the part of the worker's tally that its run has already
    uint64_t executions;  // of all its workers
    double counted_until, last_moved;
    struct hashes failed;
};

struct stage {
    struct campaign *campaign;
    struct pool *pool;
    int count;
    struct worker *workers;
    struct seat *seats;
    struct campaign_status status;
};

static void start(struct stage *stage, int i) {
    struct campaign *campaign = stage->campaign;
    struct worker *worker = &stage->workers[i];
    struct seat *seat = &stage->seats[i];
    worker->launch.seed = (uint32_t)random_between(&campaign->random, 1, INT32_MAX);
    seat->counted = (struct tally){0};
    seat->counted_until = seat->last_moved = now();
    hashes_free(&seat->failed);
    worker_start(worker, path_of("%s/work/%s", campaign->folder, worker->launch.puzzle->name).text,
                 path_of("%zu", seat->run).text, &campaign->trouble);
}

static void count_work(struct stage *stage, int i) {
    struct worker *worker = &stage->workers[i];
    struct seat *seat = &stage->seats[i];
    struct run *run = &stage->campaign->record.runs.items[seat->run];
    worker_refresh(worker);
    uint64_t executions = worker->tally.executions - seat->counted.executions;
    run->executions += executions;
    seat->executions += executions;
    stage->campaign->executions += executions;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        run->answers[bin] += worker->tally.answers[bin] - seat->counted.answers[bin];
    run->seconds += now() - seat->counted_until;
    run->boards = stage->pool->boards.count;
    seat->counted = worker->tally;
    seat->counted_until = now();
    seat->last_moved = executions ? now() : seat->last_moved;
    stage->status.longest = larger(stage->status.longest, longest_answer(run));
}

// An engine never ends of its own accord, so either a board explains it or the campaign fails.
static void tend(struct stage *stage, int i) {
    struct campaign *campaign = stage->campaign;
    struct worker *worker = &stage->workers[i];
    struct seat *seat = &stage->seats[i];
    bool has_ended = process_has_ended(&worker->process, 0);
    struct ending ending = has_ended ? process_wait(&worker->process) : (struct ending){0};
    count_work(stage, i);
    if (!has_ended && now() - seat->last_moved > LONGEST_IDLE)
        worker_died(worker, (struct ending){END_OF_TIME, 0}, &campaign->trouble);
    bool is_explained = examine_worker(campaign, worker, seat->run, stage->pool, &seat->failed);
    if (!has_ended || stop_requested())
        return;
    if (!is_explained && !worker_stalled(worker, ending))
        worker_died(worker, ending, &campaign->trouble);
    if (campaign_should_end(campaign))
        return;
    pool_gather(stage->pool, worker, 1, &campaign->trouble);
    worker_close(worker);
    remove_tree(worker->folder.text);
    start(stage, i);
}

static void checkpoint(struct stage *stage, bool is_full, bool is_last) {
    struct campaign *campaign = stage->campaign;
    pool_gather(stage->pool, stage->workers, stage->count, &campaign->trouble);
    for (int i = 0; i < stage->count; i++) {
        struct run *run = &campaign->record.runs.items[stage->seats[i].run];
        run->boards = stage->pool->boards.count;
        run_take_sample(run, is_last);
    }
    if (is_full && pool_save(stage->pool, campaign->folder, &campaign->trouble))
        campaign_publish(campaign, "running");
    else
        record_save(&campaign->record, campaign->folder, &campaign->trouble);
}

// The first worker that has yet to check a board, or NULL.
static const struct worker *first_idle(const struct stage *stage) {
    for (int i = 0; i < stage->count; i++)
        if (stage->seats[i].executions == 0)
            return &stage->workers[i];
    return NULL;
}

static void watch(struct stage *stage, double deadline, double seconds_after) {
    struct campaign *campaign = stage->campaign;
    double last = now();
    double last_full = last;
    uint64_t executions = campaign->executions;
    while (!campaign_is_over(campaign) &&
           now() < deadline + (first_idle(stage) ? START_ALLOWANCE : 0)) {
        nap(TICK);
        for (int i = 0; i < stage->count && !campaign_is_over(campaign); i++)
            tend(stage, i);
        if (now() - last < CHECKPOINT)
            continue;
        stage->status.executions_a_second =
            (double)(campaign->executions - executions) / (now() - last);
        executions = campaign->executions;
        last = now();
        last_full = last - last_full < SLOW_CHECKPOINT ? last_full : last;
        checkpoint(stage, last_full == last, false);
        stage->status.boards = stage->pool->boards.count;
        stage->status.seconds_left = deadline - now() + seconds_after;
        campaign->on_status(campaign->observer, &stage->status);
    }
    if (!campaign_is_over(campaign) && first_idle(stage))
        worker_died(first_idle(stage), (struct ending){END_STOPPED, 0}, &campaign->trouble);
}

static void finish(struct stage *stage) {
    for (int i = 0; i < stage->count; i++)
        process_stop(&stage->workers[i].process);
    for (int i = 0; i < stage->count; i++) {
        if (!stage->workers[i].process.keeper)
            continue;
        process_wait(&stage->workers[i].process);
        count_work(stage, i);
    }
    checkpoint(stage, true, true);
    for (int i = 0; i < stage->count; i++) {
        struct seat *seat = &stage->seats[i];
        if (stage->workers[i].log && !campaign_should_end(stage->campaign))
            examine_worker(stage->campaign, &stage->workers[i], seat->run, stage->pool,
                           &seat->failed);
        worker_close(&stage->workers[i]);
        hashes_free(&seat->failed);
    }
}

void run_stage(struct campaign *campaign, struct pool *pool, const struct engine *first_engine,
               int engine_count, double seconds, double seconds_after) {
    const struct campaign_plan *plan = &campaign->plan;
    const struct puzzle *puzzle = pool->boards.puzzle;
    double deadline = now() + seconds;
    struct stage stage = {
        .campaign = campaign,
        .pool = pool,
        .count = plan->jobs,
        .workers = allocate((size_t)plan->jobs, sizeof *stage.workers),
        .seats = allocate((size_t)plan->jobs, sizeof *stage.seats),
        .status = {puzzle, .engines = engine_count > 1 ? "both engines" : first_engine->name},
    };
    for (int i = 0; i < stage.count; i++) {
        const struct engine *engine = first_engine + i % engine_count;
        stage.seats[i].run = record_run(&campaign->record, puzzle, engine, plan->mutant);
        stage.workers[i].launch =
            (struct launch){puzzle, engine, plan->mutant, .keep_going = plan->keep_going,
                            .has_company = stage.count > 1};
    }
    // The report names the runs before any has a folder, so that a resumed campaign knows whose it
    // is.
    record_save(&campaign->record, campaign->folder, &campaign->trouble);
    for (int i = 0; i < stage.count && !campaign_is_over(campaign); i++)
        start(&stage, i);
    watch(&stage, deadline, seconds_after);
    finish(&stage);
    free(stage.workers);
    free(stage.seats);
}
