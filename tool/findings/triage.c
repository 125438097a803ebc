#include "tool/findings/triage.h"

struct request triage_request(const struct triage *triage, enum variant variant,
                              enum check_mode mode, const ts_board *const *boards, size_t count) {
    double usual = HANG_SECONDS * (variant == PLAIN ? 1 : SANITIZER_SLOWDOWN);
    return (struct request){triage->selection,
                            variant,
                            mode,
                            FIRST_FAILURE,
                            count,
                            boards,
                            .explains = true,
                            .reports_with_lines = 1,
                            .hang_seconds = triage->expects_hang ? usual : 0,
                            .patience = PATIENCE_AFTER_STOP};
}

// The run's last failure, or NULL. One at the process's end counts only if there is no other. If
// `calls` is not NULL, it gets those that led to the failure.
struct finding *triage_run(struct triage *triage, struct request request, struct history **calls) {
    if (triage->is_cut_short)
        return NULL;
    request.logs_calls = calls;
    g_autoptr(DriverRun) run = drive(&request);
    triage->is_cut_short = run->is_cut_short;
    triage->error = run->error;
    guint count = run->findings->len;
    count -= count > 1 && ((struct finding *)run->findings->pdata[count - 1])->is_on_no_board;
    struct finding *finding = count ? g_ptr_array_steal_index(run->findings, count - 1) : NULL;
    if (finding && calls)
        *calls = driver_history(run, finding);
    return finding;
}

struct finding *try_alone(struct triage *triage, enum variant variant, const ts_board *board) {
    return triage_run(triage, triage_request(triage, variant, AS_REPLAY, &board, 1), NULL);
}

// A campaign that keeps going has earlier failures in its history, so the last is the one to take.
struct finding *try_calls(struct triage *triage, enum variant variant,
                          const struct history *calls) {
    struct request request = triage_request(triage, variant, AS_CALLS, NULL, 0);
    request_history(&request, calls);
    request.ends_at = FIRST_DEATH;
    struct finding *finding = request.count ? triage_run(triage, request, NULL) : NULL;
    if (!finding)
        return NULL;
    // What comes after the failure can go, but for the rest of its batch.
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    const struct call *last = call_at(calls, (guint)finding->index);
    for (const struct call *call = call_at(calls, 0);
         call < call_at(calls, 0) + calls->calls->len &&
         (call <= last || (last->batch && call->batch == last->batch));
         call++)
        g_ptr_array_add(needed, (void *)call);
    finding->history = history_of_calls(calls, needed);
    return finding;
}

// This is where boards become calls. It learns which calls the request makes, and holds that they
// fail when they are made again.
static struct finding *try_request(struct triage *triage, struct request request) {
    if (request.calls)
        return try_calls(triage, request.variant, request.calls);
    g_autoptr(History) calls = NULL;
    request.ends_at = FIRST_DEATH;
    request.explains = false;
    g_autoptr(Finding) finding = request.count ? triage_run(triage, request, &calls) : NULL;
    return finding ? try_calls(triage, request.variant, calls) : NULL;
}

static struct finding *try_lead_up(struct triage *triage, const struct lead_up *lead_up) {
    struct finding *finding = NULL;
    const enum variant variants[] = {triage->variant, PLAIN};
    for (int attempt = 0; lead_up && !finding && attempt < LEAD_UP_ATTEMPTS; attempt++)
        for (int i = triage->variant == PLAIN; !finding && i < 2; i++) {
            struct request request = triage_request(triage, variants[i], AS_CALLS, NULL, 0);
            if (request_lead_up(&request, lead_up, attempt))
                finding = try_request(triage, request);
        }
    return finding;
}

// Where a relative is what the solver gets wrong, that is the board to show.
static struct finding *try_directly(struct triage *triage, enum variant variant,
                                    const ts_board *board) {
    g_autoptr(Finding) finding = try_alone(triage, variant, board);
    g_autoptr(Finding) direct =
        finding && finding->relative ? try_alone(triage, variant, finding->relative) : NULL;
    return direct && !direct->is_on_relative ? g_steal_pointer(&direct) : g_steal_pointer(&finding);
}

// A sanitizer says most about a crash, and the plain build is the sooner to show a hang.
static struct finding *try_in_both_builds(struct triage *triage, const ts_board *board) {
    struct finding *finding =
        try_directly(triage, triage->expects_hang ? PLAIN : triage->variant, board);
    return finding || triage->variant == PLAIN
               ? finding
               : try_directly(triage, triage->expects_hang ? triage->variant : PLAIN, board);
}

struct finding *reproduce(struct triage *triage, const ts_board *board,
                          const struct lead_up *lead_up) {
    struct finding *finding = try_in_both_builds(triage, board);
    return finding ? finding : try_lead_up(triage, lead_up);
}

static struct finding *unrepeatable(const struct finding *seen) {
    struct finding *finding = NEW(struct finding, .board = board_duplicate(seen->board),
                                  .kind = UNREPEATABLE, .log = g_strdup(seen->log));
    g_strlcpy(finding->solver, seen->solver, SOLVER_NAME_SIZE);
    g_strlcpy(finding->signature, plain_name(joined(seen->solver, " " UNREPEATABLE)),
              SIGNATURE_SIZE);
    finding->description = g_strjoin(
        "", seen->description ? seen->description : shown_board(seen->board),
        "It failed on this board once, but passes on it alone and after the same boards.\nLook "
        "for a read of uninitialised memory (--sanitizer memory), or for chance or\ntime in "
        "it.\n",
        NULL);
    return finding;
}

struct finding *examine(struct triage *triage, const struct finding *seen,
                        const struct lead_up *lead_up) {
    triage->expects_hang = seen->has_quick_start;
    const ts_board *const *board = (const ts_board *const *)&seen->board;
    struct finding *finding = try_in_both_builds(triage, seen->board);
    // Before a long history come two short ones: a counter that wraps soon, and the batches that a
    // campaign puts this board in, which are not those of `replay`.
    if (!finding && !(lead_up && lead_up->calls))
        finding = try_request(triage, triage_request(triage, PLAIN, AS_WRAP_CHECK, board, 1));
    if (!finding && lead_up && lead_up->mode == AS_CAMPAIGN)
        finding =
            try_request(triage, triage_request(triage, triage->variant, AS_CAMPAIGN, board, 1));
    finding = finding ? finding : try_lead_up(triage, lead_up);
    return finding || triage->is_cut_short ? finding : unrepeatable(seen);
}

struct finding *examine_run(struct triage *triage, const struct driver_run *run,
                            const struct finding *seen) {
    *triage = (struct triage){.selection = run->request.selection, .variant = run->request.variant};
    g_autoptr(LeadUp) lead_up = lead_up_in_run(run, seen);
    return examine(triage, seen, lead_up);
}
