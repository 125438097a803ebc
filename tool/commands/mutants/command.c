// How soon each planted bug is found from an empty corpus, on one core.
#include "tool/base/statistics.h"
#include "tool/commands/commands.h"
#include "tool/commands/fuzz/engines.h"

enum { TRIALS_MAX = 1000, NAME_WIDTH = 28, CELL_WIDTH = 22, UNIFORM_BOARDS_MAX = 1000000 };

// The first two are infinite if the bug was not found.
struct time_to_bug {
    double seconds; // from the engine's start
    double executions;
    uint64_t boards_tried; // only with no engine
};

static void await_disagreement(struct worker *worker, double most_seconds,
                               struct time_to_bug *time) {
    const struct counters *counters = worker->counters;
    double start = now();
    while (now() - start < most_seconds + (counters->executions ? 0 : START_ALLOWANCE) &&
           !stop_requested()) {
        bool has_ended = process_has_ended(&worker->process, 0.01);
        if (counters->first_disagreement) {
            *time = (struct time_to_bug){now() - start, (double)counters->first_disagreement, 0};
            return;
        }
        if (has_ended)
            worker_died(worker, process_wait(&worker->process));
    }
    if (counters->executions == 0 && !stop_requested())
        worker_died(worker, (struct ending){.end = END_STOPPED});
}

static void time_engine(const struct launch *launch, double most_seconds,
                        struct time_to_bug *time) {
    check_engine_ready(launch->selection, launch->engine);
    const char *folder = make_temporary_folder();
    struct pool pool = pool_new(launch->selection->puzzle);
    struct worker worker = {.launch = *launch};
    pool_lay_out(&pool, folder);
    worker_start(&worker, folder, "trial");
    await_disagreement(&worker, most_seconds, time);
    worker_close(&worker);
    pool_free(&pool);
    remove_tree(folder);
}

// The baseline: uniformly random legal boards, and no sanitizer.
static void time_uniform_boards(const struct launch *launch, double most_seconds,
                                struct time_to_bug *time) {
    const char *cause;
    struct checker *checker = checker_new(launch->selection->puzzle, launch->selection->mutant,
                                          SWEEP_BUDGET, NULL, &cause);
    if (!checker)
        broken("%s", cause);
    LOCAL_BOARD(board, launch->selection->puzzle->rules);
    struct random random = random_seeded(launch->seed);
    double start = now();
    while (time->boards_tried < UNIFORM_BOARDS_MAX && isinf(time->seconds) &&
           now() - start < most_seconds && !stop_requested()) {
        launch->selection->puzzle->uniform(&random, board);
        time->boards_tried++;
        if (check(checker, board).failure != NO_FAILURE)
            *time =
                (struct time_to_bug){now() - start, (double)time->boards_tried, time->boards_tried};
    }
    checker_free(checker);
}

struct trials {
    const struct engine *engine; // or NULL for both
    const char *mutant;          // or NULL for each
    long count;
    double seconds;
    uint64_t seed;
    json_t *rows;
    bool has_missed;
};

