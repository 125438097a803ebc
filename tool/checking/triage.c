#include "tool/checking/triage.h"

#include "fuzz/boards/shrink.h"
#include "tool/base/text.h"

// Seconds.
static const double QUICK_HANG =
    0.03; // while shrinking; the result must then hang for the usual time
static const double PATIENCE_AFTER_STOP = 2.5;
enum { MOST_CALLS = 999999999 }; // that a history's title holds

void evidence_free(struct evidence *evidence) {
    if (!evidence)
        return;
    free(evidence->original);
    history_free(evidence->history);
    failure_free(evidence->failure);
    g_free(evidence);
}

// Takes the failure, which may be NULL.
static struct evidence *evidence_of(struct failure *failure) {
    if (!failure)
        return NULL;
    struct evidence evidence = {.failure = failure, .original = board_duplicate(failure->board)};
    return g_memdup2(&evidence, sizeof evidence);
}

static struct request request_for(const struct triage *triage, enum variant variant,
                                  enum routine routine, const ts_board *const *boards,
                                  size_t count) {
    double usual = HANG_SECONDS * (variant == PLAIN ? 1 : SANITIZER_SLOWDOWN);
    return (struct request){.selection = triage->selection,
                            .puzzle = triage->puzzle,
                            .variant = variant,
                            .routine = routine,
                            .ends_at = FIRST_FAILURE,
                            .count = count,
                            .boards = boards,
                            .reports_with_lines = 1,
                            .hang_seconds = triage->expects_hang ? usual : 0,
                            .patience = PATIENCE_AFTER_STOP};
}

// The run's last failure, or NULL. One at the process's end counts only if there is no other.
// `reached` may be NULL.
static struct failure *run(struct triage *triage, const struct request *request, size_t *reached) {
    if (triage->is_cut_short)
        return NULL;
    g_autoptr(DriverRun) run = drive(request, triage->error);
    triage->is_cut_short = run->is_cut_short;
    if (reached)
        *reached = run->reached;
    guint count = run->failures->len;
    count -= count > 1 && ((struct failure *)run->failures->pdata[count - 1])->is_on_no_board;
    return count ? g_ptr_array_steal_index(run->failures, count - 1) : NULL;
}

static struct evidence *try_alone(struct triage *triage, enum variant variant,
                                  const ts_board *board) {
    struct request request = request_for(triage, variant, AS_REPLAY, &board, 1);
    return evidence_of(run(triage, &request, NULL));
}

// The evidence keeps the history up to where the run stopped.
static struct evidence *try_history(struct triage *triage, enum variant variant,
                                    const struct history *history, enum last_failure ends_at) {
    const GPtrArray *boards = history->boards;
    struct request request = request_for(triage, variant, history->routine, NULL, 0);
    request_history(&request, history);
    request.ends_at = ends_at;
    request.explain_from = ends_at == FIRST_FAILURE ? 0 : boards->len - 1;
    size_t reached = 0;
    g_autoptr(Evidence) evidence = evidence_of(run(triage, &request, &reached));
    if (!evidence || !evidence->failure->account)
        return NULL;
    evidence->history = g_new(struct history, 1);
    *evidence->history = *history;
    evidence->history->boards = copy_boards(boards, (guint)reached);
    return g_steal_pointer(&evidence);
}

// The board alone, but checked as those of this history were.
static struct evidence *try_like(struct triage *triage, enum variant variant, const ts_board *board,
                                 struct history like) {
    g_autoptr(GPtrArray) boards = like.boards = boards_new();
    g_ptr_array_add(boards, board_duplicate(board));
    return try_history(triage, variant, &like, FIRST_FAILURE);
}

// Where a relative is what the solver gets wrong, that is the board to show.
static struct evidence *try_directly(struct triage *triage, enum variant variant,
                                     const ts_board *board) {
    g_autoptr(Evidence) evidence = try_alone(triage, variant, board);
    g_autoptr(Evidence) direct = evidence && evidence->failure->relative
                                     ? try_alone(triage, variant, evidence->failure->relative)
                                     : NULL;
    return direct && !direct->failure->is_on_relative ? g_steal_pointer(&direct)
                                                      : g_steal_pointer(&evidence);
}

// A campaign that keeps going has earlier failures in its history, and its last board's comes
// first.
static struct evidence *try_after(struct triage *triage, enum variant variant,
                                  const struct history *history) {
    guint count = history ? history->boards->len : 0;
    struct evidence *evidence =
        count > 1 ? try_history(triage, variant, history, FIRST_DEATH) : NULL;
    return evidence || count == 0 ? evidence : try_history(triage, variant, history, FIRST_FAILURE);
}

