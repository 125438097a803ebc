// report.json, written and read. The fields are described in docs/fuzzing.md.
#include "tool/commands/fuzz/advice.h"

static double rounded(double seconds) {
    return round(seconds * 100) / 100;
}

static json_t *json_of_origin(struct origin origin) {
    return json_pack("{ss ss ss? ss*}", "puzzle", origin.puzzle->name, "engine",
                     origin.engine->name, "mutant", origin.mutant, "chosen", origin.chosen);
}

static json_t *json_of_run(const struct run *run) {
    json_t *timeline = json_array();
    for (guint i = 0; i < run->timeline->len; i++) {
        struct sample sample = g_array_index(run->timeline, struct sample, i);
        json_array_append_new(timeline,
                              json_pack("[f I I i]", rounded(sample.seconds), sample.executions,
                                        sample.boards, sample.longest));
    }
    json_t *last_new_feature =
        run->last_new_feature < 0 ? NULL : json_real(rounded(run->last_new_feature));
    json_t *object = json_of_origin(run->origin);
    json_object_update_new(
        object, json_pack("{sI sI sI sf so* sI so so}", "executions", run->executions, "findings",
                          run->findings, "duplicates", run->duplicates, "core_seconds",
                          rounded(run->seconds), "last_new_feature", last_new_feature, "boards",
                          run->boards, "answers", json_of_answers(run->answers, ANSWER_BINS),
                          "timeline", timeline));
    if (run->has_run || run->has_budgets || run->over_budget)
        set_number(object, "over_budget", run->over_budget);
    return object;
}

static json_t *json_of_finding(const struct saved_finding *finding) {
    json_t *object = json_of_origin(finding->origin);
    json_object_update_new(
        object, json_pack("{ss ss ss sb sI sb}", "name", finding->name, "kind", finding->kind,
                          "signature", finding->signature, "shrunk", finding->is_shrunk,
                          "duplicates", finding->duplicates, "still_fails", finding->still_fails));
    if (finding->solver)
        json_object_update_new(object, json_pack("{so so}", "solver", json_of_text(finding->solver),
                                                 "replay_flags", json_of_text(finding->flags)));
    return object;
}

static json_t *json_of_progress(const struct record *record) {
    json_t *progress = json_object();
    FOR_EACH_PUZZLE (puzzle, record->puzzles) {
        double quiet = 0;
        const char *advice = advice_on_running_longer(record, puzzle, &quiet);
        if (advice)
            json_object_set_new(progress, puzzle->name,
                                json_pack("{sf ss}", "seconds_since_new_feature", rounded(quiet),
                                          "advice", advice));
    }
    return progress;
}

void record_save(const struct record *record, const char *campaign) {
    json_t *runs = json_array();
    json_t *findings = json_array();
    FOR_EACH (struct run *, run, record->runs)
        json_array_append_new(runs, json_of_run(run));
    FOR_EACH (struct saved_finding *, finding, record->findings)
        json_array_append_new(findings, json_of_finding(finding));
    const char *path = path_of(campaign, "report.json");
    save_json(path,
              json_pack("{si ss so so sO so sO sO sI so sO sO sO* so so}", "format_version",
                        CAMPAIGN_FORMAT, "state", record->state, "seeds",
                        json_of_strings(record->seeds), "solvers", json_of_strings(record->solvers),
                        "asked", record->asked, "skipped_kernels", json_of_strings(record->skipped),
                        "sources", record->sources, "context", record->context, "stalls",
                        record->slow_calls, "progress", json_of_progress(record), "coverage",
                        record->coverage, "last_check", record->last_check, "rules",
                        json_object_size(record->rules) ? record->rules : NULL, "findings",
                        findings, "runs", runs));
}

// Names become paths, so a report from elsewhere may hold only plain ones. NULL for any other.
static const char *plain_text(const json_t *object, const char *key) {
    const char *name = optional_text(object, key);
    return name && !name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-")] ? name : NULL;
}

static bool read_origin(json_t *object, const struct record *record, struct origin *origin) {
    *origin = (struct origin){NULL, engine_named(text_in_json(object, "engine")),
                              plain_text(object, "mutant"), optional_text(object, "chosen")};
    FOR_EACH_PUZZLE (puzzle, record->puzzles)
        if (strcmp(puzzle->name, text_in_json(object, "puzzle")) == 0)
            origin->puzzle = puzzle;
    return origin->puzzle && origin->engine && origin->mutant == optional_text(object, "mutant");
}

