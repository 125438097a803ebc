#include "tool/bench/watch.h"

#include "tool/base/stop.h"
#include "tool/base/text.h"
#include "tool/checking/finding_files.h"

#include <sys/mman.h>

enum { STACK_BYTES = 64 << 20 };

struct aftermath {
    struct ending ending;
    bool has_hung;
    char *log;
};

// What is known before the board is tried again.
static struct failure *first_failure(const struct measuring *plan,
                                     const struct aftermath *aftermath, const ts_board *board) {
    struct arena *arena = plan->arena;
    g_autoptr(GPtrArray) names =
        *arena->solver ? strings_new() : subject_names(plan->subject, plan->puzzle, false);
    if (*arena->solver)
        g_ptr_array_add(names, g_strndup(arena->solver, sizeof arena->solver));
    bool is_wrong = aftermath->ending.end == END_EXITED && aftermath->ending.code == EXIT_FINDING &&
                    arena_heartbeat(arena)->solver == NOT_IN_A_SOLVER;
    if (is_wrong && *arena->solver)
        return g_memdup2(&(struct failure){.solver = g_strdup(names->pdata[0])},
                         sizeof(struct failure));
    board_copy(heartbeat_board(arena_heartbeat(arena)), board);
    return failure_of_death(&(struct death){.board = board,
                                            .heartbeat = arena_heartbeat(arena),
                                            .solvers = names,
                                            .ending = aftermath->ending,
                                            .hung_after = aftermath->has_hung ? HANG_SECONDS : 0,
                                            .log = aftermath->log});
}

// It may be a solver that is only there for comparison.
static struct subject *subject_of_other(const struct measuring *plan, const char *solver) {
    g_autoptr(GPtrArray) names = subject_names(plan->subject, plan->puzzle, false);
    g_autoptr(GPtrArray) solvers = strings_new();
    g_ptr_array_add(solvers, g_strdup(solver));
    return strings_have(names, solver)
               ? NULL
               : subject_new(&(struct solver_options){.solvers = solvers}, plan->puzzle, 0, NULL);
}

static bool save_failure(const struct measuring *plan, const struct aftermath *aftermath,
                         struct bench_finding *finding, GError **error) {
    const struct rules *rules = plan->puzzle->rules;
    struct arena *arena = plan->arena;
    size_t count = MIN(arena->count, arena->capacity);
    bool is_timed = arena->timed_board >= 0 && (size_t)arena->timed_board < count;
    g_autofree ts_board *board =
        board_from_bytes(is_timed ? arena_board(arena, rules, (size_t)arena->timed_board)
                                  : heartbeat_board(arena_heartbeat(arena)),
                         rules);
    g_autoptr(Failure) failure = first_failure(plan, aftermath, board);
    g_autoptr(Subject) other = subject_of_other(plan, failure->solver);

    // A fault that needs many calls gets as many as the benchmark made, more or less.
    g_autoptr(History) history = history_new(ASK_IN_BULK);
    for (size_t i = 0; count > 0 && i < MAX(count, 4UL * WORKLOAD_BOARDS); i++)
        g_ptr_array_add(history->boards,
                        board_from_bytes(arena_board(arena, rules, i % count), rules));
    struct triage triage = {.subject = other ? other : plan->subject,
                            .puzzle = plan->puzzle,
                            .variant = PLAIN,
                            .error = error,
                            .is_cut_short = false};
    g_autoptr(Evidence) evidence = reproduce(&triage, board, history);
    if (!evidence)
        evidence = unrepeatable_evidence(board, g_steal_pointer(&failure));
    shrink_evidence(&triage, evidence);

    g_autofree char *folder = g_build_filename("findings", plan->puzzle->name, NULL);
    g_autofree char *name = free_finding_name(folder, evidence->failure->signature);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    if (!save_finding(stem, evidence, error)) {
        g_prefix_error(error, "a solver failed, and its board could not be saved:\n%s",
                       evidence->failure->account);
        return false;
    }
    *finding = (struct bench_finding){g_steal_pointer(&stem), evidence->failure->kind,
                                      replay_flags(triage.subject, plan->puzzle)};
    return true;
}

