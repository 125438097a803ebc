#include "tool/commands/fuzz/record.h"

enum { SAMPLES_MAX = 200 };

struct record record_new(void) {
    return (struct record){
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

struct origin origin_of(const struct selection *selection, const struct puzzle *puzzle,
                        const struct engine *engine) {
    return (struct origin){puzzle, engine, selection_mutant(selection),
                           selection_label(selection, puzzle)};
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

const char *longest_in_words(int longest) {
    return formatted("%d%s", longest, answer_bin(longest) == ANSWER_BINS - 1 ? "+" : "");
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

const char *advice_on_running_longer(const struct record *record, const struct puzzle *puzzle,
                                     double *quiet_seconds) {
    // Of the solvers that were fuzzed last, the engine that met a feature most lately.
    const struct run *latest = NULL;
    uint64_t executions = 0;
    for (size_t i = record->runs->len; i-- > 0;) {
        const struct run *run = run_at(record, i);
        if (run->origin.puzzle != puzzle || run->last_new_feature < 0 || run->executions == 0)
            continue;
        bool has_same_solvers = latest && run->origin.mutant == latest->origin.mutant &&
                                run->origin.chosen == latest->origin.chosen;
        executions += !latest || has_same_solvers ? run->executions : 0;
        if (!latest || (has_same_solvers && run->seconds - run->last_new_feature <
                                                latest->seconds - latest->last_new_feature))
            latest = run;
    }
    if (!latest)
        return NULL;
    *quiet_seconds = latest->seconds - latest->last_new_feature;
    uint64_t boards = most_asked(record->asked, puzzle, "boards");
    if (boards > 0 && boards < executions / 100)
        return formatted("Nearly every execution repeated one of these %s, so running longer "
                         "is unlikely to help.",
                         counted(boards, "board"));
    constexpr double TELLING_EXECUTIONS = 10000; // with no new feature
    bool is_quiet = *quiet_seconds > latest->seconds / 2 &&
                    *quiet_seconds * (double)run_rate(latest) >= TELLING_EXECUTIONS;
    const json_t *coverage = json_object_get(record->coverage, puzzle->name);
    const char *advice = "so running longer is likely to reach more";
    if (is_quiet)
        advice = "so running longer is unlikely to help, unless it is many times longer";
    else if (json_object_get(coverage, "lines") && unreached_lines(coverage) == 0)
        advice = "so running longer is likely to reach rarer boards, though no new line";
    // The engines' boards are gathered once a second.
    return formatted("The last new feature appeared %s before the end of %s of fuzzing by %s, %s.",
                     *quiet_seconds < 1 ? "under a second" : duration_of(*quiet_seconds),
                     duration_of(latest->seconds), latest->origin.engine->name, advice);
}

const char *describe_over_budget(const struct record *record, const struct puzzle *puzzle) {
    uint64_t count = 0;
    FOR_EACH (const struct run *, run, record->runs)
        count += run->origin.puzzle == puzzle ? run->over_budget : 0;
    return count ? formatted("%s %s over budget: each had more positions than its turn allowed, "
                             "and was dropped.",
                             counted(count, "board"), count == 1 ? "was" : "were")
                 : NULL;
}

const char *describe_last_check(const struct record *record, const struct puzzle *puzzle) {
    const json_t *check = json_object_get(record->last_check, puzzle->name);
    if (!check)
        return NULL;
    const char *large =
        formatted(" It also tried %s.", counted(number_in_json(check, "large"), "large board"));
    return formatted("The last check asked every question about %s of the %s kept.%s",
                     with_commas(number_in_json(check, "checked")),
                     counted(number_in_json(check, "kept"), "board"),
                     number_in_json(check, "large") ? large : "");
}

const char *finding_stem(const char *campaign, const struct saved_finding *finding) {
    return path_of(campaign, "findings", finding->origin.puzzle->name, finding->name);
}
