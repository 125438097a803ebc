// A driver's work for the benchmark: it checks its part's answers, and times its part's rows.
//
// All drivers follow one list of steps: each part's check, each row's calibration, and then the
// rows' turns in each round. A driver sleeps through the others' steps, so only one runs at a time.
#include "fuzz/boards/answer.h"
#include "tool/commands/bench/bench.h"

#include <sched.h>

// Seconds of CPU time. A solver that cannot finish the workload in its round takes a sample,
// another each round, and one that finishes too soon for the clock goes over the boards again.
constexpr double CHECK_TIME = 0.1;
constexpr double CHOSEN_ROUND = 0.016;
constexpr double OTHER_ROUND = 0.008;
constexpr double SLOW_ROUND = 0.004;
// Where boards differ widely in cost, samples would too, so a round may last this long.
constexpr double UNEVEN_ROUND = 0.1;
constexpr double LONGEST_VERIFICATION = 1;

// A row's solver and boards, in this process.
struct timer {
    struct solver *solver;
    struct solver *copies; // one for each thread, if it has several
    int limit;
    size_t count;
    size_t *indexes; // of its boards, in the job
    const ts_board **boards;
    ts_result *results;    // a row of `count` for each thread
    const void **exported; // each as an external solver takes it, made before the clock starts
};

struct timing {
    struct table *table;
    struct timed_part *part;
    struct job *job;
    struct checker *checker;
    int records;
    struct timer timers[ROWS_MAX];
    bool has_failed;
};

static bool goes_on(const struct timing *timing) {
    return !timing->has_failed && !timing->checker->activity->should_stop;
}

static struct solver *solver_at_place(struct checker *checker, int place) {
    if (place >= 0)
        return &checker->solvers[place];
    return place == REF_ROW       ? &checker->ref
           : place == LITERAL_ROW ? &checker->literal
                                  : &checker->textbook;
}

static bool can_do(struct timing *timing, int baseline, size_t index) {
    int answer = job_answers(timing->job)[index];
    if (baseline == LITERAL_ROW)
        return answer != NO_WIN && answer <= timing->table->puzzle->literal_moves;
    return !baseline || solver_takes(&timing->checker->ref, job_board(timing->job, index));
}

static struct timer *timer_for(struct timing *timing, struct row *row) {
    const struct table *table = timing->table;
    // It takes long to learn that `ref` gives up.
    size_t most_of_a_baseline = row->boards_of == REF_ROW ? 128 : 2048;
    struct timer *timer = &timing->timers[row - table->rows];
    if (timer->solver)
        return timer;
    timer->solver = solver_at_place(timing->checker, row->place);
    timer->limit =
        table->selection->choice->problem ? table->selection->choice->problem->limit : NO_LIMIT;
    timer->limit = row->place == LITERAL_ROW ? table->puzzle->literal_moves : timer->limit;
    timer->indexes = g_new0(size_t, table->boards);
    timer->boards = g_new0(const ts_board *, table->boards);
    for (size_t i = 0; i < table->boards && !(row->boards_of && i == most_of_a_baseline); i++) {
        timing->job->current = i;
        if (can_do(timing, row->boards_of, i)) {
            timer->indexes[timer->count] = i;
            timer->boards[timer->count++] = job_board(timing->job, i);
        }
    }
    row->taken = timer->count;
    timer->results = g_new0(ts_result, timer->count * (size_t)row->threads);
    timer->exported = g_new0(const void *, timer->count);
    const struct external_interface *external = table->puzzle->external;
    const char *array = timer->solver->kind == EXTERNAL_SOLVER && !external->lay_out
                            ? export_boards(g_new0(struct blocks, 1), timer->boards, timer->count)
                            : NULL;
    for (size_t i = 0; i < timer->count; i++) {
        timer->exported[i] = array ? array + i * external->board_size : NULL;
        timer->boards[i] = external->lay_out ? board_duplicate(timer->boards[i]) : timer->boards[i];
    }
    timer->copies = row->threads > 1 ? g_new(struct solver, (size_t)row->threads) : NULL;
    for (int i = 0; timer->copies && i < row->threads; i++)
        if (!solver_open(table->puzzle, timer->solver->name, &timer->copies[i], NULL))
            g_error("out of memory");
    return timer;
}

