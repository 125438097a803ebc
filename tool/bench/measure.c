#include "tool/bench/measure.h"

#include "fuzz/driver.h"
#include "tool/base/clock.h"
#include "tool/base/machine.h"
#include "tool/bench/entrant.h"

#include <fcntl.h>
#include <unistd.h>

// Seconds of CPU time. A solver that cannot finish the workload in its round takes a sample,
// another each round, and one that finishes too soon for the clock goes over the boards again.
static const double CHECK_TIME = 0.25;
static const double SLOW_ROUND = 0.01;
static const double YARDSTICK_ROUND = 0.03;
static const double LONGEST_ROUND = 0.05;
static const double SHORTEST_ROUND = 0.008;
static const double SHORTEST_CHOSEN_ROUND = 0.025;
static const double LONGEST_VERIFICATION = 1;

struct race {
    const struct measuring *plan;
    struct arena *arena;
    const struct puzzle *puzzle;
    GPtrArray *all, *shallow; // boards; the second has those that the literal search can do
    int *answers;             // the yardstick's, by a board's index in the arena
    ts_result *results;
    GArray *rows, *entrants; // side by side
};

_Noreturn static void give_up(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    _exit(EXIT_BROKEN);
}

static void now_running(struct arena *arena, const char *solver) {
    g_strlcpy(arena->solver, solver, sizeof arena->solver);
    arena->steps++;
}

_Noreturn static void blame(struct race *race, const char *solver, const ts_board *board) {
    now_running(race->arena, solver);
    race->arena->timed_board = NOT_TIMING;
    board_copy(heartbeat_board(arena_heartbeat(race->arena)), board);
    _exit(EXIT_FINDING);
}

static struct solver find(const struct race *race, const char *choice) {
    char cause[512];
    struct solver solver;
    if (!solver_find(race->puzzle, choice, &solver, cause, sizeof cause))
        give_up(cause);
    return solver;
}

static int answer_to(const struct race *race, const ts_board *board) {
    size_t offset = (size_t)((const char *)board - (const char *)race->all->pdata[0]);
    return race->answers[offset / race->puzzle->rules->board_size];
}

static void make_boards(struct race *race) {
    struct solver fast = find(race, "fast");
    struct solver yardstick = find(race, yardstick_of(race->puzzle));
    fast.heartbeat = yardstick.heartbeat = arena_heartbeat(race->arena);
    if (!solver_open(&fast) || !solver_open(&yardstick))
        give_up("out of memory");
    now_running(race->arena, fast.name);
    fill_arena(race->arena, race->plan->source, race->plan->subject, &fast);

    now_running(race->arena, yardstick.name);
    race->answers = g_new(int, race->arena->count);
    race->results = g_new(ts_result, race->arena->count);
    for (size_t i = 0; i < race->arena->count; i++) {
        ts_board *board = arena_board(race->arena, race->puzzle->rules, i);
        g_ptr_array_add(race->all, board);
        race->answers[i] = solver_answer(&yardstick, board);
        if (race->answers[i] != NO_WIN && race->answers[i] <= race->puzzle->literal_moves &&
            race->puzzle->literal_moves > 0)
            g_ptr_array_add(race->shallow, board);
    }
    solver_close(&fast);
    solver_close(&yardstick);
}

// The whole check, on as many boards as there is time for.
static void warm_up(struct race *race) {
    char cause[512];
    struct arena *arena = race->arena;
    now_running(arena, ""); // the heartbeat's places are now the subject's
    g_autofree char *choices = subject_choices(race->plan->subject, race->puzzle, PLAIN, false);
    struct checker *checker = checker_new(race->puzzle, choices, ASK_IN_BULK,
                                          arena_heartbeat(arena), cause, sizeof cause);
    if (!checker)
        give_up(cause);
    const ts_board *const *boards = (const ts_board *const *)race->all->pdata;
    size_t first = 0; // of the batch
    for (double end = cpu_seconds() + CHECK_TIME;
         arena->checked < arena->count && cpu_seconds() < end;) {
        size_t i = arena->checked;
        struct verdict verdict = check(checker, boards[i]);
        if (verdict.failure == NO_FAILURE && verdict.answer != race->answers[i])
            blame(race, yardstick_of(race->puzzle), boards[i]);
        arena->checked++;
        if (verdict.failure == NO_FAILURE &&
            (arena->checked - first == BULK_BOARDS || arena->checked == arena->count)) {
            check_batch(checker, boards + first, race->answers + first, arena->checked - first,
                        &verdict);
            first = arena->checked;
        }
        if (verdict.failure != NO_FAILURE)
            blame(race, verdict.question.solver->name, verdict.question.board);
    }
    checker_free(checker);
}

