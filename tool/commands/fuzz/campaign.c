// Shares a campaign's time among its puzzles and engines.
#include "tool/commands/fuzz/campaign.h"
#include "fuzz/driver/source_id.h"
#include "fuzz/engine/seen.h"
#include "tool/boards/corpus.h"
#include "tool/commands/fuzz/coverage.h"

// The last check of a puzzle may take a tenth of its time, or this.
constexpr double LEAST_LAST_SECONDS = 1;

static void check_ready(const struct campaign *campaign, const struct selection *selection) {
    for (const struct engine *engine = engines; engine < engines + ENGINES; engine++)
        if (!campaign->engine || campaign->engine == engine)
            check_engine_ready(selection, engine);
}

static void note_rules(struct campaign *campaign, const struct source *rules) {
    const char *earlier = text_in_json(campaign->record.rules, "build");
    campaign->have_rules_changed = *earlier && !source_is_build(rules, earlier);
    if (campaign->have_rules_changed)
        print_folded(
            stdout, 0,
            "The rules in %s have changed since this campaign last ran, or their compiler has."
            " Its earlier counts "
            "and stored answers are of the old ones, and its findings are tried again.",
            rules->path);
    json_object_update_new(campaign->record.rules,
                           json_pack("{ss so ss ss}", "puzzle", campaign->record.puzzles[0]->name,
                                     "path", json_of_text(rules->given), "sha256", rules->sha256,
                                     "build", rules->hash));
}

static void note_call(struct campaign *campaign) {
    const struct choice *choice = campaign->choice;
    struct record *record = &campaign->record;
    strings_add(record->seeds, "%" PRIu64, campaign->seed);
    if (choice->rules)
        note_rules(campaign, choice->rules);
    json_t *sources = describe_sources(choice);
    record_add_sources(record, sources);
    json_decref(sources);
    json_object_update_new(record->context, describe_machine());
    json_object_update_new(record->context,
                           json_pack("{ss ss ss}", "source_id", source_id(), "fuzz_compiler",
                                     "clang " TWINSOLVE_CLANG_VERSION, "sanitizer",
                                     choice->memory_folder ? "memory" : "address"));
    strings_merge(record->skipped, choice->skipped);
    FOR_EACH (const struct selection *, part, campaign->turns) {
        // These may be of other code.
        json_object_del(record->coverage, part->puzzle->name);
        json_object_del(record->last_check, part->puzzle->name);
    }
}

// What is in work/ can go once it has been looked into.
static void clear_work(const struct campaign *campaign) {
    if (!campaign->has_unexamined)
        remove_tree(path_of(campaign->folder, "work"));
}

// Of several parts, the one that got least far speaks for all.
static void note_last_check(struct record *record, const struct driver_run *plain, size_t kept) {
    const char *puzzle = plain->request.selection->puzzle->name;
    const json_t *other = json_object_get(record->last_check, puzzle);
    if (!other ||
        number_in_json(other, "kept") - number_in_json(other, "checked") <= kept - plain->reached)
        json_object_set_new(
            record->last_check, puzzle,
            json_pack("{sI sI}", "checked", (json_int_t)plain->reached, "kept", (json_int_t)kept));
}

// One part's work on one puzzle.
struct turn {
    struct campaign *campaign;
    const struct selection *part;
    struct run *run;
    struct pool pool;
    struct extra_checks extra;
    bool has_last_check; // that came to its end
};

// An engine runs clang's build and asks a share of the questions, so the boards that it kept now
// get every question in the build that ships. If there is not time for all, the newest go first.
static void check_kept_boards(struct turn *turn, double seconds) {
    struct campaign *campaign = turn->campaign;
    const struct pool *pool = &turn->pool;
    const struct puzzle *puzzle = pool->boards->puzzle;
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    // A board's questions cannot be cut short, and each takes a search.
    enum { WORK_A_SECOND = 1000000 };
    int budget = (int)MIN(seconds * (double)WORK_A_SECOND / MAX(puzzle->move_count, 1), NO_BUDGET);
    for (size_t i = collection_count(pool->boards); i-- > 0;)
        if (is_within_budget(entry_at(pool->boards, i)->board, budget) ||
            (i == 0 && boards->len == 0))
            g_ptr_array_add(boards, entry_at(pool->boards, i)->board);
    turn->has_last_check = boards->len == 0;
    if (boards->len == 0)
        return;
    progress_show("%s: the last check, of the boards kept", puzzle->name);
    struct request plain = request_on(boards, turn->part, AS_REPLAY, FIRST_DEATH);
    plain.seconds = seconds;
    plain.patience = 2;
    // The engines have asked much under the sanitizers, but not of the emulated kernels.
    struct request sanitized = plain;
    sanitized.variant = SANITIZED;
    sanitized.mode = AS_BRIEF_SWEEP;
    struct driver_run *runs[WHOLE_CHECK_RUNS];
    json_t *asked = json_object();
    const struct error *error = run_whole_check(&plain, &sanitized, false, runs, asked);
    campaign_count(campaign, asked, true);
    note_last_check(&campaign->record, runs[PLAIN_RUN], collection_count(pool->boards));
    turn->has_last_check = !runs[PLAIN_RUN]->is_cut_short;
    must(error);
    for (int i = SANITIZED_RUN; i >= PLAIN_RUN; i--) {
        save_failures(campaign, runs[i], turn->run);
        driver_free(runs[i]);
    }
    if (!campaign->has_met_finding && !is_over(campaign))
        measure_coverage(campaign->record.coverage, turn->part, boards);
}

