// Checks a workload's answers, then times each solver on it.
#include "fuzz/explain.h"
#include "tool/base/clock.h"
#include "tool/bench/runner.h"
#include "tool/checking/solvers.h"

#include <string.h>

// Seconds. A solver that cannot finish the workload in its round takes a sample, and one that
// finishes too soon for the clock goes over the boards again.
static const double CHECK_TIME = 0.25;
static const double SLOW_ROUND = 0.01;
static const double TEXTBOOK_ROUND = 0.03;
static const double LONGEST_ROUND = 0.05;
static const double SHORTEST_ROUND = 0.008;

struct race {
    struct table *table;
    struct checker checker;
    const ts_board **all, **shallow;
    size_t shallow_count;
    const ts_board *first; // answers[i] is textbook's for first[i]
    int *answers;
    ts_result *results;
    struct runner runners[ROWS_MAX];
    struct trouble *trouble;
};

static void shuffle(struct boards *boards) {
    struct random random = random_seeded(0);
    for (size_t i = boards->count; i > 1; i--) {
        size_t other = random_bits(&random) % i;
        ts_board held = boards->items[i - 1];
        boards->items[i - 1] = boards->items[other];
        boards->items[other] = held;
    }
}

static bool disagree(struct race *race, const ts_board *board, const char *solver, int got) {
    struct draft draft;
    print_board(draft_open(&draft), board);
    fprintf(draft.out, "textbook gives %d, and %s gives %d.\n", race->answers[board - race->first],
            solver, got);
    race->table->disagreement = draft_close(&draft);
    return false;
}

static bool warm_up(struct race *race) {
    enum { STEP = 64 };
    struct table *table = race->table;
    for (double end = now() + CHECK_TIME; table->checked < table->boards && now() < end;) {
        const ts_board *boards = race->first + table->checked;
        size_t count =
            table->boards - table->checked < STEP ? table->boards - table->checked : STEP;
        int answers[STEP];
        struct verdict verdict;
        size_t failed = check(&race->checker, boards, count, answers, &verdict);
        if (failed < count) {
            table->disagreement = describe_verdict(&race->checker, &boards[failed], &verdict);
            return false;
        }
        for (size_t i = 0; i < count; i++, table->checked++)
            if (answers[i] != race->answers[table->checked])
                return disagree(race, &boards[i], "ref", answers[i]);
    }
    return true;
}

// Finds how many boards fill a round, and checks the answers to those; a kernel's, to all.
static bool calibrate(struct race *race, struct runner *runner, struct row *row) {
    double round = runner->way <= BY_LITERAL    ? SLOW_ROUND
                   : runner->way == BY_TEXTBOOK ? TEXTBOOK_ROUND
                                                : LONGEST_ROUND;
    size_t count = 0;
    double seconds = 0;
    while (count < runner->count && seconds < round * 0.7) {
        double growth = seconds * 8 > round ? round / seconds : 8;
        count = (size_t)((double)count * growth) + 1;
        count = count < runner->count ? count : runner->count;
        double start = now();
        runner_run(runner, count, 1, race->results);
        seconds = now() - start;
    }
    size_t checked = runner->workspaces ? runner->count : count;
    if (checked > count)
        runner_run(runner, checked, 1, race->results);
    runner->count = row->boards = count;
    runner->passes = 1 + (size_t)(SHORTEST_ROUND * runner->threads / (seconds + 1e-7));
    row->solves = count * runner->passes;
    for (size_t i = 0; i < checked; i++)
        if (race->results[i].moves != race->answers[runner->boards[i] - race->first])
            return disagree(race, runner->boards[i], row->solver, race->results[i].moves);
    return true;
}

struct entrant {
    const char *name, *suffix;
    enum way way;
    const char *solver; // for ts_workspace_new(), or NULL
    const char *lacks;
    int threads;
    size_t shallow; // if not 0, it runs on this many of the boards that the literal search can do
};

static bool enter(struct race *race, struct entrant entrant) {
    struct table *table = race->table;
    struct runner *runner = &race->runners[table->row_count];
    struct row *row = &table->rows[table->row_count++];
    *row = (struct row){.lacks = entrant.lacks, .threads = larger(1, entrant.threads)};
    snprintf(row->solver, sizeof row->solver, "%s%s", entrant.name,
             entrant.suffix ? entrant.suffix : "");
    *runner = (struct runner){table->puzzle, entrant.way, row->threads, .boards = race->all,
                              .count = table->boards};
    if (entrant.shallow) {
        row->most_moves = table->puzzle->literal_moves;
        runner->boards = race->shallow;
        runner->count = entrant.shallow;
    }
    return entrant.lacks ||
           ((!entrant.solver || runner_open(runner, entrant.solver, race->trouble)) &&
            calibrate(race, runner, row));
}