// Each call is preceded by one store, the same for every solver, which says where a crash or a hang
// is.
static void call_external(const struct timer *timer, enum call_kind call_kind, size_t first,
                          size_t end, ts_result *results, volatile uint64_t *current) {
    const struct solver *solver = timer->solver;
    char play[EXTERNAL_PLAY_BYTES];
    for (size_t i = first; i < end && call_kind != BATCH; i++) {
        const void *board = timer->exported[i];
        *current = timer->indexes[i];
        results[i].moves = call_kind == PLAY ? solver->external.play(board, timer->limit, play)
                                             : within(solver->external.fewest(board), timer->limit);
    }
    int moves[BATCH_MAX];
    for (size_t i = first; i < end && call_kind == BATCH; i += BATCH_MAX) {
        size_t count = MIN(BATCH_MAX, end - i);
        *current = timer->indexes[i];
        solver->external.batch(timer->exported[i], (int)count, moves);
        for (size_t m = 0; m < count; m++)
            results[i + m].moves = within(moves[m], timer->limit);
    }
}

static void call_own(const struct timer *timer, ts_workspace *workspace, enum call_kind call_kind,
                     size_t first, size_t end, ts_result *results, volatile uint64_t *current) {
    const ts_board *const *boards = timer->boards;
    int limit = public_limit(timer->limit);
    const char *play;
    const char **wanted = call_kind == PLAY ? &play : NULL;
    for (size_t i = first; i < end && call_kind != BATCH; i++) {
        *current = timer->indexes[i];
        results[i] = ts_solve(workspace, boards[i], limit, wanted);
    }
    for (size_t i = first; i < end && call_kind == BATCH; i += BATCH_MAX) {
        *current = timer->indexes[i];
        ts_solve_batch(workspace, boards + i, MIN(BATCH_MAX, end - i), limit, results + i);
    }
}

static void verify(struct timing *timing, const struct timer *timer, enum call_kind call_kind,
                   size_t first, size_t end, const ts_result *results) {
    for (size_t i = first; i < end && !timing->has_failed; i++) {
        int answer = job_answers(timing->job)[timer->indexes[i]];
        int got = results[i].moves;
        const ts_board *board = job_board(timing->job, timer->indexes[i]);
        if (got == within(answer, timer->limit) ||
            (got == NO_WIN && may_say_no_win(timer->solver, board, answer)))
            continue;
        struct question question = {timer->solver, board,     answer,
                                    timer->limit,  call_kind, ITS_ANSWER};
        struct verdict verdict = {.answer = answer};
        is_right(&question, (ts_result){TS_ERROR, got}, NULL, &verdict);
        timing->job->current = timer->indexes[i];
        report_failure(timing->job, timing->checker, timing->records, question.board, &verdict);
        timing->has_failed = true;
    }
}

// The share of the workload's work that lies in these boards of the row's.
static double share_of_work(const struct timing *timing, const struct row *row, size_t first,
                            size_t count) {
    const double *before = (const double *)timing->table->made->costs->data;
    return row->boards_of ? (double)count / (double)row->taken
                          : before[first + count] - before[first];
}

// Adds the CPU time and the time on the clock. Each of several threads does all the boards.
static void time_calls(struct timing *timing, const struct row *row, size_t first, size_t end,
                       size_t passes, double seconds[2]) {
    struct timer *timer = &timing->timers[row - timing->table->rows];
    size_t threads = (size_t)row->threads;
    // The watchdog sees a move at each board, or at each batch.
    solver_enter(timer->solver, timer->boards[first], row->call_kind, timer->limit,
                 time_factor_of(timer->solver, timing->table->made->most_work,
                                row->call_kind == BATCH ? MIN(end - first, BATCH_MAX) : 1));
    board_in(activity_board(timing->checker->activity), NULL);
    double cpu = cpu_seconds();
    double start = now();
#pragma omp parallel for num_threads(row->threads) if (threads > 1)
    for (size_t i = 0; i < threads; i++)
        for (size_t pass = 0; pass < passes; pass++) {
            ts_result *results = timer->results + i * timer->count;
            if (timer->solver->kind == EXTERNAL_SOLVER)
                call_external(timer, row->call_kind, first, end, results, &timing->job->current);
            else
                call_own(timer, (timer->copies ? &timer->copies[i] : timer->solver)->workspace,
                         row->call_kind, first, end, results, &timing->job->current);
        }
    seconds[1] += now() - start;
    seconds[0] += cpu_seconds() - cpu;
    solver_leave(timer->solver);
}