// Runs it, holds its answers to the yardstick's, and returns the CPU time. `wall` may be NULL.
static double run(struct race *race, const struct entrant *entrant, size_t first, size_t count,
                  size_t passes, double *wall) {
    struct heartbeat *heartbeat = arena_heartbeat(race->arena);
    now_running(race->arena, entrant->solvers->name);
    *heartbeat = (struct heartbeat){.calls = heartbeat->calls + 1,
                                    .process = heartbeat->process,
                                    .solver = 0,
                                    .limit = entrant->limit,
                                    .with_play = entrant->way == WITH_PLAY,
                                    .in_batch = entrant->way == IN_BATCH};
    double cpu = cpu_seconds();
    double start = now();
    entrant_run(entrant, first, count, passes, race->results, race->arena);
    if (wall)
        *wall = now() - start;
    cpu = cpu_seconds() - cpu;
    heartbeat->solver = NOT_IN_A_SOLVER;
    for (size_t i = first; i < first + count; i++)
        if (race->results[i].moves != answer_to(race, entrant->boards[i]))
            blame(race, entrant->solvers->name, entrant->boards[i]);
    return cpu;
}

// Finds how many boards fill a round. A solver under test also has its answers checked on them all.
static void calibrate(struct race *race, struct entrant *entrant, const struct row *row,
                      double round) {
    size_t count = 0;
    double seconds = 0;
    while (count < entrant->count && seconds < round * 0.7) {
        double growth = seconds * 8 > round ? round / seconds : 8;
        count = MIN((size_t)((double)count * growth) + 1, entrant->count);
        seconds = run(race, entrant, 0, count, 1, NULL);
    }
    size_t verified =
        MIN(entrant->count, (size_t)((double)count * LONGEST_VERIFICATION / (seconds + 1e-7)));
    if (row->is_under_test && verified > count)
        run(race, entrant, 0, verified, 1, NULL);
    double shortest = race->plan->subject->choices->len && row->is_under_test
                          ? SHORTEST_CHOSEN_ROUND
                          : SHORTEST_ROUND;
    entrant->slice = count;
    entrant->passes =
        count < entrant->count ? 1 : 1 + (size_t)(shortest * entrant->threads / (seconds + 1e-7));
}

struct entry {
    const char *choice, *suffix;
    enum way way;
    int threads;
    bool is_chosen;
    size_t shallow; // if not 0, it runs on this many of the boards that the literal search can do
};

static bool has_row(const struct race *race, const char *name) {
    for (guint i = 0; i < race->rows->len; i++)
        if (strcmp(g_array_index(race->rows, struct row, i).solver, name) == 0)
            return true;
    return false;
}

static void enter(struct race *race, struct entry entry) {
    struct solver solver = find(race, entry.choice);
    const char *lacking = kernel_lacks(&solver.code, cpu_features());
    struct row row = {.is_chosen = entry.is_chosen,
                      .threads = MAX(1, entry.threads),
                      .most_moves = entry.shallow ? race->puzzle->literal_moves : 0};
    row.is_under_test = (entry.is_chosen || solver.kind != BASELINE) && row.threads == 1;
    g_snprintf(row.solver, sizeof row.solver, "%s%s", solver.name,
               entry.suffix ? entry.suffix : "");
    g_strlcpy(row.lacks, lacking ? lacking : "", sizeof row.lacks);
    if (!entry.shallow && has_row(race, row.solver))
        return;

    const GPtrArray *boards = entry.shallow ? race->shallow : race->all;
    struct entrant entrant = {.way = entry.way,
                              .limit =
                                  strcmp(solver.name, "literal") == 0 ? row.most_moves : NO_LIMIT,
                              .threads = row.threads,
                              .boards = (const ts_board *const *)boards->pdata,
                              .count = entry.shallow ? entry.shallow : boards->len};
    if (!lacking && !entrant_open(&entrant, &solver))
        give_up("out of memory");
    bool is_yardstick = strcmp(solver.name, yardstick_of(race->puzzle)) == 0;
    double baseline_round = is_yardstick ? YARDSTICK_ROUND : SLOW_ROUND;
    if (!lacking)
        calibrate(race, &entrant, &row, solver.kind == BASELINE ? baseline_round : LONGEST_ROUND);
    g_array_append_val(race->rows, row);
    g_array_append_val(race->entrants, entrant);
}

static void enter_chosen(struct race *race) {
    g_autofree char *choices = subject_choices(race->plan->subject, race->puzzle, PLAIN, false);
    g_auto(GStrv) each = g_strsplit(choices, "\n", -1);
    for (char **choice = each; *choice; choice++)
        enter(race,
              (struct entry){.choice = *choice,
                             .way = find(race, *choice).counts == NEVER ? WITH_PLAY : ONE_BY_ONE,
                             .is_chosen = true});
    // They are compared round by round, so they must have the same boards in each.
    size_t slice = race->all->len;
    for (guint i = 0; i < race->entrants->len; i++)
        slice = MIN(slice, g_array_index(race->entrants, struct entrant, i).slice);
    for (guint i = 0; i < race->entrants->len; i++) {
        struct entrant *entrant = &g_array_index(race->entrants, struct entrant, i);
        entrant->passes = MAX(1, entrant->passes * entrant->slice / slice);
        entrant->slice = slice;
    }

    for (char **choice = each; *choice; choice++) {
        struct solver solver = find(race, *choice);
        if (solver.counts != NEVER && solver.plays != NEVER && solver.kind != BASELINE)
            enter(race, (struct entry){.choice = *choice, .suffix = "-play", .way = WITH_PLAY});
        if (solver.code.solve_batch)
            enter(race, (struct entry){.choice = *choice, .suffix = "-batch", .way = IN_BATCH});
    }
}

