// Shares a campaign's time among its puzzles and engines.
#include "tool/fuzz/campaign.h"

#include "fuzz/source_id.h"
#include "tool/base/clock.h"
#include "tool/base/machine.h"
#include "tool/base/stop.h"
#include "tool/boards/corpus.h"
#include "tool/fuzz/final_check.h"
#include "tool/fuzz/spool.h"

#include <inttypes.h>

struct progress_of_call {
    struct filer *filer;
    const struct campaign_plan *plan;
    struct random random;
    double seconds_left; // for the engines
    int puzzles_left;
    uint64_t executions;
};

static bool is_ready(const struct campaign_plan *plan, GError **error) {
    for (int p = 0; puzzles[p]; p++)
        for (const struct engine *engine = engines; engine < engines + ENGINES; engine++)
            if (subject_covers(plan->subject, puzzles[p]) &&
                (!plan->engine || plan->engine == engine) &&
                !engine_is_ready(&(struct launch){.subject = plan->subject,
                                                  .puzzle = puzzles[p],
                                                  .engine = engine},
                                 error))
                return false;
    return subject_runs_natively(plan->subject, error) &&
           has_driver(plan->subject, sanitized_variant(), error);
}

static void note_call(struct record *record, const struct campaign_plan *plan) {
    strings_add(record->seeds, "%" PRIu64, plan->seed);
    json_t *sources = subject_describe_sources(plan->subject);
    record_add_sources(record, sources);
    json_decref(sources);
    json_object_update_new(record->context, describe_machine());
    json_object_update_new(record->context,
                           json_pack("{ss ss ss}", "source_id", source_id(), "fuzz_compiler",
                                     TWINSOLVE_CLANG_VERSION, "sanitizer",
                                     plan->subject->memory_folder ? "memory" : "address"));
    for (int p = 0; puzzles[p]; p++)
        if (subject_covers(plan->subject, puzzles[p])) {
            subject_list_skipped(plan->subject, puzzles[p], record->skipped);
            json_object_del(record->coverage, puzzles[p]->name); // it may be of other code
        }
}

// What is in work/ can go once it has been looked into.
static void clear_work(const struct filer *filer) {
    g_autofree char *work = g_build_filename(filer->campaign->folder, "work", NULL);
    if (!filer->campaign->error && !filer->has_unexamined)
        remove_tree(work);
}

static bool is_over(const struct filer *filer) {
    return should_end(filer) || stop_requested();
}

// With a job for each engine they run side by side, and otherwise one after the other.
static void run_puzzle(struct progress_of_call *call, const struct puzzle *puzzle) {
    const struct campaign_plan *plan = call->plan;
    struct campaign *campaign = call->filer->campaign;
    int engine_count = plan->engine ? 1 : ENGINES;
    int stages = plan->jobs < engine_count ? engine_count : 1;
    const struct engine *first_engine = plan->engine ? plan->engine : engines;
    g_autofree char *work = g_build_filename(campaign->folder, "work", puzzle->name, NULL);
    struct pool pool = pool_new(puzzle);
    bool ok = pool_load(&pool, campaign->folder, &campaign->error) &&
              (plan->no_corpus || corpus_load(pool.boards, &campaign->error)) &&
              pool_lay_out(&pool, work, &campaign->error);
    subject_list_checked(plan->subject, puzzle, false, campaign->record.solvers);

    for (int stage = 0; ok && stage < stages && !is_over(call->filer); stage++) {
        double share = call->seconds_left / (stages * call->puzzles_left - stage);
        call->seconds_left -= share;
        call->executions += run_stage(call->filer, &pool,
                                      &(struct stage_plan){.subject = plan->subject,
                                                           .first_engine = first_engine + stage,
                                                           .engine_count = engine_count / stages,
                                                           .jobs = plan->jobs,
                                                           .seconds = share,
                                                           .seconds_after = call->seconds_left,
                                                           .random = &call->random,
                                                           .on_status = plan->on_status});
    }
    call->puzzles_left--;
    if (ok && !should_end(call->filer))
        check_kept_boards(
            call->filer, plan->subject, &pool,
            record_run(&campaign->record, origin_of(plan->subject, puzzle, first_engine)));
    pool_free(&pool);
}

static const char *final_state(const struct campaign *campaign) {
    if (campaign->error)
        return "failed";
    return stop_requested() ? "stopped" : "finished";
}

uint64_t campaign_run(struct filer *filer, const struct campaign_plan *plan) {
    struct campaign *campaign = filer->campaign;
    if (!is_ready(plan, &campaign->error) || !campaign_open(campaign))
        return 0;
    // A resumed campaign must not walk the same path again, even with the same seed.
    struct progress_of_call call = {
        .filer = filer,
        .plan = plan,
        .random = random_seeded(plan->seed + scramble(campaign->record.seeds->len)),
        .seconds_left = plan->seconds};
    note_call(&campaign->record, plan);
    campaign_publish(campaign, "running");

    for (int p = 0; puzzles[p]; p++)
        if (subject_covers(plan->subject, puzzles[p])) {
            call.puzzles_left++;
            retry_findings(filer, plan->subject, puzzles[p]);
        }
    examine_leftovers(filer, plan->subject);
    clear_work(filer);
    for (int p = 0; puzzles[p] && !is_over(filer); p++)
        if (subject_covers(plan->subject, puzzles[p]))
            run_puzzle(&call, puzzles[p]);
    clear_work(filer);

    if (filer->has_unexamined && !filer->has_met_finding)
        broken(&campaign->error,
               "stopped before a failure was looked into; resume to have it filed");
    if (call.executions == 0 && !filer->has_met_finding)
        broken(&campaign->error, "stopped before any board was checked");
    campaign_publish(campaign, final_state(campaign));
    return call.executions;
}
