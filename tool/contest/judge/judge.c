#include "tool/contest/judge/judge.h"

constexpr double NAMING_SECONDS = 15;
constexpr double SANITIZER_HEAD_START = 12;
enum { BOARDS_AFTER_REPORT = 500 };

struct search {
    struct judging *judging;
    struct board_order *order;
    struct queue queue;
    GPtrArray *cases; // of the current input, but for
    ts_board *last;   // this one
    ts_board *next;   // that did not fit there, or NULL
    size_t inputs, results;
    enum full_input full_inputs; // that have had their turn
    size_t first_full_input;     // its number, from 1
    size_t inputs_due;
};

static const ts_board *next_board(struct search *search) {
    const struct judging *judging = search->judging;
    size_t given = search->order->given;
    if (given == judging->most_boards ||
        (judging->report.trial.board && given >= judging->report.number + BOARDS_AFTER_REPORT))
        return NULL;
    return board_order_next(search->order, given > 0 && now() > search->queue.last_start);
}

static void gather_cases(struct search *search) {
    const struct problem *problem = search->judging->runner.problem;
    GPtrArray *cases = search->cases;
    do {
        const ts_board *board = search->next ? NULL : next_board(search);
        search->next = board ? board_duplicate(board) : search->next;
        if (!search->next ||
            (cases->len > 0 && !may_share_input(problem, search->inputs, cases->len, search->next)))
            break;
        g_ptr_array_add(cases, g_steal_pointer(&search->next));
    } while (problem->cases &&
             may_share_input(problem, search->inputs, cases->len, cases->pdata[0]));
}

// Returns its last case, and sets the queue's others.
static const ts_board *next_input(void *context) {
    struct search *search = context;
    const struct problem *problem = search->judging->runner.problem;
    GPtrArray *cases = search->cases;
    g_ptr_array_set_size(cases, 0);
    bool is_due = search->next || has_boards_due(search->order);
    bool is_full = !is_due && problem->cases > 1 && search->full_inputs < FULL_INPUTS;
    if (is_full && search->full_inputs == 0)
        search->first_full_input = search->inputs + 1;
    if (is_full)
        fill_input(search->order, search->full_inputs++, cases);
    if (cases->len == 0)
        gather_cases(search);
    search->inputs += cases->len > 0;
    search->inputs_due = is_due || is_full ? search->inputs : search->inputs_due;
    search->queue.is_due = is_due || is_full || search->next ||
                           (problem->cases > 1 && search->full_inputs < FULL_INPUTS);
    if (cases->len == 0)
        return NULL;
    free(search->last);
    search->last = g_ptr_array_steal_index(cases, cases->len - 1);
    search->queue.earlier = cases->len ? cases : NULL;
    return search->last;
}

static void keep_board(ts_board **kept, const ts_board *board) {
    free(*kept);
    *kept = board_duplicate(board);
}

static void note_pass(struct judging *judging, const struct trial *trial) {
    if (trial->seconds >= judging->slowest) {
        judging->slowest = trial->seconds;
        judging->slowest_cases =
            judging->runner.problem->cases && trial->earlier ? 1 + trial->earlier->len : 1;
        keep_board(&judging->slowest_board, trial->board);
    }
    if (!trial->earlier &&
        trial->is_sanitized >= !!judging->runner.program->commands[SANITIZED_BUILD])
        hashes_add(judging->passed, board_hash(trial->board));
    if (!judging->largest_board || text_length(trial->board) > text_length(judging->largest_board))
        keep_board(&judging->largest_board, trial->board);
    note_in_reach(&judging->reach, trial->board, trial->answer);
    FOR_EACH (const ts_board *, board, trial->earlier)
        puzzle_of(board)->measure(board, &judging->reach);
}

static bool take_result(void *context, const struct trial *trial) {
    struct search *search = context;
    struct judging *judging = search->judging;
    search->results++;
    bool is_repeat = search->results - search->first_full_input < search->full_inputs;
    size_t boards = is_repeat ? 0 : 1 + (trial->earlier ? trial->earlier->len : 0);
    judging->boards += boards;
    judging->sanitized_boards += trial->is_sanitized ? boards : 0;
    diagnosis_note(&judging->diagnosis, &judging->runner, trial);
    show_progress(judging);
    if (trial->reading.grade == RIGHT)
        note_pass(judging, trial);
    if (trial->reading.grade == RIGHT)
        return true;
    bool is_report = trial->reading.grade == SANITIZER_REPORT;
    struct counterexample *example = is_report ? &judging->report : &judging->failure;
    if (!example->trial.board) {
        trial_copy(&example->trial, trial);
        example->number = judging->boards;
    }
    search->queue.last_build = PLAIN_BUILD;
    return is_report;
}

static bool take_history(void *context, const ts_board *board, const GPtrArray *earlier,
                         enum build build, bool is_certain) {
    struct search *search = context;
    if (!fails_after(search->judging, board, earlier, build, is_certain))
        return true;
    search->queue.last_build = PLAIN_BUILD;
    return !search->judging->failure.trial.board;
}

void judge(struct judging *judging) {
    const struct runner *runner = &judging->runner;
    judging->diagnosis = diagnosis_new(runner);
    judging->started = now();
    judging->passed = hashes_new();
    progress_show("Choosing the boards");
    // A run that has started is heard out, or a program that hangs would pass a short search.
    struct search search = {
        .judging = judging,
        .cases = boards_new(),
        .queue = {.context = &search,
                  .next = next_input,
                  .take = take_result,
                  .last_build =
                      runner->program->commands[SANITIZED_BUILD] ? SANITIZED_BUILD : PLAIN_BUILD,
                  .last_start = judging->started + judging->seconds,
                  .cut_off = INFINITY,
                  .may_share_process = true,
                  .take_history = take_history,
                  .sanitizer_head_start = stretched(judging, SANITIZER_HEAD_START)}};
    search.order =
        board_order_new(runner->puzzle, runner->problem, judging->save_folder, judging->seed);
    search.order->are_cheap = runner->program->has_caller;
    run_queue(runner, &search.queue);

    struct counterexample *failure = &judging->failure;
    if (failure->trial.board)
        shrink_counterexample(judging, failure, search.order->steps[STRONG]);
    if (judging->report.trial.board)
        shrink_counterexample(judging, &judging->report, search.order->steps[STRONG]);
    // Last, since any run may clear a candidate.
    if (failure->trial.board && failure->state <= SIMPLEST && !failure->trial.earlier &&
        failure->trial.reading.grade == WRONG_ANSWER)
        diagnose(&judging->diagnosis, runner, search.order->steps[STRONG],
                 now() + stretched(judging, NAMING_SECONDS));
    g_ptr_array_unref(search.cases);
    free(search.last);
    free(search.next);
    bool is_short = search.results < search.inputs_due || has_boards_due(search.order);
    if (stop_requested() && is_short && !failure->trial.board && !judging->report.trial.board)
        broken("stopped after %s, before those that every verdict needs",
               counted(judging->boards, "board"));
    if (!failure->trial.board && judging->boards > 0 && judging->sanitized_boards == 0 &&
        runner->program->commands[SANITIZED_BUILD])
        broken("it was right on %s, but its sanitized build finished none. To judge it without "
               "that build, use --no-sanitizers.",
               counted(judging->boards, "board"));
    if (judging->boards == 0)
        broken("stopped before any board was tried");
}
