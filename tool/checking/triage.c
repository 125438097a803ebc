#include "tool/checking/triage.h"

#include "fuzz/shrink.h"
#include "tool/base/clock.h"
#include "tool/base/stop.h"
#include "tool/base/text.h"

// Seconds.
static const double QUICK_HANG =
    0.1; // while shrinking; the result must then hang for the usual time
static const double SHRINK_TIME = 20;
static const double SHORTEN_TIME = 2;
static const double PATIENCE_AFTER_STOP = 2.5;

void evidence_free(struct evidence *evidence) {
    if (!evidence)
        return;
    free(evidence->board);
    free(evidence->original);
    history_free(evidence->history);
    failure_free(evidence->failure);
    g_free(evidence);
}

static struct evidence *evidence_new(const ts_board *board, struct failure *failure) {
    struct evidence *evidence = g_new(struct evidence, 1);
    *evidence = (struct evidence){
        .board = board_duplicate(board), .original = board_duplicate(board), .failure = failure};
    return evidence;
}

struct evidence *unrepeatable_evidence(const ts_board *board, struct failure *failure) {
    g_autofree char *words = g_strconcat(failure->solver, " " UNREPEATABLE, NULL);
    g_autofree char *account =
        failure->account ? g_steal_pointer(&failure->account) : text_of_board(board);
    g_free(failure->signature);
    failure->signature = plain_name(words);
    failure->kind = UNREPEATABLE;
    failure->account = g_strconcat(
        account,
        "It failed on this board once, but passes on it alone and after the same boards.\nLook for "
        "a read of uninitialised memory (--sanitizer memory), or for chance or time in it.\n",
        NULL);
    return evidence_new(board, failure);
}

static struct request request_for(const struct triage *triage, enum variant variant,
                                  enum manner manner, const ts_board *const *boards, size_t count) {
    return (struct request){.subject = triage->subject,
                            .puzzle = triage->puzzle,
                            .variant = variant,
                            .manner = manner,
                            .going = TO_FIRST_FAILURE,
                            .count = count,
                            .boards = boards,
                            .with_emulated = manner == ASK_ALL,
                            .patience = PATIENCE_AFTER_STOP};
}

// The last failure of the run, or NULL. `reached` may be NULL.
static struct failure *run(struct triage *triage, const struct request *request, size_t *reached) {
    if (triage->is_cut_short)
        return NULL;
    g_autoptr(DriverRun) run = drive(request, triage->error);
    triage->is_cut_short = run->is_cut_short;
    if (reached)
        *reached = run->reached;
    return run->failures->len ? g_ptr_array_steal_index(run->failures, run->failures->len - 1)
                              : NULL;
}

static struct evidence *try_alone(struct triage *triage, enum variant variant,
                                  const ts_board *board) {
    struct request request = request_for(triage, variant, ASK_ALL, &board, 1);
    request.reports_with_lines = 1;
    struct failure *failure = run(triage, &request, NULL);
    return failure ? evidence_new(board, failure) : NULL;
}

// The evidence keeps the history up to where the run stopped.
static struct evidence *try_history(struct triage *triage, enum variant variant,
                                    const struct history *history, enum going going) {
    const GPtrArray *boards = history->boards;
    struct request request = request_for(triage, variant, history->manner,
                                         (const ts_board *const *)boards->pdata, boards->len);
    request.reports_with_lines = 1;
    request.going = going;
    request.explain_from = going == TO_FIRST_FAILURE ? 0 : boards->len - 1;
    size_t reached = 0;
    struct failure *failure = run(triage, &request, &reached);
    if (failure && !failure->account) {
        failure_free(failure);
        return NULL;
    }
    struct evidence *evidence =
        failure ? evidence_new(boards->pdata[failure->index], failure) : NULL;
    if (evidence)
        evidence->history = history_new(history->manner);
    for (size_t i = 0; evidence && i < reached; i++)
        g_ptr_array_add(evidence->history->boards, board_duplicate(boards->pdata[i]));
    return evidence;
}

static struct evidence *reproduce_in(struct triage *triage, enum variant variant,
                                     const ts_board *board, const struct history *history) {
    struct evidence *evidence = try_alone(triage, variant, board);
    // Where a relative is what the solver gets wrong, that is the board to show.
    struct evidence *direct = evidence && evidence->failure->relative
                                  ? try_alone(triage, variant, evidence->failure->relative)
                                  : NULL;
    if (direct && !direct->failure->is_on_relative) {
        evidence_free(evidence);
        return direct;
    }
    evidence_free(direct);
    if (evidence || !history || history->boards->len == 0)
        return evidence;
    // A campaign that keeps going has earlier failures in its history, and its last board's comes
    // first.
    evidence = try_history(triage, variant, history, TO_FIRST_DEATH);
    return evidence ? evidence : try_history(triage, variant, history, TO_FIRST_FAILURE);
}

