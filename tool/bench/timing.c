// The driver's work for the benchmark: it makes a workload, checks the answers, and times each row.
#include "fuzz/boards/answer.h"
#include "tool/bench/bench.h"

// Seconds of CPU time. A solver that cannot finish the workload in its round takes a sample,
// another each round, and one that finishes too soon for the clock goes over the boards again.
static const double CHECK_TIME = 0.1;
static const double CHOSEN_ROUND = 0.016;
static const double OTHER_ROUND = 0.008;
static const double SLOW_ROUND = 0.004;
// Where boards differ widely in cost, samples would too. Every row and round then has the same.
static const double SHARED_ROUND = 0.08;
static const double LONGEST_VERIFICATION = 1;

// A row's solver and boards, in this process.
struct timer {
    struct solver *solver;
    struct solver *copies; // one for each thread, if it has several
    int limit;
    size_t count;
    size_t *indexes; // of its boards, in the job
    const ts_board **boards;
    char *exported; // the boards as a solver from outside takes them, made before the clock starts
};

struct timing {
    struct table *table;
    struct job *job;
    struct checker *checker;
    int records;
    ts_result *results;
    struct timer timers[ROWS_MAX];
    bool has_failed;
};

static bool goes_on(const struct timing *timing) {
    return !timing->has_failed && !timing->checker->heartbeat->should_stop;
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
    timer->limit = table->selection->problem ? table->selection->problem->limit : NO_LIMIT;
    timer->limit = row->place == LITERAL_ROW ? table->puzzle->literal_moves : timer->limit;
    timer->indexes = g_new0(size_t, table->boards);
    timer->boards = g_new0(const ts_board *, table->boards);
    for (size_t i = 0; i < table->boards && !(row->boards_of && i == most_of_a_baseline); i++) {
        timing->job->in_hand = i;
        if (can_do(timing, row->boards_of, i)) {
            timer->indexes[timer->count] = i;
            timer->boards[timer->count++] = job_board(timing->job, i);
        }
    }
    row->taken = timer->count;
    if (timer->solver->kind == OUTSIDE_SOLVER)
        timer->exported = export_boards(g_new0(struct blocks, 1), timer->boards, timer->count);
    timer->copies = row->threads > 1 ? g_new(struct solver, (size_t)row->threads) : NULL;
    for (int i = 0; timer->copies && i < row->threads; i++)
        if (!solver_open(table->puzzle, timer->solver->name, &timer->copies[i], NULL, 0))
            g_error("out of memory");
    return timer;
}

// Each call is preceded by one store, the same for every solver, which says where a crash or a hang
// is.
static void call_outside(const struct timer *timer, enum way way, size_t first, size_t end,
                         ts_result *results, volatile uint64_t *in_hand) {
    const struct solver *solver = timer->solver;
    size_t size = solver->puzzle->outside->board_size;
    char play[OUTSIDE_PLAY_BYTES];
    for (size_t i = first; i < end && way != BATCH; i++) {
        const void *board = timer->exported + i * size;
        *in_hand = timer->indexes[i];
        results[i].moves = way == PLAY ? solver->outside.play(board, timer->limit, play)
                                       : within(solver->outside.fewest(board), timer->limit);
    }
    int moves[BATCH_MAX];
    for (size_t i = first; i < end && way == BATCH; i += BATCH_MAX) {
        size_t count = MIN(BATCH_MAX, end - i);
        *in_hand = timer->indexes[i];
        solver->outside.batch(timer->exported + i * size, (int)count, moves);
        for (size_t m = 0; m < count; m++)
            results[i + m].moves = within(moves[m], timer->limit);
    }
}

static void call_own(const struct timer *timer, ts_workspace *workspace, enum way way, size_t first,
                     size_t end, ts_result *results, volatile uint64_t *in_hand) {
    const ts_board *const *boards = timer->boards;
    int limit = public_limit(timer->limit);
    const char *play;
    const char **wanted = way == PLAY ? &play : NULL;
    for (size_t i = first; i < end && way != BATCH; i++) {
        *in_hand = timer->indexes[i];
        results[i] = ts_solve(workspace, boards[i], limit, wanted);
    }
    for (size_t i = first; i < end && way == BATCH; i += BATCH_MAX) {
        *in_hand = timer->indexes[i];
        ts_solve_batch(workspace, boards + i, MIN(BATCH_MAX, end - i), limit, results + i);
    }
}

