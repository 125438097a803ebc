#include "tool/runner/whole_check.h"
#include "fuzz/boards/answer.h"

// A stamp shows best on a long play, and any solver takes a legal board. A user's boards may be
// slow to search, so not all of them need be looked at.
static const ts_board *const *longest_legal_board(const struct request *request) {
    enum { MOST_WORK = 10000 }; // it is asked about hundreds of times
    enum { WORK_OF_LOOKING = 50000000 };
    const ts_board *const *boards = request->boards;
    int64_t work = 0;
    size_t longest = 0;
    int most = INT_MIN;
    for (size_t i = 0; i < request->count && (most == INT_MIN || work < WORK_OF_LOOKING); i++) {
        int answer = quick_answer(boards[i]);
        work += work_of(boards[i]);
        if (answer > most && answer <= LONG_ENOUGH && work_of(boards[i]) <= MOST_WORK &&
            rules_of(boards[i])->is_legal(boards[i])) {
            longest = i;
            most = answer;
        }
    }
    return &boards[longest];
}

struct driver_run *start_wrap_check(const struct request *request) {
    if (!any_may_keep_counters(request->selection))
        return NULL;
    struct request wrap = *request;
    wrap.mode = AS_WRAP_CHECK;
    wrap.boards = longest_legal_board(request);
    wrap.count = 1;
    wrap.logs_calls = true;
    return driver_start(&wrap);
}

void count_run(json_t *asked, const struct driver_run *run) {
    json_t *own = json_object();
    if (run)
        count_asked(own, run->request.selection, job_activity(run->job)->asked,
                    &job_activity(run->job)->reach);
    merge_asked(asked, own, true);
    json_decref(own);
}

const struct error *run_whole_check(const struct request *plain, const struct request *sanitized,
                                    bool checks_wrap, struct driver_run *runs[WHOLE_CHECK_RUNS],
                                    json_t *asked) {
    const struct error *error = NULL;
    struct driver_run *first = runs[PLAIN_RUN] = driver_start(plain);
    runs[SANITIZED_RUN] = runs[WRAP_RUN] = NULL;
    for (bool is_over = false; !is_over;) {
        is_over = driver_poll(first, 0.02);
        // A solver that fails on some board would only fail in that check as well.
        if (first->is_cut_short || first->findings->len > 0) {
            g_clear_pointer(&runs[WRAP_RUN], driver_free);
        } else if (checks_wrap && !runs[WRAP_RUN] && (is_over || first->job->current > 0)) {
            runs[WRAP_RUN] = start_wrap_check(plain);
        }
        // A hang is not waited out twice. Under the sanitizers one in a first call would take most
        // of a minute, so that build starts when the plain one is past its first board.
        if (first->hangs > 0 && runs[SANITIZED_RUN])
            runs[SANITIZED_RUN]->request.seconds = DBL_MIN;
        else if (sanitized && !runs[SANITIZED_RUN] && first->hangs == 0 && !first->is_cut_short &&
                 (is_over || first->job->current > 0))
            runs[SANITIZED_RUN] = driver_start(sanitized);
        for (int i = SANITIZED_RUN; i < WHOLE_CHECK_RUNS; i++)
            is_over &= !runs[i] || driver_poll(runs[i], is_over ? 0.02 : 0);
        for (int i = 0; i < WHOLE_CHECK_RUNS; i++)
            error = first_error(error, runs[i] ? runs[i]->error : NULL);
    }
    for (int i = 0; i < WHOLE_CHECK_RUNS; i++)
        count_run(asked, runs[i]);
    return error;
}
