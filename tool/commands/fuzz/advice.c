#include "tool/commands/fuzz/advice.h"
#include "tool/commands/fuzz/coverage.h"
#include "tool/runner/asked.h"

const char *longest_in_words(int longest) {
    return formatted("%d%s", longest, answer_bin(longest) == ANSWER_BINS - 1 ? "+" : "");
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
    uint64_t boards = most_asked(record->asked, puzzle, ASKED_BOARDS);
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