// So many boards have their structs at once. Every solver finds those ready, and no clock runs
// meanwhile.
static size_t boards_laid_out(const struct puzzle *puzzle) {
    enum { MOST_BYTES = 64 << 20 };
    return puzzle->external->lay_out ? MOST_BYTES / puzzle->external->board_size : G_MAXINT;
}

// Runs the row, holds its answers to `textbook`'s, and returns the CPU time. `wall` may be NULL.
static double run(struct timing *timing, struct row *row, size_t first, size_t count, size_t passes,
                  double *wall) {
    struct timer *timer = timer_for(timing, row);
    const struct puzzle *puzzle = timing->table->puzzle;
    size_t most = boards_laid_out(puzzle);
    double seconds[2] = {0};
    for (size_t from = first, end; from < first + count; from = end) {
        end = MIN(from + most, first + count);
        for (size_t i = from; puzzle->external->lay_out && i < end; i++)
            timer->exported[i] = puzzle->external->lay_out((ts_board *)timer->boards[i], i % most);
        time_calls(timing, row, from, end, passes, seconds);
    }
    for (int i = 0; i < row->threads; i++)
        verify(timing, timer, row->call_kind, first, first + count,
               timer->results + (size_t)i * timer->count);
    if (wall)
        *wall = seconds[1];
    return seconds[0];
}

// Finds how many boards fill a round. Meanwhile, and for a solver under test for a while longer, it
// goes on through the boards and checks the answers.
//
// A slice depends on no other solver. It is the workload halved until it fits, so solvers of about
// the same speed have the same boards in each round.
static void calibrate(struct timing *timing, struct row *row) {
    double round = row->is_chosen                                       ? CHOSEN_ROUND
                   : row->place == REF_ROW || row->place == LITERAL_ROW ? SLOW_ROUND
                                                                        : OTHER_ROUND;
    double longest = timing->table->puzzle->survey && !row->boards_of ? UNEVEN_ROUND : round;
    double most = row->place >= 0 && row->threads == 1 ? LONGEST_VERIFICATION : longest;
    if (timer_for(timing, row)->count == 0)
        return;
    run(timing, row, 0, 1, 1, NULL); // it may build its tables
    double seconds = 0;
    double for_all = 0;
    size_t done = 0;
    for (size_t count = 1; done < row->taken && seconds < most && goes_on(timing);) {
        count = MIN(count, row->taken - done);
        seconds += run(timing, row, done, count, 1, NULL) / row->threads;
        done += count;
        for_all = (seconds + 1e-7) / share_of_work(timing, row, 0, done);
        count = MIN(8 * count, 1 + (size_t)(longest / for_all * (double)row->taken));
    }
    row->verified = done;
    double for_one = for_all / (double)row->taken;
    for (row->slice = row->taken; row->slice > 1 && for_one * (double)row->slice > 1.5 * longest;)
        row->slice /= 2;
    row->slice = row->boards_of && !is_shown(row) ? row[-1].slice : row->slice;
    row->passes = 1 + (size_t)(round / 1.5 / (for_one * (double)row->slice + 1e-7));
    // A branch predictor would learn a few boards that came again and again.
    row->passes = row->slice > boards_laid_out(timing->table->puzzle) ? 1 : row->passes;
}

// The easy boards of a baseline differ so widely that each round must have the same.
static void take_turn(struct timing *timing, struct row *row, int round) {
    if (row->is_chosen && !timer_for(timing, row)->solver->external.has_been_called[row->call_kind])
        run(timing, row, 0, 1, 1, NULL);
    size_t first = row->boards_of ? 0 : (size_t)round % (row->taken / row->slice) * row->slice;
    double solves = share_of_work(timing, row, first, row->slice) * (double)row->taken *
                    (double)row->passes * row->threads;
    double wall;
    row->cpu[round] = 1e9 * run(timing, row, first, row->slice, row->passes, &wall) / solves;
    row->real[round] = 1e9 * wall / solves;
}