static void enter_kernels(struct race *race) {
    const struct kernel *const *kernels = race->puzzle->library->kernels;
    for (const struct kernel *const *kernel = kernels; *kernel; kernel++)
        enter(race, (struct entry){.choice = (*kernel)->name});
    for (const struct kernel *const *kernel = kernels; *kernel; kernel++)
        if ((*kernel)->solve_batch)
            enter(race,
                  (struct entry){.choice = (*kernel)->name, .suffix = "-batch", .way = IN_BATCH});
    enter(race, (struct entry){.choice = "fast"});
    enter(race, (struct entry){.choice = "fast", .suffix = "-play", .way = WITH_PLAY});
    enter(race, (struct entry){.choice = "fast", .suffix = "-batch", .way = IN_BATCH});
    for (int threads = 1, cores = core_count(); threads < cores;) {
        threads = MIN(2 * threads, cores);
        g_autofree char *suffix = g_strdup_printf("-batch-%d-threads", threads);
        enter(race, (struct entry){
                        .choice = "fast", .suffix = suffix, .way = IN_BATCH, .threads = threads});
    }
    if (race->shallow->len == 0)
        return;
    // The literal search gets its own two baselines, since its boards are easier than the rest.
    enter(race, (struct entry){.choice = "literal", .shallow = race->shallow->len});
    struct entrant *literal =
        &g_array_index(race->entrants, struct entrant, race->entrants->len - 1);
    size_t sample = literal->count = literal->slice;
    enter(race, (struct entry){.choice = "ref", .shallow = sample});
    enter(race, (struct entry){.choice = yardstick_of(race->puzzle), .shallow = sample});
}

static void time_row(struct race *race, guint index, int round) {
    const struct entrant *entrant = &g_array_index(race->entrants, struct entrant, index);
    struct row *row = &g_array_index(race->rows, struct row, index);
    row->boards = entrant->slice;
    row->solves = entrant->slice * entrant->passes;
    size_t first = (size_t)round * entrant->slice % (entrant->count - entrant->slice + 1);
    double wall;
    row->cpu[round] = 1e9 * run(race, entrant, first, entrant->slice, entrant->passes, &wall) /
                      (double)row->solves;
    row->real[round] = 1e9 * wall / (double)row->solves;
}

static void time_all(struct race *race) {
    guint count = race->rows->len;
    // Idle threads spin for a while, so the rows that have them run after all the others. Every
    // other round runs backward, so that no row always follows the same one.
    for (int threaded = 0; threaded < 2; threaded++)
        for (int round = 0; round < race->plan->rounds; round++)
            for (guint turn = 0; turn < count; turn++) {
                guint i = round % 2 ? count - 1 - turn : turn;
                const struct row *row = &g_array_index(race->rows, struct row, i);
                if (!*row->lacks && (row->threads > 1) == threaded)
                    time_row(race, i, round);
            }
}

int measure(void *context) {
    const struct measuring *plan = context;
    // A solver that prints must not reach the rows.
    FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    if (!out || dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO) < 0)
        give_up("cannot set the output aside");
    arena_heartbeat(plan->arena)->process = getpid();
    struct race race = {.plan = plan,
                        .arena = plan->arena,
                        .puzzle = plan->puzzle,
                        .all = g_ptr_array_new(),
                        .shallow = g_ptr_array_new(),
                        .rows = g_array_new(false, false, sizeof(struct row)),
                        .entrants = g_array_new(false, false, sizeof(struct entrant))};
    make_boards(&race);
    if (race.all->len == 0)
        return EXIT_CLEAN;
    warm_up(&race);

    bool has_chosen = plan->subject->choices->len > 0;
    if (has_chosen)
        enter_chosen(&race);
    enter(&race, (struct entry){.choice = "ref"});
    enter(&race, (struct entry){.choice = yardstick_of(race.puzzle)});
    if (has_chosen)
        enter(&race, (struct entry){.choice = "fast"});
    else
        enter_kernels(&race);
    time_all(&race);
    // The process ends here, which frees everything.
    fwrite(race.rows->data, sizeof(struct row), race.rows->len, out);
    return fclose(out) == 0 ? EXIT_CLEAN : EXIT_BROKEN;
}