static bool enter_kernels(struct race *race) {
    bool ok = true;
    for (int in_batch = 0; in_batch < 2; in_batch++)
        for (int k = 0; ok && k < race->checker.kernel_count; k++) {
            const struct contender *kernel = &race->checker.kernels[k];
            if (!in_batch || kernel->has_batch)
                ok = enter(race, (struct entrant){kernel->name, in_batch ? "-batch" : "",
                                                  in_batch ? IN_BATCH : ONE_BY_ONE, kernel->name,
                                                  .lacks = kernel->lacks});
        }
    return ok;
}

static bool enter_all(struct race *race) {
    bool ok = enter(race, (struct entrant){"ref", .way = BY_REF}) &&
              enter(race, (struct entrant){"textbook", .way = BY_TEXTBOOK}) &&
              enter_kernels(race) &&
              enter(race, (struct entrant){"fast", .way = ONE_BY_ONE, .solver = "fast"}) &&
              enter(race, (struct entrant){"fast-play", .way = WITH_PLAY, .solver = "fast"}) &&
              enter(race, (struct entrant){"fast-batch", .way = IN_BATCH, .solver = "fast"});
    for (int threads = 1, cores = core_count(); ok && threads < cores;) {
        threads = smaller(2 * threads, cores);
        char suffix[24];
        snprintf(suffix, sizeof suffix, "-%d-threads", threads);
        ok = enter(race,
                   (struct entrant){"fast-batch", suffix, IN_BATCH, "fast", .threads = threads});
    }
    if (!ok || race->shallow_count == 0)
        return ok;
    // The literal search gets its own two baselines, since its boards are easier than the rest.
    struct entrant literal = {"literal", .way = BY_LITERAL, .shallow = race->shallow_count};
    if (!enter(race, literal))
        return false;
    size_t sample = race->table->rows[race->table->row_count - 1].boards;
    return enter(race, (struct entrant){"ref", .way = BY_REF, .shallow = sample}) &&
           enter(race, (struct entrant){"textbook", .way = BY_TEXTBOOK, .shallow = sample});
}

static void time_row(struct race *race, int index, int round) {
    const struct runner *runner = &race->runners[index];
    struct row *row = &race->table->rows[index];
    double cpu = cpu_seconds();
    double start = now();
    runner_run(runner, runner->count, runner->passes, race->results);
    row->real[round] = 1e9 * (now() - start) / (double)row->solves;
    row->cpu[round] = 1e9 * (cpu_seconds() - cpu) / (double)row->solves;
}

static void time_all(struct race *race) {
    struct table *table = race->table;
    // Idle threads spin for a while, so the rows that have them run after all the others.
    for (int threaded = 0; threaded < 2; threaded++)
        for (int round = 0; round < ROUNDS; round++)
            for (int i = 0; i < table->row_count; i++)
                if (!table->rows[i].lacks && (table->rows[i].threads > 1) == threaded)
                    time_row(race, i, round);
    table->row_count -= race->shallow_count > 0 ? 2 : 0;
    for (int i = 0; i < table->row_count; i++) {
        struct row *row = &table->rows[i];
        const struct row *baselines = row->most_moves ? row + 1 : table->rows;
        if (row->lacks)
            continue;
        row->over_ref = median(baselines[0].real, ROUNDS) / median(row->real, ROUNDS);
        row->over_textbook = median(baselines[1].real, ROUNDS) / median(row->real, ROUNDS);
    }
}

bool measure(struct table *table, struct boards *boards, struct trouble *trouble) {
    struct race race = {.table = table, .first = boards->items, .trouble = trouble};
    if (!open_checker(&race.checker, table->puzzle, NULL, trouble))
        return false;
    shuffle(boards);
    table->boards = boards->count;
    race.all = allocate(boards->count, sizeof(ts_board *));
    race.shallow = allocate(boards->count, sizeof(ts_board *));
    race.answers = allocate(boards->count, sizeof *race.answers);
    race.results = allocate(boards->count, sizeof *race.results);
    for (size_t i = 0; i < boards->count; i++) {
        race.all[i] = &boards->items[i];
        race.answers[i] = table->puzzle->textbook(race.all[i]);
        if (race.answers[i] != NO_WIN && race.answers[i] <= table->puzzle->literal_moves)
            race.shallow[race.shallow_count++] = race.all[i];
    }
    if (warm_up(&race) && enter_all(&race))
        time_all(&race);
    for (int i = 0; i < ROWS_MAX; i++)
        runner_close(&race.runners[i]);
    free(race.all);
    free(race.shallow);
    free(race.answers);
    free(race.results);
    checker_close(&race.checker);
    return trouble->code == EXIT_CLEAN;
}