struct evidence *reproduce(struct triage *triage, const ts_board *board,
                           const struct history *history) {
    struct evidence *evidence = reproduce_in(triage, triage->variant, board, history);
    return evidence || triage->variant == PLAIN ? evidence
                                                : reproduce_in(triage, PLAIN, board, history);
}

struct shrinking {
    struct triage *triage;
    struct request request; // for any boards
    struct failure *model;  // as such a run gives it, with no names of lines
    double deadline;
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
    LOCAL_BOARD(board, shrinking->triage->puzzle->rules);
    board_copy(board, evidence->board);
    shrinking->deadline = now() + SHRINK_TIME;
    bool is_simplest = shrink(&shrinker, board);
    shrinking->deadline = now() + SHORTEN_TIME;
    if (is_simplest)
        shorten_play(&shrinker, board);
    bool holds = adopt(evidence, try_alone(shrinking->triage, evidence->failure->variant, board));
    evidence->is_shrunk = holds && is_simplest;
    return holds;
}

// Leaves out one stretch after another, from half of the history down to single boards.
static void shrink_history(struct shrinking *shrinking, struct evidence *evidence) {
    struct history kept = {evidence->history->manner,
                           g_ptr_array_copy(evidence->history->boards, NULL, NULL)};
    g_ptr_array_set_free_func(kept.boards, NULL);
    shrinking->deadline = now() + SHORTEN_TIME;
    for (guint stretch = kept.boards->len / 2; stretch > 0; stretch /= 2)
        for (guint first = 0; first + stretch <= kept.boards->len && stretch < kept.boards->len &&
                              !must_give_up(shrinking);) {
            g_autoptr(GPtrArray) fewer = g_ptr_array_copy(kept.boards, NULL, NULL);
            g_ptr_array_remove_range(fewer, first, stretch);
            size_t reached = 0;
            g_autoptr(Failure) failure =
                run_quickly(shrinking, (const ts_board *const *)fewer->pdata, fewer->len, &reached);
            if (is_alike(failure, shrinking->model)) {
                g_ptr_array_remove_range(kept.boards, first, stretch);
                g_ptr_array_set_size(kept.boards, (int)reached);
            } else {
                first += stretch;
            }
        }
    adopt(evidence,
          try_history(shrinking->triage, evidence->failure->variant, &kept, TO_FIRST_FAILURE));
    g_ptr_array_unref(kept.boards);
}

// The plain driver starts sooner, so it does the shrinking if it fails in the same way.
static void choose_model(struct shrinking *shrinking, const struct evidence *evidence) {
    const struct history *history = evidence->history;
    const ts_board *const *boards = history ? (const ts_board *const *)history->boards->pdata
                                            : (const ts_board *const *)&evidence->board;
    const enum variant variants[] = {PLAIN, evidence->failure->variant};
    for (size_t i = 0;
         i < G_N_ELEMENTS(variants) && (i == 0 || !is_alike(shrinking->model, evidence->failure));
         i++) {
        shrinking->request = request_for(shrinking->triage, variants[i],
                                         history ? history->manner : ASK_ALL, NULL, 0);
        shrinking->request.explain_from = SIZE_MAX;
        shrinking->request.hang_seconds =
            strcmp(evidence->failure->kind, HANG) == 0 ? QUICK_HANG : 0;
        failure_free(shrinking->model);
        shrinking->model = run_quickly(shrinking, boards, history ? history->boards->len : 1, NULL);
    }
}

void shrink_evidence(struct triage *triage, struct evidence *evidence) {
    if (strcmp(evidence->failure->kind, UNREPEATABLE) == 0)
        return;
    struct shrinking shrinking = {.triage = triage};
    choose_model(&shrinking, evidence);
    // Among others, a candidate may fail only because of those before it. Then each needs a
    // process.
    if (shrinking.model && evidence->history)
        shrink_history(&shrinking, evidence);
    else if (shrinking.model && !shrink_board(&shrinking, evidence, SHRINK_WIDTH_MAX))
        shrink_board(&shrinking, evidence, 1);
    failure_free(shrinking.model);
}
