#include "tool/commands/fuzz/record.h"

enum { SAMPLES_MAX = 200 };

struct record record_new(void) {
    return (struct record){
        .puzzles = puzzles,
        .runs = g_ptr_array_new(),
        .findings = g_ptr_array_new(),
        .seeds = strings_new(),
        .solvers = strings_new(),
        .skipped = strings_new(),
        .asked = json_object(),
        .sources = json_array(),
        .rules = json_object(),
        .context = json_object(),
        .coverage = json_object(),
        .last_check = json_object(),
    };
}

struct origin origin_of(const struct selection *selection, const struct engine *engine) {
    return (struct origin){selection->puzzle, engine, selection->mutant,
                           selection_label(selection)};
}

const char *origin_solvers(struct origin origin) {
    if (origin.mutant)
        return origin.mutant;
    return origin.chosen ? origin.chosen : "";
}

struct run *run_new(struct origin origin) {
    return NEW(struct run, origin, .timeline = g_array_new(false, false, sizeof(struct sample)));
}

struct run *record_run(struct record *record, struct origin origin) {
    FOR_EACH (struct run *, run, record->runs)
        if (memcmp(&run->origin, &origin, sizeof origin) == 0)
            return run;
    g_ptr_array_add(record->runs, run_new(origin));
    return run_at(record, record->runs->len - 1);
}

void record_add_sources(struct record *record, json_t *sources) {
    size_t index;
    json_t *source;
    json_array_foreach (sources, index, source) {
        size_t known = 0;
        while (known < json_array_size(record->sources) &&
               !json_equal(json_array_get(record->sources, known), source))
            known++;
        // The latest goes last.
        json_array_remove(record->sources, known);
        json_array_append(record->sources, source);
    }
}

uint64_t record_executions(const struct record *record) {
    uint64_t executions = 0;
    FOR_EACH (struct run *, run, record->runs)
        executions += run->executions;
    return executions;
}

size_t open_findings(const struct record *record, const struct run *run) {
    size_t open = 0;
    FOR_EACH (const struct saved_finding *, finding, record->findings)
        if (!run || memcmp(&finding->origin, &run->origin, sizeof run->origin) == 0)
            open += finding->still_fails || strcmp(finding->kind, UNREPEATABLE) == 0;
    return open;
}

int longest_answer(const struct run *run) {
    int bin = ANSWER_BINS - 1;
    while (bin > 1 && run->answers[bin] == 0)
        bin--;
    return bin - 1;
}

uint64_t run_rate(const struct run *run) {
    return run->seconds > 0 ? (uint64_t)((double)run->executions / run->seconds) : 0;
}

// Samples grow sparser as the run grows longer, so the report stays small.
void run_take_sample(struct run *run, bool is_last) {
    GArray *timeline = run->timeline;
    double since =
        run->seconds -
        (timeline->len ? g_array_index(timeline, struct sample, timeline->len - 1).seconds : 0);
    if (since <= 0 || (!is_last && since < run->seconds * 2 / (double)SAMPLES_MAX))
        return;
    if (timeline->len >= SAMPLES_MAX)
        for (guint i = 1; i < timeline->len; i++)
            g_array_remove_index(timeline, i);
    struct sample sample = {run->seconds, run->executions, run->boards, longest_answer(run)};
    g_array_append_val(timeline, sample);
}

const char *finding_stem(const char *campaign, const struct saved_finding *finding) {
    return path_of(campaign, "findings", finding->origin.puzzle->name, finding->name);
}
