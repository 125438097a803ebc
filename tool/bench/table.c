#include "tool/bench/table.h"

#include "tool/base/machine.h"
#include "tool/base/statistics.h"

const struct row *row_named(const struct table *table, const char *solver) {
    for (size_t i = 0; i < table->rows->len; i++)
        if (strcmp(row_at(table, i)->solver, solver) == 0)
            return row_at(table, i);
    return NULL;
}

char *row_title(const struct table *table, const char *solver) {
    g_autofree char *title = g_strjoin("/", table->puzzle->name, table->workload, solver, NULL);
    return g_utf8_make_valid(title, -1);
}

static const double *times_of(const struct row *row) {
    return row->threads > 1 ? row->real : row->cpu;
}

double row_time(const struct row *row, int rounds) {
    return median(times_of(row), (size_t)rounds);
}

double row_spread(const struct row *row, int rounds) {
    double range = quantile(times_of(row), (size_t)rounds, 0.75) -
                   quantile(times_of(row), (size_t)rounds, 0.25);
    return range / 2 / row_time(row, rounds);
}

// The round after the last is the median of the others.
static json_t *json_of_round(const char *name, const struct row *row, int round, int rounds) {
    bool is_median = round == rounds;
    json_t *entry = json_pack(
        "{ss+ ss ss si si sI sf sf ss sI}", "name", name, is_median ? "_median" : "", "run_name",
        name, "run_type", is_median ? "aggregate" : "iteration", "repetitions", rounds, "threads",
        row->threads, "iterations", (json_int_t)row->solves, "real_time",
        is_median ? median(row->real, (size_t)rounds) : row->real[round], "cpu_time",
        is_median ? median(row->cpu, (size_t)rounds) : row->cpu[round], "time_unit", "ns", "boards",
        (json_int_t)row->boards);
    json_object_update_new(entry, is_median ? json_pack("{ss ss}", "aggregate_name", "median",
                                                        "aggregate_unit", "time")
                                            : json_pack("{si}", "repetition_index", round));
    return entry;
}

char *benchmark_json(const GArray *tables) {
    json_t *entries = json_array();
    json_t *skipped = json_array();
    for (guint t = 0; t < tables->len; t++) {
        const struct table *table = &g_array_index(tables, struct table, t);
        for (size_t i = 0; i < table->rows->len; i++) {
            const struct row *row = row_at(table, i);
            g_autofree char *name = row_title(table, row->solver);
            if (*row->lacks)
                json_array_append_new(skipped, json_string(name));
            for (int round = 0; !*row->lacks && round <= table->rounds; round++)
                json_array_append_new(entries, json_of_round(name, row, round, table->rounds));
        }
    }
    json_t *context = json_pack("{ss}", "executable", "twinsolve bench");
    json_object_update_new(context, describe_machine());
    json_object_set_new(context, "skipped", skipped);
    return text_of_json(json_pack("{so so}", "context", context, "benchmarks", entries));
}
