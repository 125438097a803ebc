// report.json, written and read. The fields are described in docs/campaigns.md.
#include "tool/base/json.h"
#include "tool/fuzz/record.h"

#include <math.h>
#include <string.h>

static double rounded(double seconds) {
    return round(seconds * 100) / 100;
}

static json_t *json_of_run(const struct run *run) {
    json_t *timeline = json_array();
    for (size_t i = 0; i < run->timeline.count; i++) {
        struct sample sample = run->timeline.items[i];
        json_array_append_new(timeline, json_pack("[f I I i]", rounded(sample.seconds),
                                                  (json_int_t)sample.executions,
                                                  (json_int_t)sample.boards, sample.longest));
    }
    return json_pack("{ss ss ss? sI sI sI sf sI so so}", "puzzle", run->puzzle->name, "engine",
                     run->engine->name, "mutant", *run->mutant ? run->mutant : NULL, "executions",
                     (json_int_t)run->executions, "findings", (json_int_t)run->findings,
                     "duplicates", (json_int_t)run->duplicates, "core_seconds",
                     rounded(run->seconds), "boards", (json_int_t)run->boards, "answers",
                     json_of_answers(run->answers, ANSWER_BINS), "timeline", timeline);
}

static json_t *json_of_finding(const struct finding *finding) {
    return json_pack("{ss ss ss? ss ss ss sb sI}", "puzzle", finding->puzzle->name, "engine",
                     finding->engine->name, "mutant", *finding->mutant ? finding->mutant : NULL,
                     "name", finding->name, "kind", finding->kind, "signature", finding->signature,
                     "shrunk", finding->is_shrunk, "duplicates", (json_int_t)finding->duplicates);
}

bool record_save(const struct record *record, const char *campaign, struct trouble *trouble) {
    json_t *runs = json_array();
    json_t *findings = json_array();
    for (size_t i = 0; i < record->runs.count; i++)
        json_array_append_new(runs, json_of_run(&record->runs.items[i]));
    for (size_t i = 0; i < record->findings.count; i++)
        json_array_append_new(findings, json_of_finding(&record->findings.items[i]));
    return save_json(path_of("%s/report.json", campaign).text,
                     json_pack("{si ss so so so so}", "format_version", CAMPAIGN_FORMAT, "state",
                               record->state, "seeds", json_of_strings(&record->seeds),
                               "skipped_kernels", json_of_strings(&record->skipped), "findings",
                               findings, "runs", runs),
                     trouble);
}

// Names become paths, so a report from elsewhere may hold only plain ones.
static bool copy_name(char *into, size_t size, json_t *value) {
    const char *name = json_is_null(value) ? "" : json_string_value(value);
    return name && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")] == '\0' &&
           (size_t)snprintf(into, size, "%s", name) < size;
}

static bool read_origin(json_t *object, const struct puzzle **puzzle, const struct engine **engine,
                        char mutant[NAME_MAX_BYTES]) {
    const char *names[2];
    if (json_unpack(object, "{ss ss}", "puzzle", &names[0], "engine", &names[1]) != 0)
        return false;
    *puzzle = puzzle_named(names[0]);
    *engine = engine_named(names[1]);
    return *puzzle && *engine &&
           copy_name(mutant, NAME_MAX_BYTES, json_object_get(object, "mutant"));
}

static bool read_run(json_t *object, struct run *run) {
    *run = (struct run){0};
    json_int_t counts[4];
    json_t *answers;
    json_t *timeline;
    if (!read_origin(object, &run->puzzle, &run->engine, run->mutant) ||
        json_unpack(object, "{sI sI sI sI sF so so}", "executions", &counts[0], "findings",
                    &counts[1], "duplicates", &counts[2], "boards", &counts[3], "core_seconds",
                    &run->seconds, "answers", &answers, "timeline", &timeline) != 0 ||
        (counts[0] | counts[1] | counts[2] | counts[3]) < 0)
        return false;
    run->executions = (uint64_t)counts[0];
    run->findings = (uint64_t)counts[1];
    run->duplicates = (uint64_t)counts[2];
    run->boards = (size_t)counts[3];
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        struct sample *sample = APPEND(&run->timeline);
        if (json_unpack(json_array_get(timeline, i), "[F I I i]", &sample->seconds, &counts[0],
                        &counts[1], &sample->longest) != 0)
            return false;
        sample->executions = (uint64_t)counts[0];
        sample->boards = (size_t)counts[1];
    }
    return answers_of_json(answers, run->answers, ANSWER_BINS);
}

static bool read_finding(json_t *object, struct finding *finding) {
    *finding = (struct finding){
        .is_shrunk = json_is_true(json_object_get(object, "shrunk")),
        .duplicates = (uint64_t)json_integer_value(json_object_get(object, "duplicates")),
    };
    return read_origin(object, &finding->puzzle, &finding->engine, finding->mutant) &&
           copy_name(finding->name, sizeof finding->name, json_object_get(object, "name")) &&
           copy_name(finding->kind, sizeof finding->kind, json_object_get(object, "kind")) &&
           copy_name(finding->signature, sizeof finding->signature,
                     json_object_get(object, "signature"));
}

bool record_load(struct record *record, const char *campaign, struct trouble *trouble) {
    struct path path = path_of("%s/report.json", campaign);
    json_t *root = load_stored(path.text, CAMPAIGN_FORMAT, trouble);
    if (!root)
        return false;
    json_t *runs = json_object_get(root, "runs");
    json_t *findings = json_object_get(root, "findings");
    bool ok = json_is_array(runs) && json_is_array(findings) &&
              copy_name(record->state, sizeof record->state, json_object_get(root, "state")) &&
              strings_of_json(json_object_get(root, "seeds"), &record->seeds) &&
              strings_of_json(json_object_get(root, "skipped_kernels"), &record->skipped);
    for (size_t i = 0; ok && i < json_array_size(runs); i++)
        ok = read_run(json_array_get(runs, i), APPEND(&record->runs));
    for (size_t i = 0; ok && i < json_array_size(findings); i++)
        ok = read_finding(json_array_get(findings, i), APPEND(&record->findings));
    json_decref(root);
    if (!ok)
        record_free(record);
    return ok ||
           bad_line(trouble, path.text, 1, "this is not a campaign's report, or it is damaged");
}