// A wait goes before the history, since it shows the same on one board.
static struct evidence *try_all(struct triage *triage, const ts_board *board,
                                const struct history *history, bool waits) {
    bool has_two = triage->variant != PLAIN;
    // A sanitizer says most about a crash, and the plain build is the sooner to show a hang.
    struct evidence *evidence =
        try_directly(triage, triage->expects_hang ? PLAIN : triage->variant, board);
    if (!evidence && has_two)
        evidence = try_directly(triage, triage->expects_hang ? triage->variant : PLAIN, board);
    if (!evidence && waits)
        evidence = try_like(triage, PLAIN, board, (struct history){.routine = AS_WAIT});
    // A campaign puts a board into other batches than `replay` does.
    if (!evidence && history && history->routine == AS_CAMPAIGN)
        evidence = try_like(triage, triage->variant, board, *history);
    if (!evidence)
        evidence = try_after(triage, triage->variant, history);
    return evidence || !has_two ? evidence : try_after(triage, PLAIN, history);
}

struct evidence *reproduce(struct triage *triage, const ts_board *board,
                           const struct history *history) {
    return try_all(triage, board, history, false);
}

static struct evidence *unrepeatable(const struct failure *seen) {
    g_autofree char *words = g_strconcat(seen->solver, " " UNREPEATABLE, NULL);
    g_autofree char *text = text_of_board(seen->board);
    struct failure failure = {
        .board = board_duplicate(seen->board),
        .kind = UNREPEATABLE,
        .solver = g_strdup(seen->solver),
        .signature = plain_name(words),
        .log = g_strdup(seen->log),
        .account = g_strconcat(
            seen->account ? seen->account : text,
            "It failed on this board once, but passes on it alone and after the same boards.\nLook "
            "for a read of uninitialised memory (--sanitizer memory), or for chance or\ntime in "
            "it.\n",
            NULL)};
    return evidence_of(g_memdup2(&failure, sizeof failure));
}

struct evidence *examine(struct triage *triage, const struct failure *seen,
                         const struct history *history) {
    triage->expects_hang = seen->has_quick_start;
    struct evidence *evidence = try_all(triage, seen->board, history, true);
    return evidence || triage->is_cut_short ? evidence : unrepeatable(seen);
}

struct evidence *examine_run(struct triage *triage, const struct driver_run *run,
                             const struct failure *seen, GError **error) {
    const struct request *request = &run->request;
    *triage = (struct triage){.selection = request->selection,
                              .puzzle = request->puzzle,
                              .variant = request->variant,
                              .error = error};
    // A board shares its batch with some that follow it.
    size_t end = MIN((seen->index / BULK_BOARDS + 1) * BULK_BOARDS, request->count);
    g_autoptr(History) history = history_new(request->routine);
    if (request->routine == AS_WAIT && request->spare_seconds > 0)
        history->calls = (int)MIN(job_heartbeat(run->job)->calls, MOST_CALLS);
    for (size_t i = 0; i < end && (request->size || rules_of(job_board(run->job, i))); i++)
        g_ptr_array_add(history->boards, driver_board(run, i));
    return examine(triage, seen, history);
}

struct shrinking {
    struct triage *triage;
    struct request request; // for any boards
    struct failure *model;  // as such a run gives it, with no names of lines
    double deadline;
    double brief; // seconds for a step that may find nothing, a tenth of the whole
};

static struct failure *run_quickly(struct shrinking *shrinking, const ts_board *const *boards,
                                   size_t count, size_t *reached) {
    shrinking->request.boards = boards;
    shrinking->request.count = count;
    return run(shrinking->triage, &shrinking->request, reached);
}

static bool is_alike(const struct failure *one, const struct failure *other) {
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
        g_autoptr(Failure) failure =
            run_quickly(shrinking, candidates + first, (size_t)(count - first), NULL);
        if (!failure)
            break;
        first += (int)failure->index;
        if (is_alike(failure, shrinking->model))
            return first;
        first++;
    }
    return shrinking->triage->is_cut_short ? SHRINK_GIVE_UP : SHRINK_NONE_FAILS;
}

// Takes over what the other has found, if that fails in the same way, and frees it.
static bool adopt(struct evidence *evidence, struct evidence *other) {
    bool holds = other && strcmp(other->failure->signature, evidence->failure->signature) == 0;
    if (holds) {
        struct evidence before = *evidence;
        *evidence = *other;
        evidence->original = before.original;
        before.original = other->original;
        *other = before;
    }
    evidence_free(other);
    return holds;
}

