#include "tool/judge/judge.h"

#include "tool/base/text.h"

#include <math.h>

static const double NAMING_SECONDS = 15;
static const double SANITIZER_HEAD_START = 12;
enum { BOARDS_AFTER_REPORT = 500 };

struct search {
    struct judging *judging;
    struct board_order order;
    struct queue queue;
};

static const ts_board *next_board(void *context) {
    struct search *search = context;
    const struct judging *judging = search->judging;
    size_t given = search->order.given;
    if (given == judging->most_boards ||
        (judging->report.trial.board && given >= judging->report.number + BOARDS_AFTER_REPORT))
        return NULL;
    return board_order_next(&search->order);
}

static bool take_result(void *context, const struct trial *trial) {
    struct search *search = context;
    struct judging *judging = search->judging;
    judging->boards++;
    judging->sanitized_boards += trial->is_sanitized;
    diagnosis_note(&judging->diagnosis, &judging->runner, trial);
    judging->on_progress(judging->observer, judging);
    if (trial->reading.grade == RIGHT && trial->seconds >= judging->slowest) {
        judging->slowest = trial->seconds;
        free(judging->slowest_board);
        judging->slowest_board = board_duplicate(trial->board);
    }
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

double stretched(const struct judging *judging, double seconds) {
    return seconds * fmax(1, judging->seconds / USUAL_SEARCH_SECONDS);
}

bool judge(struct judging *judging) {
    const struct runner *runner = &judging->runner;
    judging->diagnosis = diagnosis_new(runner);
    judging->started = now();
    // A run that has started is heard out, or a program that hangs would pass a short search.
    struct search search = {
        .judging = judging,
        .queue = {.context = &search,
                  .next = next_board,
                  .take = take_result,
                  .last_build =
                      runner->program->commands[SANITIZED_BUILD] ? SANITIZED_BUILD : PLAIN_BUILD,
                  .last_start = judging->started + judging->seconds,
                  .cut_off = INFINITY,
                  .may_share_process = true,
                  .take_history = take_history,
                  .sanitizer_head_start = stretched(judging, SANITIZER_HEAD_START)}};
    bool ok = board_order_open(&search.order, runner->puzzle, runner->problem, judging->save_folder,
                               judging->seed, runner->error);
    search.order.are_cheap = runner->program->has_caller;
    ok = ok && run_queue(runner, &search.queue);

    struct counterexample *failure = &judging->failure;
    if (ok && failure->trial.board)
        shrink_counterexample(judging, failure);
    if (ok && judging->report.trial.board)
        shrink_counterexample(judging, &judging->report);
    // Last, since any run may clear a candidate.
    if (ok && failure->trial.board && failure->state <= SIMPLEST && !failure->earlier &&
        failure->trial.reading.grade == WRONG_ANSWER)
        diagnose(&judging->diagnosis, runner, search.order.corpus,
                 now() + stretched(judging, NAMING_SECONDS));
    board_order_close(&search.order);
    if (ok && !failure->trial.board && judging->boards > 0 && judging->sanitized_boards == 0 &&
        runner->program->commands[SANITIZED_BUILD])
        broken(runner->error,
               "it was right on %s, but its sanitized build finished none. To judge it without "
               "that build, use --no-sanitizers.",
               counted(judging->boards, "board").text);
    return !*runner->error &&
           (judging->boards > 0 || broken(runner->error, "stopped before any board was tried"));
}

void judging_free(struct judging *judging) {
    struct counterexample *examples[] = {&judging->failure, &judging->report};
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        free(examples[i]->trial.board);
        free(examples[i]->rerun.board);
        g_clear_pointer(&examples[i]->earlier, g_ptr_array_unref);
    }
    free(judging->slowest_board);
    if (judging->diagnosis.candidates)
        diagnosis_free(&judging->diagnosis);
}

// Earlier boards that it needs go in the same file, as they would in the site's test box.
char *save_hack(const struct judging *judging, const struct counterexample *example, bool *is_new) {
    const struct runner *runner = &judging->runner;
    g_autoptr(GString) boards = g_string_new("");
    g_autoptr(GString) answers = g_string_new("");
    for (guint i = 0, count = example->earlier ? example->earlier->len : 0; i <= count; i++) {
        const ts_board *board = i < count ? example->earlier->pdata[i] : example->trial.board;
        g_autofree char *text = text_of_board(board);
        g_autofree char *output = right_output(runner->problem, board);
        g_string_append(boards, text);
        g_string_append(answers, output);
    }
    if (!make_folders(judging->save_folder, runner->error))
        return NULL;
    for (int number = 0;; number++) {
        g_autofree char *stem = g_strdup_printf("%s/hack-%03d", judging->save_folder, number);
        g_autofree char *path = g_strconcat(stem, ".in", NULL);
        g_autofree char *answer = g_strconcat(stem, ".out", NULL);
        *is_new = !path_exists(path) && !path_exists(answer);
        if (*is_new && !save_test(stem, boards->str, answers->str, WRITE_NEW, runner->error))
            return NULL;
        if (file_holds(path, boards->str) && file_holds(answer, answers->str))
            return g_steal_pointer(&path);
    }
}
