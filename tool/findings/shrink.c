// Makes a finding small: its board, or the calls of its history and their boards.
#include "fuzz/boards/shrink.h"
#include "tool/findings/triage.h"

// Seconds, while shrinking. The result must then hang for the usual time.
constexpr double QUICK_HANG = 0.03;

struct shrinking {
    struct triage *triage;
    struct request request; // for any boards or calls
    struct finding *model;  // as such a run gives it, with no names of lines
    double deadline;
    double brief; // seconds for a step that may find nothing, a tenth of the whole

    struct history *history; // as far as it has been shrunk, or NULL
    guint place;             // of its board that is being shrunk
};

static struct finding *run_boards(struct shrinking *shrinking, const ts_board *const *boards,
                                  size_t count) {
    shrinking->request.boards = boards;
    shrinking->request.count = count;
    return triage_run(shrinking->triage, shrinking->request, NULL);
}

static struct finding *run_calls(struct shrinking *shrinking, const struct history *history) {
    request_history(&shrinking->request, history);
    return triage_run(shrinking->triage, shrinking->request, NULL);
}

static bool is_alike(const struct finding *one, const struct finding *other) {
    return one && other && strcmp(one->signature, other->signature) == 0 &&
           one->is_on_relative == other->is_on_relative;
}

static bool must_give_up(const struct shrinking *shrinking) {
    return shrinking->triage->is_cut_short || now() > shrinking->deadline ||
           seconds_since_stop() > PATIENCE_AFTER_STOP - 1.5;
}

static int first_alike(void *context, const ts_board *const *candidates, int count) {
    struct shrinking *shrinking = context;
    for (int first = 0; first < count;) {
        if (must_give_up(shrinking))
            return SHRINK_GIVE_UP;
        g_autoptr(Finding) finding =
            run_boards(shrinking, candidates + first, (size_t)(count - first));
        if (!finding)
            break;
        first += (int)finding->index;
        if (is_alike(finding, shrinking->model))
            return first;
        first++;
    }
    return shrinking->triage->is_cut_short ? SHRINK_GIVE_UP : SHRINK_NONE_FAILS;
}

// Takes over what the other has found, if that fails in the same way, and frees it.
static bool adopt(struct finding *finding, struct finding *other) {
    bool holds = other && strcmp(other->signature, finding->signature) == 0;
    if (holds) {
        struct finding before = *finding;
        *finding = *other;
        *other = before;
    }
    finding_free(other);
    return holds;
}

static bool shrink_board(struct shrinking *shrinking, struct finding *finding, int width) {
    struct shrinker shrinker = {first_alike, shrinking, width};
    LOCAL_BOARD(board, shrinking->triage->selection->puzzle->rules);
    board_copy(board, finding->board);
    // The small boards are few, so they are all tried however busy the machine is.
    double left = shrinking->deadline - now();
    shrinking->deadline = INFINITY;
    try_small_boards(&shrinker, board);
    double deadline = shrinking->deadline = now() + left;
    bool is_simplest = shrink(&shrinker, board);
    shrinking->deadline = MIN(deadline, now() + shrinking->brief);
    if (is_simplest && !is_of_kind(finding, HANG))
        shorten_play(&shrinker, board);
    shrinking->deadline = deadline;
    bool holds =
        adopt(finding, try_alone(shrinking->triage, (enum variant)finding->variant, board));
    finding->is_shrunk = holds && is_simplest;
    return holds;
}

// The calls after the failure are not needed either, but for the rest of a batch.
static int calls_needed(void *context, const GPtrArray *fewer) {
    struct shrinking *shrinking = context;
    if (must_give_up(shrinking))
        return SHRINK_GIVE_UP;
    g_autoptr(History) history = history_of_calls(shrinking->history, fewer);
    g_autoptr(Finding) finding = fewer->len ? run_calls(shrinking, history) : NULL;
    if (!is_alike(finding, shrinking->model))
        return SHRINK_NONE_FAILS;
    return call_at(history, (guint)finding->index)->batch ? (int)fewer->len
                                                          : (int)finding->index + 1;
}

