// The rows of a table, and their times.
#include "tool/base/statistics.h"
#include "tool/commands/bench/bench.h"

static void add_row(struct table *table, const char *name, struct row row) {
    row.threads = MAX(row.threads, 1);
    g_strlcpy(row.name, name, sizeof row.name);
    if (row.boards_of || !row_named(table, name))
        table->rows[table->row_count++] = row;
}

// A baseline that cannot do every board is measured against `textbook` on those that it can.
static void add_baseline(struct table *table, const char *name, int place, bool can_do_all) {
    add_row(table, name, (struct row){.place = place, .boards_of = can_do_all ? 0 : place});
    if (!can_do_all)
        add_row(table, "", (struct row){.place = TEXTBOOK_ROW, .boards_of = place});
}

// A solver's first row has its name alone. A module's functions are known from its symbols.
static void add_solver(struct table *table, int part, guint place, bool is_chosen, bool with_play) {
    static const char *const suffixes[CALL_KINDS] = {"", "-play", "-batch"};
    const struct selected *selected = selected_at(table->parts[part].selection->solvers, place);
    struct solver solver = {0};
    if (!selected->source)
        solver_find(table->puzzle, selected->name, &solver, NULL);
    bool is_first = true;
    for (enum call_kind call_kind = COUNT; call_kind < CALL_KINDS; call_kind++) {
        const char *function = table->puzzle->external->functions[call_kind];
        bool has_call = selected->source
                            ? source_exports(selected->source, function)
                            : solver.limits[call_kind] != NEVER && (call_kind != PLAY || with_play);
        // Any kernel takes a batch through the library, if only one board at a time.
        has_call |=
            call_kind == BATCH && !is_chosen && with_play && !table->puzzle->has_simple_kernel;
        if (!has_call || (!is_first && solver.kind == BASELINE))
            continue;
        add_row(
            table, joined(selected->name, is_first ? "" : suffixes[call_kind]),
            (struct row){
                .part = part, .place = (int)place, .call_kind = call_kind, .is_chosen = is_chosen});
        is_first = false;
    }
}

int place_of_fast(const struct selection *part) {
    int place = 0;
    while (strcmp(selected_at(part->solvers, (guint)place)->name, "fast") != 0)
        place++;
    return place;
}

// In the order in which the user named them.
static void add_chosen(struct table *table) {
    guint own = 0;
    FOR_EACH (const struct selected *, solver, table->selection->solvers) {
        int part = 0;
        while (table->parts[part].source != solver->source)
            part++;
        add_solver(table, part, part ? 0 : own++, true, true);
    }
}

void plan_rows(struct table *table) {
    const struct puzzle *puzzle = table->puzzle;
    int fast = place_of_fast(table->parts->selection);
    if (table->selection->choice->is_chosen)
        add_chosen(table);
    if (table->profile_seconds > 0)
        return;
    add_baseline(table, "ref", REF_ROW, !puzzle->ref_may_give_up);
    add_baseline(table, TEXTBOOK, TEXTBOOK_ROW, true);
    if (table->selection->choice->is_chosen) {
        add_row(table, "fast", (struct row){.place = fast});
        return;
    }
    for (int place = 0; place <= fast; place++)
        add_solver(table, 0, (guint)place, false, place == fast);
    for (int threads = 1, cores = puzzle->has_simple_kernel ? 1 : core_count(); threads < cores;) {
        threads = MIN(2 * threads, cores);
        const char *name = formatted("fast-batch-%d-threads", threads);
        add_row(table, name, (struct row){.place = fast, .call_kind = BATCH, .threads = threads});
    }
    if (puzzle->literal_moves > 0)
        add_baseline(table, "literal", LITERAL_ROW, false);
}

size_t boards_checked(const struct table *table) {
    size_t checked = table->boards;
    for (int part = 0; part < table->part_count; part++)
        checked = MIN(checked, table->parts[part].checked);
    return checked;
}

void work_out_ratios(struct table *table) {
    for (struct row *row = table->rows; row < table->rows + table->row_count; row++)
        if (is_shown(row))
            row->over_textbook =
                row_time(row->boards_of ? row + 1 : row_named(table, TEXTBOOK), table->rounds) /
                row_time(row, table->rounds);
}

const struct row *row_named(const struct table *table, const char *name) {
    for (int i = 0; i < table->row_count; i++)
        if (strcmp(table->rows[i].name, name) == 0)
            return &table->rows[i];
    return NULL;
}

const char *table_title(const struct table *table) {
    return valid_text(joined(table->puzzle->name, "/", table->workload));
}

const char *row_title(const struct table *table, const char *name) {
    return valid_text(joined(table_title(table), "/", name));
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
        row->threads, "iterations", (json_int_t)row->slice * (json_int_t)row->passes, "real_time",
        is_median ? median(row->real, (size_t)rounds) : row->real[round], "cpu_time",
        is_median ? median(row->cpu, (size_t)rounds) : row->cpu[round], "time_unit", "ns", "boards",
        (json_int_t)row->slice);
    json_object_update_new(entry, is_median ? json_pack("{ss ss}", "aggregate_name", "median",
                                                        "aggregate_unit", "time")
                                            : json_pack("{si}", "repetition_index", round));
    return entry;
}

char *benchmark_json(const GPtrArray *tables) {
    json_t *entries = json_array();
    json_t *skipped = json_array();
    json_t *hashes = json_object();
    FOR_EACH (const struct table *, table, tables) {
        json_object_set_new(hashes, table_title(table), json_string(table->hash));
        for (const struct row *row = table->rows; row < table->rows + table->row_count; row++) {
            const char *name = row_title(table, row->name);
            for (int round = 0; is_shown(row) && round <= table->rounds; round++)
                json_array_append_new(entries, json_of_round(name, row, round, table->rounds));
        }
        for (const struct kernel *const *kernel = table->puzzle->library->kernels;
             !table->selection->choice->is_chosen && *kernel; kernel++) {
            if (!row_named(table, (*kernel)->name))
                json_array_append_new(skipped, json_string(row_title(table, (*kernel)->name)));
        }
    }
    json_t *context = json_pack("{ss}", "executable", "twinsolve bench");
    json_object_update_new(context, describe_machine());
    json_object_set_new(context, "skipped", skipped);
    json_object_set_new(context, "workloads", hashes);
    return text_of_json(json_pack("{so so}", "context", context, "benchmarks", entries));
}