static void verify(struct timing *timing, const struct timer *timer, enum way way, size_t first,
                   size_t end) {
    for (size_t i = first; i < end && !timing->has_failed; i++) {
        int answer = job_answers(timing->job)[timer->indexes[i]];
        int got = timing->results[i].moves;
        if (got == within(answer, timer->limit) ||
            (got == NO_WIN && may_say_no_win(timer->solver, timer->boards[i], answer)))
            continue;
        struct question question = {timer->solver, timer->boards[i], answer, timer->limit,
                                    way,           ITS_ANSWER};
        struct verdict verdict = {.answer = answer};
        is_right(&question, (ts_result){TS_ERROR, got}, NULL, &verdict);
        timing->job->in_hand = timer->indexes[i];
        report_failure(timing->job, timing->checker, timing->records, question.board, &verdict);
        timing->has_failed = true;
    }
}

// Runs the row, holds its answers to the yardstick's, and returns the CPU time. `wall` may be NULL.
static double run(struct timing *timing, struct row *row, size_t first, size_t count, size_t passes,
                  double *wall) {
    struct timer *timer = timer_for(timing, row);
    size_t threads = (size_t)row->threads;
    solver_enter(timer->solver, timer->boards[first], row->way, timer->limit);
    board_in(heartbeat_board(timing->checker->heartbeat), NULL);
    double cpu = cpu_seconds();
    double start = now();
#pragma omp parallel for num_threads(row->threads) if (threads > 1)
    for (size_t i = 0; i < threads; i++)
        for (size_t pass = 0; pass < passes; pass++) {
            size_t from = first + count * i / threads;
            size_t end = first + count * (i + 1) / threads;
            if (timer->exported)
                call_outside(timer, row->way, from, end, timing->results, &timing->job->in_hand);
            else
                call_own(timer, (timer->copies ? &timer->copies[i] : timer->solver)->workspace,
                         row->way, from, end, timing->results, &timing->job->in_hand);
        }
    if (wall)
        *wall = now() - start;
    cpu = cpu_seconds() - cpu;
    solver_leave(timer->solver);
    verify(timing, timer, row->way, first, first + count);
    return cpu;
}

// Finds how many boards fill a round. Meanwhile, and for a solver under test for a while longer, it
// goes on through the boards and checks the answers.
static void calibrate(struct timing *timing, struct row *row) {
    double round = row->is_chosen                                       ? CHOSEN_ROUND
                   : row->place == REF_ROW || row->place == LITERAL_ROW ? SLOW_ROUND
                                                                        : OTHER_ROUND;
    double longest = timing->table->puzzle->work && !row->boards_of ? SHARED_ROUND : round;
    double most = row->place >= 0 && row->threads == 1 ? LONGEST_VERIFICATION : longest;
    if (timer_for(timing, row)->count == 0)
        return;
    run(timing, row, 0, 1, 1, NULL); // it may build its tables
    double seconds = 0;
    size_t done = 0;
    row->slice = 1;
    for (size_t count = 1; done < row->taken && seconds < most && goes_on(timing);) {
        count = MIN(count, row->taken - done);
        seconds += run(timing, row, done, count, 1, NULL);
        done += count;
        row->slice =
            (size_t)CLAMP(longest * (double)done / (seconds + 1e-7), 1, (double)row->taken);
        count = MIN(8 * count, row->slice);
    }
    row->verified = done;
    row->passes =
        row->slice < row->taken ? 1 : 1 + (size_t)(round * row->threads / (seconds + 1e-7));
}

// Rows that are compared round by round must have the same boards in each.
static bool shares_slice(const struct table *table, const struct row *row) {
    return row->is_chosen || (table->puzzle->work && !row->boards_of);
}