static struct aftermath watch(struct process *process, struct arena *arena) {
    struct aftermath aftermath = {0};
    struct watchdog watchdog = {0};
    // Each look takes a moment from a core, so they are few.
    while (!process_has_ended(process, 0.1)) {
        uint64_t progress = arena->steps << 32 ^ (uint64_t)arena->timed_board;
        aftermath.has_hung |=
            watchdog_look(&watchdog, arena_heartbeat(arena), progress, HANG_SECONDS) == HUNG;
        if (aftermath.has_hung || stop_requested())
            process_stop(process);
    }
    aftermath.ending = process_wait(process);
    return aftermath;
}

// A row's baselines are the next of their names that ran on the same boards.
static void work_out_ratios(struct table *table) {
    guint count = table->rows->len;
    bool has_literal = count > 2 && row_at(table, count - 1)->most_moves;
    for (guint i = 0; i < count; i++) {
        struct row *row = row_at(table, i);
        if (*row->lacks)
            continue;
        const struct row *ref =
            row->most_moves ? row_at(table, count - 2) : row_named(table, "ref");
        const struct row *yardstick = row->most_moves
                                          ? row_at(table, count - 1)
                                          : row_named(table, yardstick_of(table->puzzle));
        row->over_ref = row_time(ref, table->rounds) / row_time(row, table->rounds);
        row->over_yardstick = row_time(yardstick, table->rounds) / row_time(row, table->rounds);
    }
    g_array_set_size(table->rows, has_literal ? count - 2 : count);
}

static bool take_results(struct table *table, const struct measuring *plan, int rows_file,
                         const struct aftermath *aftermath, struct bench_finding *finding,
                         GError **error) {
    const struct heartbeat *heartbeat = arena_heartbeat(plan->arena);
    bool is_in_solver = heartbeat->solver != NOT_IN_A_SOLVER;
    if (stop_requested() && !aftermath->has_hung)
        return broken(error, "stopped before the benchmark was complete");
    if (!is_in_solver && ended_well(aftermath->ending)) {
        size_t size = 0;
        g_autofree char *rows = read_tail(rows_file, SIZE_MAX, &size);
        g_array_append_vals(table->rows, rows, (guint)(size / sizeof(struct row)));
        table->boards = plan->arena->count;
        table->checked = plan->arena->checked;
        work_out_ratios(table);
        return true;
    }
    bool has_given_up = !is_in_solver && aftermath->ending.end == END_EXITED &&
                        aftermath->ending.code != EXIT_FINDING;
    if (heartbeat->calls > 0 && !has_given_up)
        return save_failure(plan, aftermath, finding, error);
    g_autofree char *excerpt = g_strchomp(excerpt_of(aftermath->log, strlen(aftermath->log), 8));
    return broken(error, "the benchmark's process %s:\n%s", describe_ending(aftermath->ending).text,
                  excerpt);
}

bool run_workload(struct table *table, const struct subject *subject,
                  const struct workload_source *source, struct bench_finding *finding,
                  GError **error) {
    size_t capacity = source->boards && !source->wanders ? source->boards->len : WORKLOAD_BOARDS;
    size_t size = arena_size(table->puzzle->rules, capacity);
    int arena_file = 0;
    struct measuring plan = {.subject = subject,
                             .puzzle = table->puzzle,
                             .source = source,
                             .rounds = table->rounds,
                             .arena = shared_memory(size, &arena_file, error)};
    close_file(&arena_file);
    if (!plan.arena)
        return false;
    plan.arena->capacity = capacity;
    plan.arena->timed_board = NOT_TIMING;
    arena_heartbeat(plan.arena)->solver = NOT_IN_A_SOLVER;

    AUTO_COMMAND command = command_new();
    command.function = measure;
    command.context = &plan;
    command.out = output_file(error);
    command.err = output_file(error);
    command.stack_bytes = STACK_BYTES;
    struct process process;
    bool ok = command.out > 0 && command.err > 0 && process_start(&process, &command, error);
    if (ok) {
        struct aftermath aftermath = watch(&process, plan.arena);
        aftermath.log = read_tail(command.err, 16 << 10, NULL);
        ok = take_results(table, &plan, command.out, &aftermath, finding, error);
        g_free(aftermath.log);
    }
    close_file(&command.out);
    close_file(&command.err);
    munmap(plan.arena, size);
    return ok;
}
