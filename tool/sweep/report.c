// The sum of a sweep's shards. It holds nothing that depends on how the work was shared out.
#include "tool/base/json.h"
#include "tool/corpus/board_file.h"
#include "tool/sweep/sweep.h"

enum presence { ABSENT, UNFINISHED, FINISHED };

bool sweep_report_load(struct sweep_report *report, const char *folder, struct trouble *trouble) {
    struct shard *sum = &report->sum;
    struct strings paths = {0};
    uint8_t *presence = allocate(SHARDS_MAX, 1);
    bool ok =
        list_shards(folder, &paths, trouble) &&
        (paths.count > 0 || broken(trouble, "%s: no shard of a sweep is in this folder", folder));
    for (size_t i = 0; ok && i < paths.count; i++) {
        struct shard shard;
        if (!shard_load(&shard, paths.items[i], trouble)) {
            ok = false;
            break;
        }
        sum->sweep = i == 0 ? shard.sweep : sum->sweep;
        if (!same_sweep(&sum->sweep, &shard.sweep))
            ok = bad_input(trouble, "different sweeps: %s is of %s, but %s is of %s",
                           paths.items[0], describe_sweep(&sum->sweep).text, paths.items[i],
                           describe_sweep(&shard.sweep).text);
        else if (presence[shard.index] != ABSENT)
            ok = bad_input(trouble, "%s: shard %d is here twice; remove the copy with fewer boards",
                           paths.items[i], shard.index);
        presence[shard.index] = shard.census.boards == shard_size(&shard) ? FINISHED : UNFINISHED;
        census_add(&sum->census, &shard.census);
        sum->core_seconds += shard.core_seconds;
        strings_merge(&sum->skipped, &shard.skipped);
        strings_free(&shard.skipped);
    }
    for (int index = 0; ok && index < sum->sweep.shards; index++)
        if (presence[index] != FINISHED)
            *APPEND(&report->missing) = index;
    free(presence);
    strings_free(&paths);
    return ok;
}

bool sweep_is_complete(const struct sweep_report *report) {
    return report->missing.count == 0 && report->sum.census.boards == report->sum.sweep.total;
}

static json_t *json_of_hardest(const struct sweep *sweep, const struct census *census) {
    if (census->longest == 0)
        return json_null();
    ts_board board;
    sweep->puzzle->numbering->board_at(sweep->size, census->hardest, &board);
    return json_pack("{si ss}", "answer", census->longest, "board", text_of_board(&board).text);
}

void print_sweep_report(FILE *out, const struct sweep_report *report) {
    const struct sweep *sweep = &report->sum.sweep;
    const struct census *census = &report->sum.census;
    json_t *missing = json_array();
    json_t *findings = json_array();
    for (size_t i = 0; i < report->missing.count; i++)
        json_array_append_new(missing, json_integer(report->missing.items[i]));
    for (int i = 0; i < census->finding_count; i++)
        json_array_append_new(
            findings, json_sprintf("%s.in", sweep_finding_stem(sweep, &census->findings[i]).text));
    print_json(out, json_pack("{si ss s[ii] ss? sb sI sI so sI so so so so}", "format_version",
                              SWEEP_FORMAT, "puzzle", sweep->puzzle->name, "size", sweep->size[0],
                              sweep->size[1], "mutant", sweep->mutant ? sweep->mutant->name : NULL,
                              "complete", sweep_is_complete(report), "boards",
                              (json_int_t)census->boards, "expected_boards",
                              (json_int_t)sweep->total, "missing_shards", missing, "disagreements",
                              (json_int_t)census->disagreements, "findings", findings,
                              "skipped_kernels", json_of_strings(&report->sum.skipped), "answers",
                              json_of_answers(census->answers, ANSWER_BINS), "hardest",
                              json_of_hardest(sweep, census)));
}

void sweep_report_free(struct sweep_report *report) {
    free(report->missing.items);
    strings_free(&report->sum.skipped);
}