static void share_slices(struct table *table) {
    size_t least = table->boards;
    for (int i = 0; i < table->row_count; i++)
        least = shares_slice(table, &table->rows[i]) ? MIN(least, table->rows[i].slice) : least;
    for (struct row *row = table->rows; row < table->rows + table->row_count; row++) {
        size_t slice = shares_slice(table, row)           ? least
                       : row->boards_of && !is_shown(row) ? row[-1].slice
                                                          : row->slice;
        row->passes = slice ? MAX(1, row->passes * row->slice / slice) : 0;
        row->slice = slice;
    }
}

// Every other round runs backward, so that no row always follows the same one. Idle threads spin
// for a while, so the rows that have them run after all the others.
static void take_turn(struct timing *timing, int turn) {
    struct table *table = timing->table;
    int round = turn / table->row_count % table->rounds;
    int place = turn % table->row_count;
    struct row *row = &table->rows[round % 2 ? table->row_count - 1 - place : place];
    if (row->taken == 0 || (row->threads > 1) != (turn >= table->rounds * table->row_count))
        return;
    if (row->is_chosen && !timer_for(timing, row)->solver->outside.has_been_called[row->way])
        run(timing, row, 0, 1, 1, NULL);
    size_t first =
        table->puzzle->work ? 0 : (size_t)round * row->slice % (row->taken - row->slice + 1);
    double solves = (double)(row->slice * row->passes);
    double wall;
    row->cpu[round] = 1e9 * run(timing, row, first, row->slice, row->passes, &wall) / solves;
    row->real[round] = 1e9 * wall / solves;
}

static void prepare_boards(struct timing *timing) {
    struct table *table = timing->table;
    struct job *job = timing->job;
    struct checker *checker = timing->checker;
    bool only_legal = false;
    for (int i = 0; i < checker->solver_count; i++)
        only_legal |=
            checker->solvers[i].kind == PLANTED_BUG || checker->solvers[i].kind == OUTSIDE_SOLVER;
    job->in_hand = job->count;
    if (!table->is_made)
        table->boards = make_workload(job_board(job, 0), table->source,
                                      &checker->solvers[table->fast_place], only_legal);
    table->is_made = true;
    for (; table->answered < table->boards; table->answered++) {
        job->in_hand = table->answered;
        job_answers(job)[job->in_hand] = table->puzzle->textbook(job_board(job, job->in_hand));
    }

    // The whole check, on as many boards as there is time for.
    for (size_t step = 1; table->checked < table->boards && table->check_seconds < CHECK_TIME &&
                          table->profile_seconds == 0 && goes_on(timing);
         step = MIN(2 * step, BULK_BOARDS)) {
        double start = cpu_seconds();
        job->first = table->checked;
        timing->has_failed =
            !check_boards(job, checker, timing->records, MIN(job->first + step, table->boards));
        table->checked = job->in_hand + 1;
        table->check_seconds += step > 1 ? cpu_seconds() - start : 0;
    }
}

void time_rows(struct job *job, struct checker *checker, int records, void *context) {
    // The process ends after this, which frees everything.
    static struct timing whole;
    struct timing *timing = &whole;
    struct table *table = context;
    whole = (struct timing){table, job, checker, records, .results = g_new(ts_result, job->count)};
    prepare_boards(timing);
    if (table->boards == 0)
        return;
    for (; table->calibrated < table->row_count && goes_on(timing); table->calibrated++)
        calibrate(timing, &table->rows[table->calibrated]);
    if (table->calibrated < table->row_count)
        return;
    share_slices(table);

    for (size_t first = 0; table->profiled_seconds < table->profile_seconds && goes_on(timing);
         first = (first + table->rows->slice) % (table->boards - table->rows->slice + 1))
        for (struct row *row = table->rows; row < table->rows + table->row_count; row++)
            table->profiled_seconds += run(timing, row, first, row->slice, row->passes, NULL);
    for (; table->profile_seconds == 0 && table->turns < 2 * table->rounds * table->row_count &&
           goes_on(timing);
         table->turns++)
        take_turn(timing, table->turns);
}