static bool read_run(json_t *object, struct record *record) {
    struct run *run = run_new((struct origin){0});
    g_ptr_array_add(record->runs, run);
    run->last_new_feature = -1;
    run->has_budgets = json_object_get(object, "over_budget");
    run->over_budget = number_in_json(object, "over_budget");
    json_t *answers;
    json_t *timeline;
    if (!read_origin(object, record, &run->origin) ||
        json_unpack(object, "{sI sI sI sI sF s?F so so}", "executions", &run->executions,
                    "findings", &run->findings, "duplicates", &run->duplicates, "boards",
                    &run->boards, "core_seconds", &run->seconds, "last_new_feature",
                    &run->last_new_feature, "answers", &answers, "timeline", &timeline) != 0 ||
        (run->executions | run->findings | run->duplicates | run->boards) > INT64_MAX)
        return false;
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        struct sample sample;
        if (json_unpack(json_array_get(timeline, i), "[F I I i]", &sample.seconds,
                        &sample.executions, &sample.boards, &sample.longest) != 0)
            return false;
        g_array_append_val(run->timeline, sample);
    }
    return answers_of_json(answers, run->answers, ANSWER_BINS);
}

static bool read_finding(json_t *object, struct record *record) {
    struct saved_finding *finding =
        NEW(struct saved_finding, .name = plain_text(object, "name"),
            .signature = plain_text(object, "signature"), .kind = plain_text(object, "kind"),
            .solver = optional_text(object, "solver"),
            .flags = intern(text_in_json(object, "replay_flags")),
            .is_shrunk = json_is_true(json_object_get(object, "shrunk")),
            .still_fails = !json_is_false(json_object_get(object, "still_fails")),
            .duplicates = number_in_json(object, "duplicates"));
    g_ptr_array_add(record->findings, finding);
    if (!read_origin(object, record, &finding->origin))
        return false;
    if (!finding->solver && finding->origin.mutant)
        finding->flags = joined("--mutant ", finding->origin.mutant);
    return finding->name && finding->signature && finding->kind;
}

struct record *record_load(const char *campaign, const struct puzzle *const *of_puzzles) {
    const char *path = path_of(campaign, "report.json");
    json_t *root = NULL;
    must(load_stored(path, CAMPAIGN_FORMAT, &root));
    lasting(root);
    struct record *record = lasting(g_new(struct record, 1));
    *record = record_new();
    record->puzzles = of_puzzles;
    json_object_update(record->rules, json_object_get(root, "rules"));
    const char *file = text_in_json(record->rules, "path");
    const char *own = of_puzzles[0]->file ? of_puzzles[0]->name : "";
    if (strcmp(text_in_json(record->rules, "puzzle"), own) != 0)
        bad_input("%s: this campaign is of %s%s", campaign, *file ? file : "the built-in puzzles",
                  *file ? "; name that file as the puzzle, or with --problem" : "");
    json_t *runs = json_object_get(root, "runs");
    json_t *findings = json_object_get(root, "findings");
    record->state = plain_text(root, "state");
    bool ok = json_is_array(runs) && json_is_array(findings) && record->state &&
              strings_of_json(json_object_get(root, "seeds"), record->seeds) &&
              strings_of_json(json_object_get(root, "skipped_kernels"), record->skipped);
    for (size_t i = 0; ok && i < json_array_size(runs); i++)
        ok = read_run(json_array_get(runs, i), record);
    for (size_t i = 0; ok && i < json_array_size(findings); i++)
        ok = read_finding(json_array_get(findings, i), record);

    // Release 1.0 has none of these.
    strings_of_json(json_object_get(root, "solvers"), record->solvers);
    merge_asked(record->asked, json_object_get(root, "asked"), false);
    record->slow_calls = number_in_json(root, "stalls");
    record_add_sources(record, json_object_get(root, "sources"));
    json_object_update(record->context, json_object_get(root, "context"));
    json_object_update(record->coverage, json_object_get(root, "coverage"));
    json_object_update(record->last_check, json_object_get(root, "last_check"));
    if (!ok)
        bad_line(path, 1, "this is not a campaign's report, or it is damaged");
    return record;
}
