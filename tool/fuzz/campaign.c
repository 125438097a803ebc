// Shares a campaign's time among its puzzles and engines.
#include "tool/fuzz/campaign.h"

#include "fuzz/engine/injected_faults.h"
#include "tool/base/clock.h"
#include "tool/checking/solvers.h"
#include "tool/corpus/corpus.h"

#include <inttypes.h>

static bool is_planned(const struct campaign_plan *plan, const struct puzzle *puzzle) {
    return (!plan->puzzle || plan->puzzle == puzzle) &&
           (!*plan->mutant || drill_named(plan->mutant) || mutant_named(puzzle, plan->mutant));
}

// Also lists the kernels that this CPU cannot run.
static bool is_ready(const struct campaign_plan *plan, const struct puzzle *puzzle,
                     struct strings *skipped, struct trouble *trouble) {
    struct checker checker;
    if (!open_checker(&checker, puzzle, NULL, trouble))
        return false;
    list_skipped_kernels(&checker, skipped);
    checker_close(&checker);
    for (const struct engine *engine = engines; engine < engines + ENGINES; engine++)
        if ((!plan->engine || plan->engine == engine) && !engine_is_ready(engine, puzzle, trouble))
            return false;
    return true;
}

// A campaign that was killed may have left failures that it had no time to file.
// A worker's folder is work/PUZZLE/RUN-..., with the run's place in the report.
static void examine_leftovers(struct campaign *campaign) {
    for (size_t i = 0; i < campaign->record.runs.count; i++) {
        struct run run = campaign->record.runs.items[i];
        struct strings folders = {0};
        list_starting_with(campaign->folder, path_of("work/%s/%zu-", run.puzzle->name, i).text,
                           &folders);
        for (size_t f = 0; f < folders.count; f++) {
            struct worker worker = {.launch = {run.puzzle, run.engine, .mutant = run.mutant},
                                    .folder = path_of("%s", folders.items[f])};
            struct hashes failed = {0};
            examine_worker(campaign, &worker, i, NULL, &failed);
            hashes_free(&failed);
        }
        strings_free(&folders);
    }
}

// What is in work/ can go once it has been looked into.
static void clear_work(struct campaign *campaign) {
    if (campaign->trouble.code == EXIT_CLEAN && !campaign->has_unexamined)
        remove_tree(path_of("%s/work", campaign->folder).text);
}

// With a job for each engine they run side by side, and otherwise one after the other.
static void run_puzzle(struct campaign *campaign, const struct puzzle *puzzle, double deadline,
                       int puzzles_after) {
    const struct campaign_plan *plan = &campaign->plan;
    struct trouble *trouble = &campaign->trouble;
    int engine_count = plan->engine ? 1 : ENGINES;
    int stages = plan->jobs < engine_count ? engine_count : 1;
    struct pool pool = {.boards.puzzle = puzzle};
    bool ok =
        pool_load(&pool, campaign->folder, trouble) &&
        (plan->no_corpus || corpus_load(&pool.boards, corpus_folder(NULL).text, trouble)) &&
        pool_lay_out(&pool, path_of("%s/work/%s", campaign->folder, puzzle->name).text, trouble);
    for (int stage = 0; ok && stage < stages && !campaign_is_over(campaign); stage++) {
        double left = deadline - now();
        double share = left / (stages * (puzzles_after + 1) - stage);
        run_stage(campaign, &pool, plan->engine ? plan->engine : &engines[stage],
                  engine_count / stages, share, left - share);
    }
    pool_free(&pool);
}

bool campaign_run(struct campaign *campaign, const char *folder) {
    const struct campaign_plan *plan = &campaign->plan;
    struct record *record = &campaign->record;
    double deadline = now() + plan->seconds;
    struct strings skipped = {0};
    int planned = 0;
    bool ok = true;
    for (int p = 0; ok && puzzles[p]; p++)
        if (is_planned(plan, puzzles[p])) {
            ok = is_ready(plan, puzzles[p], &skipped, &campaign->trouble);
            planned++;
        }
    ok = ok && campaign_open(campaign, folder);
    strings_merge(&record->skipped, &skipped);
    strings_free(&skipped);
    if (!ok)
        return false;
    // A resumed campaign must not walk the same path again, even with the same seed.
    campaign->random = random_seeded(plan->seed + scramble(record->seeds.count));
    strings_add(&record->seeds, "%" PRIu64, plan->seed);
    if (campaign_publish(campaign, "running"))
        examine_leftovers(campaign);
    clear_work(campaign);
    bool has_met_leftover = campaign->has_met_finding;
    campaign->has_met_finding = false;

    for (int p = 0; puzzles[p] && !campaign_is_over(campaign); p++)
        if (is_planned(plan, puzzles[p]))
            run_puzzle(campaign, puzzles[p], deadline, --planned);
    clear_work(campaign);
    campaign->has_met_finding |= has_met_leftover;
    if (campaign->has_unexamined && !campaign->has_met_finding)
        broken(&campaign->trouble,
               "stopped before a failure was looked into; resume to have it filed");
    if (campaign->executions == 0 && !campaign->has_met_finding)
        broken(&campaign->trouble, "stopped before any board was checked");
    bool failed = campaign->trouble.code != EXIT_CLEAN;
    return campaign_publish(campaign, failed             ? "failed"
                                      : stop_requested() ? "stopped"
                                                         : "finished") &&
           !failed;
}
