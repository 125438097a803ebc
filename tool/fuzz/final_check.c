#include "tool/fuzz/final_check.h"

#include "tool/base/stop.h"
#include "tool/fuzz/coverage.h"

static void file_failure(struct filer *filer, const struct driver_run *check, struct run *run,
                         struct failure *failure) {
    const struct request *request = &check->request;
    struct triage triage = triage_for(filer, request->subject, request->puzzle);
    triage.variant = request->variant;
    g_autoptr(History) history = history_new(request->manner);
    size_t batch_end = MIN((failure->index / BULK_BOARDS + 1) * BULK_BOARDS, request->count);
    for (size_t i = 0; i < batch_end; i++)
        g_ptr_array_add(history->boards, board_duplicate(request->boards[i]));

    const ts_board *board = request->boards[failure->index];
    g_autoptr(Evidence) evidence = reproduce(&triage, board, history);
    if (evidence)
        failure_free(failure);
    else
        evidence = unrepeatable_evidence(board, failure);
    file_evidence(filer, &triage, run, evidence);
}

static void file_failures(struct filer *filer, struct driver_run *check, struct run *run) {
    g_autoptr(GPtrArray) signatures = strings_new();
    while (check->failures->len > 0 && !should_end(filer)) {
        struct failure *failure = g_ptr_array_steal_index(check->failures, 0);
        if (strings_have(signatures, failure->signature)) {
            failure_free(failure);
            continue;
        }
        g_ptr_array_add(signatures, g_strdup(failure->signature));
        file_failure(filer, check, run, failure);
    }
}

void check_kept_boards(struct filer *filer, const struct subject *subject, const struct pool *pool,
                       struct run *run) {
    const struct puzzle *puzzle = pool->boards->puzzle;
    struct record *record = &filer->campaign->record;
    GError **error = &filer->campaign->error;
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    for (size_t i = 0; i < collection_count(pool->boards); i++)
        g_ptr_array_add(boards, specimen_at(pool->boards, i)->board);
    if (boards->len == 0)
        return;

    struct request request = {.subject = subject,
                              .puzzle = puzzle,
                              .variant = PLAIN,
                              .manner = ASK_ALL,
                              .going = TO_FIRST_DEATH,
                              .count = boards->len,
                              .boards = (const ts_board *const *)boards->pdata,
                              .with_emulated = true,
                              .patience = 2};
    g_autoptr(DriverRun) plain = driver_start(&request, error);
    // A slow solver is slower yet under the sanitizers, and the engines have asked it much there.
    request.manner = ASK_A_SHARE;
    request.variant = sanitized_variant();
    g_autoptr(DriverRun) sanitized = driver_start(&request, error);
    for (bool is_done = false; !is_done;) {
        is_done = driver_poll(plain, 0.01, error);
        is_done = driver_poll(sanitized, 0.01, error) && is_done;
    }
    if (!plain->is_cut_short)
        subject_list_checked(subject, puzzle, true, record->solvers);
    file_failures(filer, sanitized, run);
    file_failures(filer, plain, run);
    if (!filer->has_met_finding && !*error && !stop_requested())
        json_object_set_new(record->coverage, puzzle->name,
                            measure_coverage(subject, puzzle, boards));
}
