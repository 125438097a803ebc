#include "tool/bench/compare.h"

#include "tool/base/statistics.h"

#include <math.h>

// Two copies of one solver differ by about this much in every round, from where their code and
// their boards lie in memory. No number of rounds shows that, so each interval is widened by it.
static const double LAYOUT_ERROR = 0.02;

static void difference_clear(void *data) {
    struct difference *difference = data;
    g_free(difference->title);
    g_free(difference->against);
}

GArray *differences_new(void) {
    GArray *differences = g_array_new(false, false, sizeof(struct difference));
    g_array_set_clear_func(differences, difference_clear);
    return differences;
}

// Of the logarithm of the ratio of two rows' times in the same round.
static struct estimate log_ratio(const double *times, const double *others, size_t rounds) {
    double logs[ROUNDS_MAX];
    for (size_t i = 0; i < rounds; i++)
        logs[i] = log(times[i] / others[i]);
    return estimate_mean(logs, rounds);
}

static void add_difference(GArray *differences, const char *title, const char *against,
                           struct estimate estimate) {
    double margin = margin_of_error(estimate) + LAYOUT_ERROR;
    struct difference difference = {.title = g_strdup(title),
                                    .against = g_strdup(against),
                                    .low = 100 * expm1(estimate.mean - margin),
                                    .middle = 100 * expm1(estimate.mean),
                                    .high = 100 * expm1(estimate.mean + margin)};
    g_array_append_val(differences, difference);
}

void compare_with_first(const struct table *table, GArray *differences) {
    const struct row *first = row_at(table, 0);
    for (size_t i = 1; i < table->rows->len && row_at(table, i)->is_chosen; i++) {
        g_autofree char *title = row_title(table, row_at(table, i)->solver);
        add_difference(differences, title, first->solver,
                       log_ratio(row_at(table, i)->cpu, first->cpu, (size_t)table->rounds));
    }
}

json_t *load_baseline(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *text = read_file(path, &size, error);
    if (!text)
        return NULL;
    size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t cause;
    json_t *root = json_loadb(text + mark, size - mark, 0, &cause);
    if (json_is_array(json_object_get(root, "benchmarks")))
        return root;
    bad_line(error, path, root ? 1 : cause.line, "this is not the --json of a benchmark: %s",
             root ? "it has no \"benchmarks\"" : cause.text);
    json_decref(root);
    return NULL;
}

// Returns how many rounds the row has.
static size_t stored_times(const json_t *baseline, const char *title, double times[ROUNDS_MAX]) {
    const json_t *entries = json_object_get(baseline, "benchmarks");
    size_t rounds = 0;
    for (size_t i = 0; i < json_array_size(entries) && rounds < ROUNDS_MAX; i++) {
        const json_t *entry = json_array_get(entries, i);
        times[rounds] = json_number_value(json_object_get(entry, "cpu_time"));
        rounds += strcmp(text_in_json(entry, "name"), title) == 0 && times[rounds] > 0;
    }
    return rounds;
}

bool compare_with_baseline(const struct table *table, const json_t *baseline, const char *path,
                           GArray *differences, GError **error) {
    const struct row *yardstick = row_named(table, yardstick_of(table->puzzle));
    g_autofree char *yardstick_title = row_title(table, yardstick->solver);
    double old_yardstick[ROUNDS_MAX] = {0};
    size_t rounds = stored_times(baseline, yardstick_title, old_yardstick);
    bool has_chosen = row_at(table, 0)->is_chosen;
    for (size_t i = 0; i < table->rows->len; i++) {
        const struct row *row = row_at(table, i);
        // Beside chosen solvers, `fast` is only there to look at.
        if (!row->is_under_test || *row->lacks ||
            (has_chosen && !row->is_chosen && strcmp(row->solver, "fast") == 0))
            continue;
        g_autofree char *title = row_title(table, row->solver);
        double old[ROUNDS_MAX] = {0};
        if (rounds >= 2 && stored_times(baseline, title, old) == rounds)
            add_difference(
                differences, title, "the baseline",
                estimate_difference(log_ratio(row->cpu, yardstick->cpu, (size_t)table->rounds),
                                    log_ratio(old, old_yardstick, rounds)));
        else if (row->is_chosen || strcmp(row->solver, "fast") == 0)
            return bad_input(error,
                             "%s has no rounds of %s beside those of %s, so there is nothing to "
                             "compare with; choose what it has with PUZZLE and --workload",
                             path, title, yardstick->solver);
    }
    return true;
}
