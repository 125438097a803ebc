// The sum of a sweep's shards. It holds nothing that depends on how the work was shared out.
#include "tool/commands/sweep/sweep.h"

enum presence { ABSENT, UNFINISHED, FINISHED };

static bool add_shard(struct sweep_report *report, const char *path, uint8_t *presence,
                      GError **error) {
    struct shard *sum = &report->sum;
    struct shard shard = shard_new();
    bool ok = shard_load(&shard, path, error) &&
              (!sum->sweep.puzzle || is_same_sweep(&sum->sweep, &shard.sweep, path, error));
    if (ok && presence[shard.index] != ABSENT)
        ok = bad_input(error, "%s: shard %d is here twice; remove the copy with fewer boards", path,
                       shard.index);
    if (ok) {
        report->has_all_counts &=
            shard.census.boards == 0 || json_object_size(shard.census.asked) > 0;
        if (!sum->sweep.build || shard.sweep.version)
            sum->sweep = shard.sweep;
        presence[shard.index] = shard.census.boards == shard_size(&shard) ? FINISHED : UNFINISHED;
        census_add(&sum->census, &shard.census);
        sum->core_seconds += shard.core_seconds;
        strings_merge(sum->skipped, shard.skipped);
    }
    shard_free(&shard);
    return ok;
}

bool sweep_report_load(struct sweep_report *report, const char *folder, GError **error) {
    *report = (struct sweep_report){shard_new(), json_array(), true};
    g_autoptr(GPtrArray) paths = strings_new();
    g_autofree uint8_t *presence = g_malloc0(SHARDS_MAX);
    bool ok =
        list_shards(folder, paths, error) &&
        (paths->len > 0 || broken(error, "%s: no shard of a sweep is in this folder", folder));
    for (guint i = 0; ok && i < paths->len; i++)
        ok = add_shard(report, paths->pdata[i], presence, error);
    for (int index = 0; ok && index < report->sum.sweep.shards; index++)
        if (presence[index] != FINISHED)
            json_array_append_new(report->missing, json_integer(index));
    return ok;
}

const char *solver_not_asked(const struct sweep_report *report) {
    const char *key;
    json_t *entry;
    json_object_foreach (report->sum.census.asked, key, entry)
        if (report->has_all_counts && number_in_json(entry, "boards") == 0)
            return key;
    return NULL;
}

bool sweep_is_complete(const struct sweep_report *report) {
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
    const char *signature;
    json_t *number;
    json_object_foreach (census->findings, signature, number) {
        g_autofree char *name = sweep_finding_name(signature, (uint64_t)json_integer_value(number));
        strings_add(paths, "findings/%s/%s.in", sweep->puzzle->name, name);
    }
    g_ptr_array_sort(paths, by_text);
    return json_of_strings(paths);
}

char *sweep_report_json(const struct sweep_report *report) {
    const struct sweep *sweep = &report->sum.sweep;
    const struct census *census = &report->sum.census;
    json_t *builds = json_array();
    for (void *at = json_object_iter(census->builds); at;
         at = json_object_iter_next(census->builds, at))
        if (strcmp(json_object_iter_key(at), "unknown") != 0)
            json_array_append_new(builds, json_string(json_object_iter_key(at)));
    return text_of_json(json_pack(
        "{si ss s[ii] ss? ss* sb sI sI sO sI so so so so sO so sO}", "format_version", SWEEP_FORMAT,
        "puzzle", sweep->puzzle->name, "size", sweep->size[0], sweep->size[1], "mutant",
        sweep->mutant, "chosen", sweep->chosen, "complete", sweep_is_complete(report), "boards",
        (json_int_t)census->boards, "expected_boards", (json_int_t)sweep->total, "missing_shards",
        report->missing, "disagreements", (json_int_t)census->disagreements, "findings",
        json_of_findings(sweep, census), "skipped_kernels", json_of_strings(report->sum.skipped),
        "answers", json_of_answers(census->answers, ANSWER_BINS), "hardest",
        json_of_hardest(sweep, census), "asked", census->asked, "builds", builds, "boards_by_build",
        census->builds));
}

void sweep_report_free(struct sweep_report *report) {
    json_decref(report->missing);
    shard_free(&report->sum);
}
