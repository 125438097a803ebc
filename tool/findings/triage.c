#include "tool/findings/triage.h"

#include "tool/base/text.h"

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

struct request triage_request(const struct triage *triage, enum variant variant,
                              enum check_mode mode, const ts_board *const *boards, size_t count) {
    double usual = HANG_SECONDS * (variant == PLAIN ? 1 : SANITIZER_SLOWDOWN);
    return (struct request){.selection = triage->selection,
                            .puzzle = triage->puzzle,
                            .variant = variant,
                            .mode = mode,
                            .ends_at = FIRST_FAILURE,
                            .count = count,
                            .boards = boards,
                            .reports_with_lines = 1,
                            .hang_seconds = triage->expects_hang ? usual : 0,
                            .patience = PATIENCE_AFTER_STOP};
}

// The run's last failure, or NULL. One at the process's end counts only if there is no other. If
// `calls` is not NULL, it gets those that led to the failure.
struct failure *triage_run(struct triage *triage, struct request request, struct history **calls) {
    if (triage->is_cut_short)
        return NULL;
    request.logs_calls = calls;
    g_autoptr(DriverRun) run = drive(&request, triage->error);
    triage->is_cut_short = run->is_cut_short;
    guint count = run->failures->len;
    count -= count > 1 && ((struct failure *)run->failures->pdata[count - 1])->is_on_no_board;
    struct failure *failure = count ? g_ptr_array_steal_index(run->failures, count - 1) : NULL;
    if (failure && calls)
        *calls = driver_history(run, failure);
    return failure;
}

struct evidence *try_alone(struct triage *triage, enum variant variant, const ts_board *board) {
    return evidence_of(
        triage_run(triage, triage_request(triage, variant, AS_REPLAY, &board, 1), NULL));
}

// A campaign that keeps going has earlier failures in its history, so the last is the one to take.
struct evidence *try_calls(struct triage *triage, enum variant variant,
                           const struct history *calls) {
    struct request request = triage_request(triage, variant, AS_CALLS, NULL, 0);
    request_history(&request, calls);
    request.ends_at = FIRST_DEATH;
    struct evidence *evidence =
        request.count ? evidence_of(triage_run(triage, request, NULL)) : NULL;
    if (!evidence)
        return NULL;
    // What comes after the failure can go, but for the rest of its batch.
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    const struct call *last = call_at(calls, (guint)evidence->failure->index);
    for (const struct call *call = call_at(calls, 0);
         call < call_at(calls, 0) + calls->calls->len &&
         (call <= last || (last->batch && call->batch == last->batch));
         call++)
        g_ptr_array_add(needed, (void *)call);
    evidence->history = history_of_calls(calls, needed);
    return evidence;
}

// Learns which calls the request makes, and holds that they fail when they are made again.
static struct evidence *try_request(struct triage *triage, struct request request) {
    if (request.calls)
        return try_calls(triage, request.variant, request.calls);
    g_autoptr(History) calls = NULL;
    request.ends_at = FIRST_DEATH;
    request.explain_from = SIZE_MAX;
    g_autoptr(Failure) failure = request.count ? triage_run(triage, request, &calls) : NULL;
    return failure ? try_calls(triage, request.variant, calls) : NULL;
}

static struct evidence *try_history(struct triage *triage, const struct history *history) {
    struct evidence *evidence = NULL;
    const enum variant variants[] = {triage->variant, PLAIN};
    for (int attempt = 0; history && !evidence && attempt < HISTORY_ATTEMPTS; attempt++)
        for (int i = triage->variant == PLAIN; !evidence && i < 2; i++) {
            struct request request = triage_request(triage, variants[i], AS_CALLS, NULL, 0);
            if (request_stored_history(&request, history, attempt))
                evidence = try_request(triage, request);
        }
    return evidence;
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

// A sanitizer says most about a crash, and the plain build is the sooner to show a hang.
static struct evidence *try_in_both_builds(struct triage *triage, const ts_board *board) {
    struct evidence *evidence =
        try_directly(triage, triage->expects_hang ? PLAIN : triage->variant, board);
    return evidence || triage->variant == PLAIN
               ? evidence
               : try_directly(triage, triage->expects_hang ? triage->variant : PLAIN, board);
}

struct evidence *reproduce(struct triage *triage, const ts_board *board,
                           const struct history *history) {
    struct evidence *evidence = try_in_both_builds(triage, board);
    return evidence ? evidence : try_history(triage, history);
}

static struct evidence *unrepeatable(const struct failure *seen) {
    g_autofree char *words = g_strconcat(seen->solver, " " UNREPEATABLE, NULL);
    g_autofree char *text = shown_board(seen->board);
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
    const ts_board *const *board = (const ts_board *const *)&seen->board;
    struct evidence *evidence = try_in_both_builds(triage, seen->board);
    // Before a long history come two short ones: a counter that wraps soon, and the batches that a
    // campaign puts this board in, which are not those of `replay`.
    if (!evidence && !(history && history->mode == AS_CALLS))
        evidence = try_request(triage, triage_request(triage, PLAIN, AS_WRAP_CHECK, board, 1));
    if (!evidence && history && history->mode == AS_CAMPAIGN)
        evidence =
            try_request(triage, triage_request(triage, triage->variant, AS_CAMPAIGN, board, 1));
    evidence = evidence ? evidence : try_history(triage, history);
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
    g_autoptr(History) history =
        request->logs_calls ? driver_history(run, seen) : history_new(request->mode);
    history->calls_made = request->logs_calls ? 0 : job_heartbeat(run->job)->calls;
    for (size_t i = 0; !request->logs_calls && i < end && (request->size || request->boards); i++)
        g_ptr_array_add(history->boards, driver_board(run, i));
    return examine(triage, seen, history);
}
