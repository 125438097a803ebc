// Several campaigns, such as the tasks of a job array, as one.
#include "tool/commands/fuzz/campaign.h"

// The timeline goes on where the last source's ended, as if one core had run them all.
static void add_run(struct record *record, const struct run *source) {
    struct run *run = record_run(record, source->origin);
    run->last_new_feature =
        source->last_new_feature < 0 ? -1 : run->seconds + source->last_new_feature;
    run->executions += source->executions;
    run->over_budget += source->over_budget;
    run->seconds += source->seconds;
    run->duplicates += source->duplicates;
    run->boards = MAX(run->boards, source->boards);
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        run->answers[bin] += source->answers[bin];
    run_take_sample(run, true);
}

// With its history, if it has one.
static const char *board_of_finding(const char *campaign, const struct saved_finding *finding) {
    const char *path = joined(finding_stem(campaign, finding), ".in");
    const char *history_path = history_path_of(path);
    g_autofree char *board = try_read_file(path, NULL);
    g_autofree char *history = history_path ? try_read_file(history_path, NULL) : NULL;
    return board ? joined(board, history) : NULL;
}

// Two findings are one only if they fail in the same way on the same board.
static void merge_finding(struct campaign *campaign, const char *source,
                          struct saved_finding finding) {
    struct record *record = &campaign->record;
    struct run *run = record_run(record, finding.origin);
    const char *board = board_of_finding(source, &finding);
    FOR_EACH_WHILE (struct saved_finding *, known, record->findings, board)
        if (known->origin.puzzle == finding.origin.puzzle &&
            known->signature == finding.signature && known->solver == finding.solver &&
            board_of_finding(campaign->folder, known) == board) {
            known->duplicates += 1 + finding.duplicates;
            known->still_fails |= finding.still_fails;
            run->duplicates++;
            return;
        }
    const char *folder = path_of(campaign->folder, "findings", finding.origin.puzzle->name);
    finding.name = unused_finding_name(folder, finding.name);
    const char *to = finding_stem(campaign->folder, &finding);
    g_ptr_array_add(record->findings, g_memdup2(&finding, sizeof finding));
    run->findings++;
    copy_finding(finding_stem(source, &finding), to);
}

static void add_source(struct campaign *campaign, const char *source, const struct record *other,
                       struct pool *pools) {
    struct record *record = &campaign->record;
    FOR_EACH (struct run *, run, other->runs)
        add_run(record, run);
    FOR_EACH (struct saved_finding *, finding, other->findings)
        merge_finding(campaign, source, *finding);
    FOR_EACH_PUZZLE (puzzle, record->puzzles)
        must(pool_load(&pools[puzzle->place], source));
    FOR_EACH (const char *, seed, other->seeds)
        strings_add_each(record->seeds, seed);
    if (json_object_size(record->rules) && !json_equal(json_object_get(record->rules, "build"),
                                                       json_object_get(other->rules, "build")))
        printf("%s was run with other rules than the campaign before it.\n", source);
    json_object_update(record->rules, other->rules);
    merge_asked(record->asked, other->asked, true);
    strings_merge(record->solvers, other->solvers);
    strings_merge(record->skipped, other->skipped);
    record_add_sources(record, other->sources);
    json_object_update(record->context, other->context);
    record->slow_calls += other->slow_calls;
}

// A source that is named twice would count twice, and the target may be none of them.
static void check_distinct(const char *target, char *const *sources, size_t count) {
    g_autoptr(GHashTable) folders = hashes_new();
    for (size_t i = 0; i <= count; i++) {
        const char *folder = i == 0 ? target : sources[i - 1];
        const char *real = real_path(folder);
        if (real && !texts_add(folders, real))
            bad_input("%s: this folder is named twice", folder);
    }
}

void campaign_merge(struct campaign *campaign, char *const *sources, size_t count) {
    struct record *record = &campaign->record;
    if (record->state)
        bad_input("%s: this folder holds a campaign; merge into a new one", campaign->folder);

    // Every report is read before anything is written.
    check_distinct(campaign->folder, sources, count);
    g_autofree struct record **others = g_new(struct record *, count);
    for (size_t i = 0; i < count; i++) {
        others[i] = record_load(sources[i], record->puzzles);
        if (has_entry(sources[i], "work"))
            bad_input("%s: this campaign is running or was cut off, and may hold a failure "
                      "that is not saved; resume it for a moment first",
                      sources[i]);
    }

    struct pool pools[PUZZLE_COUNT];
    FOR_EACH_PUZZLE (puzzle, record->puzzles)
        pools[puzzle->place] = pool_new(puzzle);
    for (size_t i = 0; i < count; i++)
        add_source(campaign, sources[i], others[i], pools);
    FOR_EACH (struct run *, run, record->runs)
        run->boards = collection_count(pools[run->origin.puzzle->place].boards);
    FOR_EACH_PUZZLE (puzzle, record->puzzles) {
        pool_save(&pools[puzzle->place], campaign->folder);
        pool_free(&pools[puzzle->place]);
    }
    campaign_publish(campaign, "finished");
    if (record_executions(record) == 0)
        broken("none of these campaigns checked a board");
}