static json_t *json_of_finite(double value, bool is_whole) {
    if (isinf(value))
        return json_null();
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

// With no engine in the launch, it tries uniform boards. Adds one cell to the row of the table.
static void try_engine(struct trials *trials, struct launch launch, GString *row) {
    const char *name = launch.engine ? launch.engine->name : "uniform";
    const char *bug = launch.selection->mutant;
    double seconds[TRIALS_MAX];
    double executions[TRIALS_MAX];
    struct random random = random_seeded(trials->seed);
    uint64_t boards = 0;
    long found = 0;
    for (long i = 0; i < trials->count; i++) {
        progress_show("%s %s: %s, trial %ld of %ld", launch.selection->puzzle->name, bug, name,
                      i + 1, trials->count);
        struct time_to_bug time = {INFINITY, INFINITY, 0};
        launch.seed = (uint32_t)random_between(&random, 1, INT32_MAX);
        (launch.engine ? time_engine : time_uniform_boards)(&launch, trials->seconds, &time);
        if (stop_requested())
            broken("stopped before the table was complete");
        seconds[i] = time.seconds;
        executions[i] = time.executions;
        found += !isinf(time.seconds);
        boards = MAX(boards, time.boards_tried);
    }

    struct time_to_bug middle = {median(seconds, (size_t)trials->count),
                                 median(executions, (size_t)trials->count), boards};
    if (isinf(middle.seconds))
        g_string_append_printf(row, "%*s", CELL_WIDTH,
                               launch.engine ? "not found"
                                             : joined("not in ", with_commas(boards)));
    else
        g_string_append_printf(row, "%9.2f s%*s", middle.seconds, CELL_WIDTH - 11,
                               with_commas((uint64_t)middle.executions));
    trials->has_missed |= launch.engine && isinf(middle.seconds);
    json_array_append_new(trials->rows,
                          json_pack("{ss ss ss si si so so}", "puzzle",
                                    launch.selection->puzzle->name, "mutant", bug, "engine", name,
                                    "trials", (int)trials->count, "found", (int)found,
                                    "median_seconds", json_of_finite(middle.seconds, false),
                                    "median_executions", json_of_finite(middle.executions, true)));
}

static void try_bug(struct trials *trials, const struct puzzle *puzzle, const char *bug) {
    const struct choice *choice =
        choice_new(&(struct solver_options){.mutant = bug, .puzzle = puzzle});
    g_autoptr(GString) row = g_string_new("");
    g_string_printf(row, "%-8s%-*s", puzzle->name, NAME_WIDTH, bug);
    for (int i = 0; i <= ENGINES; i++)
        if (i == ENGINES || !trials->engine || trials->engine == &engines[i])
            try_engine(trials,
                       (struct launch){part_at(selection_for(choice, puzzle), 0),
                                       .engine = i < ENGINES ? &engines[i] : NULL},
                       row);
    progress_clear();
    puts(row->str);
    fflush(stdout);
}

static void print_heading(const struct trials *trials) {
    printf("Seconds and executions to find each bug: the median of %s of at most %s.\n%*s",
           counted((uint64_t)trials->count, "trial"), duration_of(trials->seconds), 8 + NAME_WIDTH,
           "");
    for (const struct engine *engine = engines; engine < engines + ENGINES; engine++)
        if (!trials->engine || trials->engine == engine)
            printf("%*s", CELL_WIDTH, engine->name);
    printf("%*s\n", CELL_WIDTH, "uniform boards");
}

void command_mutants(int argc, char **argv) {
    struct trials trials = {.count = 5, .seconds = 180, .seed = 1};
    bool list = false;
    struct results results = {.command = "mutants"};
    const char *engine = NULL;
    const struct flag flags[] = {
        {"list", NULL, "only print PUZZLE NAME description, one a line", .on = &list},
        {"trials", "N", "trials for each median (default 5)", .whole = &trials.count, 1,
         TRIALS_MAX},
        {"json", "FILE", "write the table as JSON", .text = &results.json},
        {"mutant", "NAME", "only this planted bug", .text = &trials.mutant},
        {"engine", "libfuzzer|afl", "only this engine", .text = &engine},
        {"time", "SECONDS", "give a trial up after this (default 180)",
         .positive = &trials.seconds},
        {"seed", "S", "the seed (default 1)", .seed = &trials.seed},
        {0},
    };
    const struct usage usage = {
        .command = "mutants",
        .operands = "[PUZZLE] [OPTION...]",
        .about = "Times how soon each engine finds each planted bug from an empty corpus on one\n"
                 "core, beside uniformly random boards. Exits 1 if an engine misses one.",
        .example = "twinsolve mutants snakes --trials 1",
        .most_operands = 1,
        .flags = flags,
        .results = &results,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *only = NULL;
    if (operands.count > 0)
        built_in_problem(&usage, operands.items[0], false, &only);
    trials.engine = engine_argument(&usage, engine);
    bool is_known = !trials.mutant;
    FOR_EACH_PUZZLE (puzzle, puzzles)
        is_known =
            is_known || ((!only || only == puzzle) && planted_bug_named(puzzle, trials.mutant));
    if (!is_known)
        refuse(&usage, "no planted bug is named '%s'; 'twinsolve mutants --list' names them all",
               trials.mutant);
    if (only && !only->planted_bugs->name && !list)
        refuse(&usage, "%s has no planted bugs", only->name);

    if (!list) {
        results_open(&results);
        print_heading(&trials);
    }
    catch_stop_signals();
    trials.rows = json_array();
    FOR_EACH_PUZZLE (puzzle, puzzles)
        for (const struct planted_bug *bug = puzzle->planted_bugs; bug->name; bug++) {
            if ((only && only != puzzle) ||
                (trials.mutant && strcmp(trials.mutant, bug->name) != 0))
                continue;
            if (list)
                printf("%s %s %s\n", puzzle->name, bug->name, bug->description);
            else
                try_bug(&trials, puzzle, bug->name);
        }

    if (!list)
        results_write_json(&results, json_pack("{so}", "results", trials.rows));
    conclude(trials.has_missed);
}