static bool shrink_board(struct shrinking *shrinking, struct evidence *evidence, int width) {
    struct shrinker shrinker = {first_alike, shrinking, width};
    struct triage *triage = shrinking->triage;
    LOCAL_BOARD(board, triage->puzzle->rules);
    board_copy(board, evidence->failure->board);
    double deadline = shrinking->deadline;
    shrinking->deadline = MIN(deadline, now() + shrinking->brief / 2);
    if (!evidence->history)
        try_small_boards(&shrinker, board);
    shrinking->deadline = deadline;
    bool is_simplest = shrink(&shrinker, board);
    shrinking->deadline = MIN(deadline, now() + shrinking->brief);
    if (is_simplest && !evidence->history && !is_of_kind(evidence->failure, HANG))
        shorten_play(&shrinker, board);
    shrinking->deadline = deadline;
    enum variant variant = evidence->failure->variant;
    bool holds =
        adopt(evidence, evidence->history ? try_like(triage, variant, board, *evidence->history)
                                          : try_alone(triage, variant, board));
    evidence->is_shrunk = holds && is_simplest;
    return holds;
}

static int boards_needed(void *context, const GPtrArray *fewer) {
    struct shrinking *shrinking = context;
    if (must_give_up(shrinking))
        return SHRINK_GIVE_UP;
    size_t reached = 0;
    g_autoptr(Failure) failure =
        fewer->len ? run_quickly(shrinking, boards_in(fewer), fewer->len, &reached) : NULL;
    return is_alike(failure, shrinking->model) ? (int)reached : SHRINK_NONE_FAILS;
}

static void shrink_history(struct shrinking *shrinking, struct evidence *evidence) {
    const struct history *history = evidence->history;
    g_autoptr(GPtrArray) kept = first_boards(history->boards, history->boards->len);
    shrinking->deadline = MIN(shrinking->deadline, now() + shrinking->brief);
    leave_out_stretches(kept, boards_needed, shrinking);
    if (kept->len < history->boards->len)
        adopt(evidence, try_history(shrinking->triage, evidence->failure->variant,
                                    &(struct history){.routine = history->routine, .boards = kept},
                                    FIRST_FAILURE));
}

// Shrinks in the cheapest way that fails alike: the plain driver starts sooner than a sanitized
// one, and one question takes less time than all.
static void choose_model(struct shrinking *shrinking, const struct evidence *evidence,
                         bool asks_all) {
    const struct history *history = evidence->history;
    const struct failure *failure = evidence->failure;
    const ts_board *const *boards =
        history ? boards_in(history->boards) : (const ts_board *const *)&failure->board;
    g_clear_pointer(&shrinking->model, failure_free);
    enum routine whole = history ? history->routine : AS_REPLAY;
    const struct {
        enum variant variant;
        enum routine routine;
    } ways[] = {{PLAIN, AS_ANSWER}, {PLAIN, whole}, {failure->variant, whole}};
    for (size_t i = history || asks_all ? 1 : 0;
         i < G_N_ELEMENTS(ways) && !is_alike(shrinking->model, failure); i++) {
        struct request *request = &shrinking->request;
        *request = request_for(shrinking->triage, ways[i].variant, ways[i].routine, NULL, 0);
        request->explain_from = SIZE_MAX;
        request->reports_with_lines = 0;
        request->hang_seconds = is_of_kind(failure, HANG) ? QUICK_HANG : 0;
        request->only_period = history && history->calls ? history->calls : failure->period;
        failure_free(shrinking->model);
        shrinking->model = run_quickly(shrinking, boards, history ? history->boards->len : 1, NULL);
    }
}

void shrink_evidence(struct triage *triage, struct evidence *evidence, double seconds) {
    // A step with a longer history would take more time than all of them are given.
    enum { LONGEST_HISTORY = 50000 };
    if (is_of_kind(evidence->failure, UNREPEATABLE) ||
        (evidence->history && evidence->history->boards->len > LONGEST_HISTORY))
        return;
    struct shrinking shrinking = {
        .triage = triage, .deadline = now() + seconds, .brief = seconds / 10};
    choose_model(&shrinking, evidence, false);
    if (shrinking.model && evidence->history && evidence->history->routine != AS_WAIT) {
        shrink_history(&shrinking, evidence);
    } else if (shrinking.model && !shrink_board(&shrinking, evidence, SHRINK_WIDTH_MAX)) {
        // The short cuts misled: a candidate failed only because of those before it, or fails
        // otherwise on a question that was left out. So each gets a process, and the whole check.
        choose_model(&shrinking, evidence, true);
        if (shrinking.model)
            shrink_board(&shrinking, evidence, 1);
    }
    failure_free(shrinking.model);
}