// The whole check, on as many boards as there is time for.
static void check_part(struct timing *timing) {
    struct timed_part *part = timing->part;
    struct job *job = timing->job;
    for (size_t step = 1; part->checked < job->count && part->check_seconds < CHECK_TIME &&
                          timing->table->profile_seconds == 0 && goes_on(timing);
         step = MIN(2 * step, BULK_BOARDS)) {
        double start = cpu_seconds();
        job->first = part->checked;
        timing->has_failed = !check_boards(job, timing->checker, timing->records,
                                           MIN(job->first + step, job->count));
        part->checked = job->current + 1;
        part->check_seconds += step > 1 ? cpu_seconds() - start : 0;
    }
}

static void profile(struct timing *timing, struct row *row) {
    struct table *table = timing->table;
    double until = table->profile_seconds * (double)(row - table->rows + 1) / table->row_count;
    for (size_t turn = 0; table->profiled_seconds < until && goes_on(timing); turn++)
        table->profiled_seconds += run(timing, row, turn % (row->taken / row->slice) * row->slice,
                                       row->slice, row->passes, NULL);
}

struct step {
    enum { CHECK, CALIBRATE, PROFILE, TURN, NOTHING, END } job;
    int part, round;
    struct row *row;
};

// Every other round runs backward, so that no row always follows the same one. Idle threads spin
// for a while, so the rows that have them run after all the others.
static struct step step_at(struct table *table, int number) {
    int rows = table->row_count;
    if (number < table->part_count)
        return (struct step){CHECK, number, 0, NULL};
    number -= table->part_count;
    struct row *row = &table->rows[number % rows];
    if (number < (table->profile_seconds > 0 ? 2 * rows : rows))
        return (struct step){number < rows ? CALIBRATE : PROFILE, row->part, 0, row};
    number -= rows;
    if (table->profile_seconds > 0 || number >= 2 * table->rounds * rows)
        return (struct step){.job = END};
    int round = number / rows % table->rounds;
    row = round % 2 ? &table->rows[rows - 1 - number % rows] : row;
    bool is_due = row->taken > 0 && (row->threads > 1) == (number >= table->rounds * rows);
    return (struct step){is_due ? TURN : NOTHING, row->part, round, row};
}

// The next driver starts on this one's core, since two cores may differ in speed.
static void hand_over(struct timed_part *next) {
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET((size_t)MAX(sched_getcpu(), 0), &core);
    if (next->process)
        sched_setaffinity(next->process, sizeof core, &core);
    sem_post(&next->turn);
}

// It looks up now and then, in case it is asked to stop.
static void await_turn(struct timed_part *part) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec++;
    sem_clockwait(&part->turn, CLOCK_MONOTONIC, &until);
}

static void take_step(struct timing *timing, struct step step) {
    if (step.job == CHECK)
        check_part(timing);
    else if (step.job == CALIBRATE)
        calibrate(timing, step.row);
    else if (step.job == PROFILE)
        profile(timing, step.row);
    else if (step.job == TURN)
        take_turn(timing, step.row, step.round);
}

void time_rows(struct job *job, struct checker *checker, int records, void *context) {
    // The process ends after this, which frees everything.
    static struct timing timing;
    struct timed_part *part = context;
    struct table *table = part->table;
    timing = (struct timing){table, part, job, checker, records, .has_failed = false};
    memcpy(job_answers(job), table->made->answers->data, table->boards * sizeof(int));
    cpu_set_t all_cores;
    sched_getaffinity(0, sizeof all_cores, &all_cores);
    part->process = getpid();
    for (struct step step; goes_on(&timing) && (step = step_at(table, table->step)).job != END;) {
        if (&table->parts[step.part] != part) {
            await_turn(part);
            continue;
        }
        sched_setaffinity(0, sizeof all_cores, &all_cores);
        take_step(&timing, step);
        // A step that a leak cut short is taken again, unless that would never end.
        if (timing.has_failed || (!goes_on(&timing) && step.job != TURN && step.job != CALIBRATE))
            break;
        struct step next = step_at(table, ++table->step);
        for (int other = 0; next.job == END && other < table->part_count; other++)
            sem_post(&table->parts[other].turn);
        if (next.job != END && next.part != step.part)
            hand_over(&table->parts[next.part]);
    }
    part->process = 0;
}
