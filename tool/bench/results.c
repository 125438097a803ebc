// Statistics of a benchmark's rounds, and the JSON that Google Benchmark's tools read.
#include "tool/base/clock.h"
#include "tool/base/json.h"
#include "tool/bench/bench.h"

#include <string.h>
#include <time.h>

double spread(const struct row *row) {
    return (quantile(row->real, ROUNDS, 0.75) - quantile(row->real, ROUNDS, 0.25)) / 2 /
           median(row->real, ROUNDS);
}

const struct row *row_named(const struct table *table, const char *solver) {
    for (int i = 0; i < table->row_count; i++)
        if (strcmp(table->rows[i].solver, solver) == 0)
            return &table->rows[i];
    return NULL;
}

static json_t *cpu_model(void) {
    FILE *file = fopen("/proc/cpuinfo", "re");
    json_t *model = NULL;
    for (char line[256]; file && !model && fgets(line, sizeof line, file);) {
        const char *value = strstr(line, ": ");
        if (value && starts_with(line, "model name"))
            model = json_stringn(value + 2, strcspn(value + 2, "\n"));
    }
    if (file)
        fclose(file);
    return model ? model : json_string("unknown");
}

static json_t *context(void) {
    char date[32];
    time_t seconds = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&seconds));
#ifdef __clang__
    const char *compiler = __VERSION__;
#else
    const char *compiler = "gcc " __VERSION__;
#endif
    return json_pack("{ss ss ss si so ss}", "executable", "twinsolve bench", "library_version",
                     ts_version(), "date", date, "num_cpus", core_count(), "cpu_model", cpu_model(),
                     "compiler", compiler);
}

// Round ROUNDS is the median of the others.
static json_t *json_of_round(const char *name, const struct row *row, int round) {
    bool is_median = round == ROUNDS;
    json_t *entry = json_pack("{ss+ ss ss si si sI sf sf ss sI}", "name", name,
                              is_median ? "_median" : "", "run_name", name, "run_type",
                              is_median ? "aggregate" : "iteration", "repetitions", ROUNDS,
                              "threads", row->threads, "iterations", (json_int_t)row->solves,
                              "real_time", is_median ? median(row->real, ROUNDS) : row->real[round],
                              "cpu_time", is_median ? median(row->cpu, ROUNDS) : row->cpu[round],
                              "time_unit", "ns", "boards", (json_int_t)row->boards);
    json_object_update_new(entry, is_median ? json_pack("{ss ss}", "aggregate_name", "median",
                                                        "aggregate_unit", "time")
                                            : json_pack("{si}", "repetition_index", round));
    return entry;
}

void print_benchmark_json(FILE *out, const struct table *tables, size_t count) {
    json_t *entries = json_array();
    json_t *skipped = json_array();
    for (const struct table *table = tables; table < tables + count; table++)
        for (const struct row *row = table->rows; row < table->rows + table->row_count; row++) {
            struct path name =
                path_of("%s/%s/%s", table->puzzle->name, table->workload, row->solver);
            if (row->lacks)
                json_array_append_new(skipped, json_string(name.text));
            for (int round = 0; !row->lacks && round <= ROUNDS; round++)
                json_array_append_new(entries, json_of_round(name.text, row, round));
        }
    json_t *about = context();
    json_object_set_new(about, "skipped", skipped);
    print_json(out, json_pack("{so so}", "context", about, "benchmarks", entries));
}
