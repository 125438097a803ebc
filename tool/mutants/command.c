#include "tool/base/clock.h"
#include "tool/base/json.h"
#include "tool/base/statistics.h"
#include "tool/commands.h"
#include "tool/mutants/time_to_bug.h"

#include <math.h>
#include <string.h>

#define MUTANTS_MARK "\"report\": \"twinsolve mutants\""

enum { TRIALS_MAX = 1000, NAME_WIDTH = 28, CELL_WIDTH = 22 };

struct trials {
    const struct engine *engine; // or NULL for both
    const char *mutant;          // or NULL for each
    long count;
    double seconds;
    uint64_t seed;
    json_t *rows;
    bool has_missed;
    struct progress progress;
    struct trouble trouble;
};

static json_t *json_of_finite(double value, bool is_whole) {
    return isinf(value) ? json_null()
           : is_whole   ? json_integer((json_int_t)value)
                        : json_real(value);
}

// With no engine in the launch, it hunts with uniform boards. Prints one cell of the table.
static bool try_engine(struct trials *trials, struct launch launch, FILE *row) {
    const char *name = launch.engine ? launch.engine->name : "uniform";
    double seconds[TRIALS_MAX];
    double executions[TRIALS_MAX];
    struct random random = random_seeded(trials->seed);
    uint64_t boards = 0;
    long found = 0;
    for (long i = 0; i < trials->count; i++) {
        progress_show(&trials->progress, "%s %s: %s, trial %ld of %ld", launch.puzzle->name,
                      launch.mutant, name, i + 1, trials->count);
        struct hunt hunt;
        uint64_t tried = 0;
        launch.seed = (uint32_t)random_between(&random, 1, INT32_MAX);
        if (!(launch.engine
                  ? hunt_with_engine(&launch, trials->seconds, &hunt, &trials->trouble)
                  : hunt_uniformly(&launch, trials->seconds, &hunt, &tried, &trials->trouble)))
            return false;
        if (stop_requested())
            return broken(&trials->trouble, "stopped before the table was complete");
        seconds[i] = hunt.seconds;
        executions[i] = hunt.executions;
        found += !isinf(hunt.seconds);
        boards = tried > boards ? tried : boards;
    }
    struct hunt middle = {median(seconds, (size_t)trials->count),
                          median(executions, (size_t)trials->count)};
    if (!isinf(middle.seconds))
        fprintf(row, "%9.2f s%*s", middle.seconds, CELL_WIDTH - 11,
                with_commas((uint64_t)middle.executions).text);
    else
        fprintf(row, "%*s", CELL_WIDTH,
                launch.engine ? "not found" : path_of("not in %s", with_commas(boards).text).text);
    trials->has_missed |= launch.engine && isinf(middle.seconds);
    json_array_append_new(trials->rows,
                          json_pack("{ss ss ss si si so so}", "puzzle", launch.puzzle->name,
                                    "mutant", launch.mutant, "engine", name, "trials",
                                    (int)trials->count, "found", (int)found, "median_seconds",
                                    json_of_finite(middle.seconds, false), "median_executions",
                                    json_of_finite(middle.executions, true)));
    return true;
}

static bool try_mutant(struct trials *trials, const struct puzzle *puzzle, const char *mutant) {
    struct draft row;
    fprintf(draft_open(&row), "%-8s%-*s", puzzle->name, NAME_WIDTH, mutant);
    bool ok = true;
    for (const struct engine *engine = engines; ok && engine < engines + ENGINES; engine++)
        if (!trials->engine || trials->engine == engine)
            ok = try_engine(trials, (struct launch){puzzle, engine, .mutant = mutant}, row.out);
    ok = ok && try_engine(trials, (struct launch){puzzle, .mutant = mutant}, row.out);
    char *text = draft_close(&row);
    progress_clear(&trials->progress);
    if (ok)
        puts(text);
    fflush(stdout);
    free(text);
    return ok;
}

static void print_heading(const struct trials *trials) {
    printf("Seconds and executions to find each bug: the median of %s of at most %s.\n%*s",
           counted((uint64_t)trials->count, "trial").text, duration_of(trials->seconds).text,
           8 + NAME_WIDTH, "");
    for (const struct engine *engine = engines; engine < engines + ENGINES; engine++)
        if (!trials->engine || trials->engine == engine)
            printf("%*s", CELL_WIDTH, engine->name);
    printf("%*s\n", CELL_WIDTH, "uniform boards");
}

int command_mutants(int argc, char **argv) {
    struct trials trials = {.count = 5, .seconds = 180, .seed = 1};
    bool list = false;
    const char *json = NULL;
    const char *engine = NULL;
    const struct flag flags[] = {
        {"list", NULL, "only print PUZZLE NAME description, one a line", .on = &list},
        {"trials", "N", "trials for each median (default 5)", .whole = &trials.count, 1,
         TRIALS_MAX},
        {"json", "FILE", "write the table as JSON", .text = &json},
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
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *only = puzzle_argument(&usage, operands.items[0]);
    trials.engine = engine_argument(&usage, engine);
    mutant_argument(&usage, only, trials.mutant);
    if (json && !may_write_report(json, MUTANTS_MARK, &trials.trouble))
        return report_trouble(&trials.trouble);
    if (!list)
        print_heading(&trials);

    catch_stop_signals();
    trials.rows = json_array();
    bool ok = true;
    for (int p = 0; puzzles[p]; p++)
        for (const struct mutant *mutant = puzzles[p]->mutants; ok && mutant->name; mutant++) {
            if ((only && only != puzzles[p]) ||
                (trials.mutant && strcmp(trials.mutant, mutant->name) != 0))
                continue;
            if (list)
                printf("%s %s %s\n", puzzles[p]->name, mutant->name, mutant->description);
            else
                ok = try_mutant(&trials, puzzles[p], mutant->name);
        }
    if (ok && json && !list) {
        struct draft draft;
        print_json(draft_open(&draft), json_pack("{ss si sO}", "report", "twinsolve mutants",
                                                 "format_version", 1, "results", trials.rows));
        ok = write_report(json, &draft, &trials.trouble);
    }
    json_decref(trials.rows);
    return !ok ? report_trouble(&trials.trouble) : trials.has_missed ? EXIT_FINDING : EXIT_CLEAN;
}
