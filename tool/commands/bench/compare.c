// Before and after: how much more time one row takes than another, and how sure that is.
#include "tool/base/statistics.h"
#include "tool/commands/bench/bench.h"

// No number of rounds shows either of these, so each interval is widened by one. Two copies of a
// solver differ by the first in every round, from where their code and their boards lie in memory.
// Between two runs, other work on the same cores slows one solver more than another by the second.
constexpr double LAYOUT_ERROR = 0.02;
constexpr double ERROR_BETWEEN_RUNS = 0.2;

// Nanoseconds. No call takes less, and none that takes more has been timed.
constexpr double LEAST_TIME = 1e-12;
constexpr double MOST_TIME = 1e20;

// Of the logarithm of the ratio of two rows' times in the same round.
static struct estimate log_ratio(const double *times, const double *others, size_t rounds) {
    double logs[ROUNDS_MAX];
    for (size_t i = 0; i < rounds; i++)
        logs[i] = log(times[i] / others[i]);
    return estimate_mean(logs, rounds);
}

json_t *load_baseline(const char *path) {
    size_t size = 0;
    g_autofree char *text = read_text(path, &size);
    json_error_t cause;
    json_t *root = json_loadb(text, size, 0, &cause);
    const json_t *entries = json_object_get(root, "benchmarks");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        double time = json_number_value(json_object_get(entry, "cpu_time"));
        if (time < LEAST_TIME || time > MOST_TIME)
            bad_line(path, 1, "%s has a cpu_time of %g, which no benchmark can have measured",
                     text_in_json(entry, "name"), time);
    }
    if (!json_is_array(entries))
        bad_line(path, root ? 1 : MAX(cause.line, 1), "this is not the --json of a benchmark: %s",
                 root ? "it has no \"benchmarks\"" : json_cause(&cause));
    return root;
}

// Returns how many rounds the row has.
static size_t stored_times(const json_t *baseline, const char *title, double times[ROUNDS_MAX]) {
    const json_t *entries = json_object_get(baseline, "benchmarks");
    size_t rounds = 0;
    for (size_t i = 0; i < json_array_size(entries) && rounds < ROUNDS_MAX; i++) {
        const json_t *entry = json_array_get(entries, i);
        times[rounds] = json_number_value(json_object_get(entry, "cpu_time"));
        rounds += strcmp(text_in_json(entry, "name"), title) == 0;
    }
    return rounds;
}

static struct difference difference_of(const char *against, struct estimate estimate, double bias) {
    return (struct difference){against, estimate.mean, margin_of_error(estimate) + bias,
                               .bias = bias};
}

// Both are taken relative to their run's `textbook`, so that the two machines may differ in speed.
static struct difference against_baseline(const struct table *table, const struct row *row,
                                          const struct gates *gates) {
    const char *title = row_title(table, row->name);
    double old[ROUNDS_MAX] = {0};
    double old_textbook[ROUNDS_MAX] = {0};
    size_t rounds = stored_times(gates->baseline, row_title(table, TEXTBOOK), old_textbook);
    bool has_row = rounds >= 2 && stored_times(gates->baseline, title, old) == rounds;
    enum sameness sameness = boards_of_baseline(gates->baseline, table);
    struct difference difference = {.lacking = has_row ? "the baseline was timed on other boards"
                                                       : "the baseline has no such row"};
    if (has_row && sameness != OTHER_BOARDS)
        difference =
            difference_of(sameness == SAME_BOARDS ? "the baseline"
                                                  : "the baseline, whose boards are not recorded",
                          estimate_difference(log_ratio(row->cpu, row_named(table, TEXTBOOK)->cpu,
                                                        (size_t)table->rounds),
                                              log_ratio(old, old_textbook, rounds)),
                          ERROR_BETWEEN_RUNS);
    if (has_row && sameness != SAME_BOARDS && gates->max_slowdown >= 0)
        difference.error = broken_error(
            "%s %s %s, so it can be no gate. Time the baseline again, or use --against.",
            gates->baseline_path,
            sameness == OTHER_BOARDS ? "was timed on other boards than"
                                     : "does not record the boards of",
            table_title(table));
    if (!has_row && is_first_row(table, row) && (row->is_chosen || strcmp(row->name, "fast") == 0))
        difference.error = input_error(
            "%s has no rounds of %s beside those of " TEXTBOOK ", so there is nothing to "
            "compare with; choose what it has with PUZZLE and --workload",
            gates->baseline_path, title);
    return difference;
}

// The first row of the solver that this row's is held against: its base, or the first --solver.
static const struct row *rival_of(const struct table *table, const struct row *row,
                                  const struct gates *gates) {
    const struct source *source = table->parts[row->part].source;
    for (const struct row *other = table->rows; other < table->rows + table->row_count; other++)
        if (is_base_row(table, other) && table->parts[other->part].source->successor == source)
            return other;
    bool is_of_first = row->part == table->rows->part && row->place == table->rows->place;
    return gates->has_bases || is_of_first ? NULL : table->rows;
}

struct difference compare_row(const struct table *table, const struct row *row,
                              const struct gates *gates) {
    // Beside chosen solvers, `fast` is only there to look at.
    if (row->place < 0 || row->threads > 1 || row->is_chosen != table->selection->choice->is_chosen)
        return (struct difference){0};
    if (gates->baseline)
        return against_baseline(table, row, gates);
    const struct row *first = row->is_chosen ? rival_of(table, row, gates) : NULL;
    if (!first)
        return (struct difference){0};
    // A batch should be no slower than one board at a time, but a play may well be.
    const struct row *other = row->call_kind == PLAY && !is_first_row(table, row) ? NULL : first;
    for (const struct row *each = first; each == first || !is_first_row(table, each); each++)
        other = each->call_kind == row->call_kind ? each : other;
    if (!other)
        return (struct difference){.lacking = joined(first->name, " has no such row")};
    return difference_of(other->name, log_ratio(row->cpu, other->cpu, (size_t)table->rounds),
                         LAYOUT_ERROR);
}

double unresolved_margin(const struct table *table, const struct gates *gates, bool *needs_rounds) {
    double limit = log1p(gates->max_slowdown / 100);
    double widest = 0;
    *needs_rounds = false;
    for (int i = 0; gates->max_slowdown >= 0 && i < table->row_count; i++) {
        struct difference difference = compare_row(table, &table->rows[i], gates);
        if (difference.margin <= limit || fabs(difference.mean - limit) > difference.margin)
            continue;
        widest = MAX(widest, difference.margin);
        *needs_rounds |= difference.bias < limit;
    }
    return 100 * expm1(widest);
}