// The candidate takes one board's place in every call.
static int fails_in_place(void *context, const ts_board *const *candidates, int) {
    struct shrinking *shrinking = context;
    if (must_give_up(shrinking))
        return SHRINK_GIVE_UP;
    void **place = &shrinking->history->boards->pdata[shrinking->place];
    void *held = *place;
    *place = (void *)candidates[0];
    g_autoptr(Finding) finding = run_calls(shrinking, shrinking->history);
    *place = held;
    return is_alike(finding, shrinking->model) ? 0 : SHRINK_NONE_FAILS;
}

static void shrink_history(struct shrinking *shrinking, struct finding *finding) {
    enum { MOST_BOARDS = 8 }; // of more, no one would read each
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    for (guint i = 0; i < finding->history->calls->len; i++)
        g_ptr_array_add(calls, call_at(finding->history, i));
    shrinking->history = finding->history;
    shrinking->deadline = MIN(shrinking->deadline, now() + 3 * shrinking->brief);
    leave_out_stretches(calls, calls_needed, shrinking);

    g_autoptr(History) history = shrinking->history = history_of_calls(finding->history, calls);
    bool is_simplest = history->boards->len <= MOST_BOARDS;
    for (guint place = history->boards->len; is_simplest && place-- > 0;) {
        // The board that fails is the one to read, so it goes first.
        shrinking->place =
            (call_at(history, history->calls->len - 1)->board + 1 + place) % history->boards->len;
        LOCAL_BOARD(board, shrinking->triage->selection->puzzle->rules);
        board_copy(board, history->boards->pdata[shrinking->place]);
        is_simplest = shrink(&(struct shrinker){fails_in_place, shrinking, 1}, board);
        replace_board(history->boards, shrinking->place, board);
    }
    finding->is_shrunk =
        adopt(finding, try_calls(shrinking->triage, (enum variant)finding->variant, history)) &&
        is_simplest;
}

// Shrinks in the cheapest way that fails alike: the plain driver starts sooner than a sanitized
// one, and one question takes less time than all.
static void choose_model(struct shrinking *shrinking, const struct finding *finding,
                         bool asks_all) {
    g_clear_pointer(&shrinking->model, finding_free);
    const struct {
        enum variant variant;
        enum check_mode mode;
    } ways[] = {
        {PLAIN, AS_ANSWER}, {PLAIN, AS_REPLAY}, {(enum variant)finding->variant, AS_REPLAY}};
    for (size_t i = finding->history || asks_all ? 1 : 0;
         i < G_N_ELEMENTS(ways) && !is_alike(shrinking->model, finding); i++) {
        struct request *request = &shrinking->request;
        *request = triage_request(shrinking->triage, ways[i].variant, ways[i].mode, NULL, 0);
        request->explains = false;
        request->reports_with_lines = 0;
        request->hang_seconds = is_of_kind(finding, HANG) ? QUICK_HANG : 0;
        finding_free(shrinking->model);
        shrinking->model = finding->history
                               ? run_calls(shrinking, finding->history)
                               : run_boards(shrinking, (const ts_board *const *)&finding->board, 1);
    }
}

void shrink_finding(struct triage *triage, struct finding *finding, double seconds) {
    if (is_of_kind(finding, UNREPEATABLE))
        return;
    progress_show("Shrinking a board on which %s fails", finding->solver);
    struct shrinking shrinking = {
        .triage = triage, .deadline = now() + seconds, .brief = seconds / 10};
    choose_model(&shrinking, finding, false);
    if (shrinking.model && finding->history) {
        shrink_history(&shrinking, finding);
    } else if (shrinking.model && !shrink_board(&shrinking, finding, SHRINK_WIDTH_MAX)) {
        // The short cuts misled: a candidate failed only because of those before it, or fails
        // otherwise on a question that was left out. So each gets a process, and the whole check.
        choose_model(&shrinking, finding, true);
        if (shrinking.model)
            shrink_board(&shrinking, finding, 1);
    }
    finding_free(shrinking.model);
    progress_clear();
}
