// The sum of a sweep's shards. It holds nothing that depends on how the work was shared out.
#include "tool/commands/sweep/sweep.h"

enum { MISSING_SHOWN = 50 };

struct sweep_report {
    struct shard sum;
    json_t *missing;     // shards that are absent or unfinished
    bool has_all_counts; // of what each solver was asked, which a stored shard may lack
};

enum presence { ABSENT, UNFINISHED, FINISHED };

static void add_shard(struct sweep_report *report, const char *path, uint8_t *presence) {
    struct shard *sum = &report->sum;
    struct shard shard = shard_new();
    must(shard_load(&shard, path));
    if (sum->sweep.puzzle)
        check_same_sweep(&sum->sweep, &shard.sweep, path);
    if (presence[shard.index] != ABSENT)
        bad_input("%s: shard %d is here twice; remove the copy with fewer boards", path,
                  shard.index);
    report->has_all_counts &= shard.census.boards == 0 || json_object_size(shard.census.asked) > 0;
    if (!sum->sweep.build || shard.sweep.version)
        sum->sweep = shard.sweep;
    presence[shard.index] = shard.census.boards == shard_size(&shard) ? FINISHED : UNFINISHED;
    census_add(&sum->census, &shard.census);
    sum->core_seconds += shard.core_seconds;
    strings_merge(sum->skipped, shard.skipped);
    shard_free(&shard);
}

static void load_report(struct sweep_report *report, const char *folder) {
    g_autoptr(GPtrArray) paths = strings_new();
    g_autofree uint8_t *presence = g_malloc0(SHARDS_MAX);
    must(list_shards(folder, paths));
    if (paths->len == 0)
        broken("%s: no shard of a sweep is in this folder", folder);
    FOR_EACH (const char *, path, paths)
        add_shard(report, path, presence);
    for (int index = 0; index < report->sum.sweep.shards; index++)
        if (presence[index] != FINISHED)
            json_array_append_new(report->missing, json_integer(index));
}

static const char *solver_not_asked(const struct sweep_report *report) {
    FOR_EACH_KEY (key, entry, report->sum.census.asked)
        if (report->has_all_counts && number_in_json(entry, "boards") == 0)
            return key;
    return NULL;
}

static bool sweep_is_complete(const struct sweep_report *report) {
    return !solver_not_asked(report) && json_array_size(report->missing) == 0 &&
           report->sum.census.boards == report->sum.sweep.total;
}

static json_t *json_of_hardest(const struct sweep *sweep, const struct census *census) {
    if (census->longest == NO_WIN)
        return json_null();
    LOCAL_BOARD(board, sweep->puzzle->rules);
    sweep->puzzle->numbering->board_at(sweep->size, census->hardest, board);
    g_autofree char *text = text_of_board(board);
    return json_pack("{si ss}", "answer", census->longest, "board", text);
}

static int by_text(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static json_t *json_of_findings(const struct sweep *sweep, const struct census *census) {
    g_autoptr(GPtrArray) paths = strings_new();
    FOR_EACH_KEY (signature, number, census->findings) {
        const char *name = sweep_finding_name(signature, (uint64_t)json_integer_value(number));
        strings_add(paths, "findings/%s/%s.in", sweep->puzzle->name, name);
    }
    g_ptr_array_sort(paths, by_text);
    return json_of_strings(paths);
}

static char *report_json(const struct sweep_report *report) {
    const struct sweep *sweep = &report->sum.sweep;
    const struct census *census = &report->sum.census;
    json_t *builds = json_array();
    FOR_EACH_KEY (build, boards, census->builds)
        if (strcmp(build, "unknown") != 0)
            json_array_append_new(builds, json_string(build));
    return text_of_json(json_pack(
        "{si ss s[ii] ss? ss* sb sI sI sO sI so so so so sO so sO}", "format_version", SWEEP_FORMAT,
        "puzzle", sweep->puzzle->name, "size", sweep->size[0], sweep->size[1], "mutant",
        sweep->mutant, "chosen", sweep->chosen, "complete", sweep_is_complete(report), "boards",
        census->boards, "expected_boards", sweep->total, "missing_shards", report->missing,
        "disagreements", census->disagreements, "findings", json_of_findings(sweep, census),
        "skipped_kernels", json_of_strings(report->sum.skipped), "answers",
        json_of_answers(census->answers, ANSWER_BINS), "hardest", json_of_hardest(sweep, census),
        "asked", census->asked, "builds", builds, "boards_by_build", census->builds));
}

void report_sweep(const char *folder) {
    struct sweep_report report = {shard_new(), json_array(), true};
    load_report(&report, folder);
    fputs(interned(report_json(&report)), stdout);
    fflush(stdout);
    fprintf(stderr, "The shards took %s of CPU time.\n", duration_of(report.sum.core_seconds));
    size_t missing = json_array_size(report.missing);
    for (size_t i = 0; i < missing && i < MISSING_SHOWN; i++)
        fprintf(stderr, "%s%d", i ? "," : "These shards are missing or unfinished: ",
                (int)json_integer_value(json_array_get(report.missing, i)));
    if (missing > 0)
        fprintf(stderr, "%s (the sweep has %s)\n", missing > MISSING_SHOWN ? ",..." : "",
                counted((uint64_t)report.sum.sweep.shards, "shard"));
    if (solver_not_asked(&report))
        fprintf(stderr, "%s was asked about no board.\n", solver_not_asked(&report));
    if (!census_has_finding(&report.sum.census) && !sweep_is_complete(&report))
        end_with(EXIT_BROKEN);
    conclude(census_has_finding(&report.sum.census));
}