// New rules may refuse some of the kept boards, and the file of them is then set aside.
static void load_kept_boards(struct pool *pool, struct campaign *campaign) {
    const struct error *refusal = pool_load(pool, campaign->folder);
    if (!refusal)
        return;
    if (!campaign->have_rules_changed)
        fail_with(refusal);
    const char *path = pool_path(campaign->folder, pool->boards->puzzle);
    const char *aside = formatted("%s.before-call-%u", path, campaign->record.seeds->len);
    printf("%s\nThe boards from there on are left out, and kept in %s\n", refusal->message, aside);
    if (rename(path, aside) != 0)
        broken("%s: %s", aside, strerror(errno));
}

static void end_turn(void *context, struct error *) {
    struct turn *turn = context;
    const struct puzzle *puzzle = turn->run->origin.puzzle;
    GPtrArray *unfinished = turn->campaign->unfinished[puzzle->place];
    if (!turn->has_last_check)
        strings_add_each(unfinished, "the last check");
    list_unfinished_checks(&turn->extra, unfinished);
    if (turn->extra.large_boards)
        set_number(json_object_get(turn->campaign->record.last_check, puzzle->name), "large",
                   turn->extra.large_boards);
    extra_checks_free(&turn->extra);
    pool_free(&turn->pool);
}

// With a job for each engine they run side by side, and otherwise one after the other.
static void run_part(struct campaign *campaign, const struct selection *part, double seconds) {
    const struct puzzle *puzzle = part->puzzle;
    double last_seconds = MAX(LEAST_LAST_SECONDS, seconds / 10);
    // The two seldom take all that they may.
    double for_last = MIN(1.5 * last_seconds, 0.4 * seconds);
    double engines_end = now() + seconds - for_last;
    int engine_count = campaign->engine ? 1 : ENGINES;
    int groups = campaign->jobs < engine_count ? engine_count : 1;
    struct launch model = {.selection = part,
                           .engine = campaign->engine ? campaign->engine : engines,
                           .seen_file = memory_file(NULL, 0),
                           .keep_going = campaign->keep_going,
                           .has_company = campaign->jobs > 1};
    struct run *run = record_run(&campaign->record, origin_of(part, model.engine));
    struct turn turn = {campaign, part, run, pool_new(puzzle), .extra.run = run};
    ON_FAILURE(end_turn, &turn);
    if (ftruncate(model.seen_file, SEEN_BYTES) != 0)
        broken("cannot make a file in memory: %s", strerror(errno));
    load_kept_boards(&turn.pool, campaign);
    if (!campaign->no_corpus)
        corpus_load(turn.pool.boards);
    pool_lay_out(&turn.pool, path_of(campaign->folder, "work", puzzle->name));
    turn.extra = extra_checks_new(campaign, part, &turn.pool, run, seconds);
    for (int group = 0; group < groups && !is_over(campaign); group++, model.engine++)
        run_workers(&turn.extra, &turn.pool, model, engine_count / groups,
                    MAX((engines_end - now()) / (groups - group), seconds / 4 / groups));
    if (stop_requested())
        strings_add_each(campaign->unfinished[puzzle->place], "the rest of the engines' time");
    if (!should_end(campaign))
        check_kept_boards(&turn, last_seconds);
    finish_extra_checks(&turn.extra);
    close_file(&model.seen_file);
    end_turn(&turn, NULL);
}

static void end_campaign(void *context, struct error *error) {
    struct campaign *campaign = context;
    for (guint i = campaign->turns_begun; i < campaign->turns->len; i++) {
        const struct selection *part = campaign->turns->pdata[i];
        strings_add(campaign->unfinished[part->puzzle->place], "all checks of %s",
                    source_of_part(part) ? source_of_part(part)->name : "twinsolve's solvers");
    }
    campaign_publish(campaign, error ? "failed" : stop_requested() ? "stopped" : "finished");
}

void campaign_run(struct campaign *campaign) {
    const GPtrArray *selections = campaign->choice->selections;
    GPtrArray *turns = campaign->turns = g_ptr_array_new();
    FOR_EACH (const struct selection *, selection, selections) {
        if (selection->solvers->len > 0)
            check_ready(campaign, selection);
        g_ptr_array_extend(turns, selection->parts, NULL, NULL);
        campaign->unfinished[selection->puzzle->place] = strings_new();
    }
    must(why_no_driver(selections->pdata[0], SANITIZED));
    campaign_open(campaign);
    fprintf(stderr, "Fuzzing for %s with %s, seed %" PRIu64 ", in %s\n",
            duration_of(campaign->seconds), counted((uint64_t)campaign->jobs, "job"),
            campaign->seed, campaign->folder);
    // A resumed campaign must not walk the same path again, even with the same seed.
    campaign->random = random_seeded(campaign->seed + scramble(campaign->record.seeds->len));
    note_call(campaign);
    at_end(end_campaign, campaign);
    campaign_publish(campaign, "running");

    FOR_EACH (const struct selection *, selection, selections)
        retry_findings(campaign, selection);
    examine_leftovers(campaign);
    clear_work(campaign);
    // A turn that runs over takes from the later ones, but leaves each at least half its share.
    campaign->ends_at = now() + campaign->seconds;
    double least = campaign->seconds / turns->len / 2;
    FOR_EACH_WHILE (const struct selection *, part, turns, !is_over(campaign)) {
        double share = (campaign->ends_at - now()) / (turns->len - campaign->turns_begun++);
        run_part(campaign, part, MAX(share, least));
    }
    clear_work(campaign);

    if (campaign->has_met_finding)
        return;
    if (campaign->has_unexamined)
        broken("stopped before a failure was looked into; resume to have it saved");
    if (campaign->executions == 0)
        broken("stopped before any board was checked");
    check_all_were_asked(campaign->asked, campaign->choice);
}
