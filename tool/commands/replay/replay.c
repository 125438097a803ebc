#include "tool/commands/replay/replay.h"

enum { REPORTS_WITH_LINES = 3 };

static void hold_to_stored(const struct replay *replay, struct replay_case *test,
                           const GPtrArray *boards) {
    g_autoptr(GPtrArray) wrong = check_stored_answers(test->path, replay->problem, boards);
    for (guint i = 0; i < wrong->len; i++) {
        test->answered += solvers_that_take(test->selection, boards->pdata[i]) > 0;
        const char *text = wrong->pdata[i] ? shown_board(boards->pdata[i]) : NULL;
        if (text && test->failures++ == 0)
            test->description = joined(text, wrong->pdata[i], "\n");
    }
}

// A folder may hold boards that no solver takes, and the report counts them. A file that the user
// named must be checked.
static void read_test(struct replay *replay, const char *path, const struct puzzle *named,
                      bool is_in_folder) {
    const struct puzzle *puzzle = named;
    g_autoptr(GPtrArray) boards =
        (is_in_folder && named ? read_any_boards : read_boards)(path, &puzzle);
    const struct selection *selection = selection_for(replay->choice, puzzle);
    bool is_covered = selection->solvers->len > 0 && (!named || named == puzzle);
    guint taken = 0;
    FOR_EACH_WHILE (const ts_board *, board, boards, is_covered)
        taken += solvers_that_take(selection, board) > 0;
    const char *why = is_covered ? "no legal board" : joined("boards of ", puzzle->name);
    if (taken == 0 && !is_in_folder)
        bad_input("%s has %s, so no chosen solver can be checked on it", path, why);
    replay->passed_over += boards->len - taken;
    if (taken == 0)
        g_array_append_vals(replay->skipped,
                            &(struct test_case){"not checked", intern(path), 0, CASE_SKIPPED,
                                                joined("it has ", why), NULL},
                            1);
    if (!is_covered)
        return;
    struct replay_case *test =
        lasting(NEW(struct replay_case, intern(path), selection, .boards = boards_new()));
    must(lead_up_load(path, puzzle, &test->lead_up));
    FOR_EACH (const ts_board *, board, boards)
        if (solvers_that_take(selection, board) > 0)
            g_ptr_array_add(test->boards, board_duplicate(board));
    hold_to_stored(replay, test, boards);
    if (test->boards->len > 0 || test->failures > 0)
        g_ptr_array_add(replay->cases, test);
}

void replay_read(struct replay *replay, const char *source, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) paths = files_of_boards(source);
    FOR_EACH (const char *, path, paths)
        read_test(replay, path, puzzle, is_folder(source));
}

static struct request request_for(const struct selection *part, enum variant variant,
                                  const GPtrArray *boards) {
    return (struct request){
        part,        variant,           AS_REPLAY,        NONE_IS_LAST,
        boards->len, boards_in(boards), .explains = true, .reports_with_lines = REPORTS_WITH_LINES};
}

// A sanitizer's report says more than the crash or the wrong number that it causes.
static void note_failure(struct replay_case *test, const struct driver_run *run,
                         const struct finding *finding) {
    bool is_sanitized = finding->variant != PLAIN;
    bool says_more =
        test->finding && board_hash(finding->board) == board_hash(test->finding->board) &&
        is_sanitized && !is_of_kind(finding, HANG) && !is_of_kind(finding, DISAGREEMENT);
    if (test->description && !says_more)
        return;
    test->finding = finding;
    test->run = run;
    test->description = joined(
        finding->description,
        test->is_in_history ? "It fails in the history that is kept beside this file.\n" : "",
        is_sanitized && is_of_kind(finding, DISAGREEMENT)
            ? "That is in the sanitized build. The plain build passes.\n"
            : "");
}

static void check_not_cut_short(const struct driver_run *run) {
    must(run->error);
    if (run->is_cut_short)
        broken("stopped before every board was checked");
}

static void run_history(struct replay *replay, const struct selection *part,
                        struct replay_case *test) {
    const enum variant variants[] = {PLAIN, selection_sanitized_variant(part)};
    for (int attempt = 0; attempt < LEAD_UP_ATTEMPTS; attempt++)
        for (int i = 0; i < (replay->no_sanitizers ? 1 : 2) && !test->failures; i++) {
            struct request request = request_for(part, variants[i], test->lead_up->boards);
            request.ends_at = FIRST_FAILURE;
            if (!request_lead_up(&request, test->lead_up, attempt))
                continue;
            struct driver_run *run = drive(&request);
            g_ptr_array_add(replay->runs, run);
            test->failures = test->is_in_history = run->findings->len > 0;
            if (test->is_in_history)
                note_failure(test, run, run->findings->pdata[0]);
            check_not_cut_short(run);
        }
}

[[noreturn]] static void name_way_out(const struct error *cause) {
    broken("the boards cannot be checked under the sanitizers: %s\nTo check them without, use "
           "--no-sanitizers.",
           cause->message);
}

// `failed` has the boards that have failed, in this part or an earlier one.
static void run_part(struct replay *replay, const struct selection *part, GHashTable *failed) {
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL); // of each board
    FOR_EACH (struct replay_case *, test, replay->cases)
        for (guint b = 0; test->selection->puzzle == part->puzzle && b < test->boards->len; b++)
            if (solvers_that_take(part, test->boards->pdata[b]) > 0) {
                g_ptr_array_add(boards, test->boards->pdata[b]);
                g_hash_table_insert(cases, test->boards->pdata[b], test);
            }
    if (boards->len == 0)
        return;

    struct request plain = request_for(part, PLAIN, boards);
    struct request sanitized = request_for(part, selection_sanitized_variant(part), boards);
    const struct error *error =
        replay->no_sanitizers ? NULL : why_no_driver(part, sanitized.variant);
    if (error)
        name_way_out(error);
    struct driver_run *runs[WHOLE_CHECK_RUNS];
    error = run_whole_check(&plain, replay->no_sanitizers ? NULL : &sanitized, true, runs,
                            replay->asked);
    replay->has_hang |= runs[PLAIN_RUN]->hangs > 0;

    for (int r = 0; r < WHOLE_CHECK_RUNS; r++) {
        FOR_EACH (const struct finding *, finding, runs[r] ? runs[r]->findings : NULL) {
            void *board = (void *)runs[r]->request.boards[finding->index];
            struct replay_case *test = g_hash_table_lookup(cases, board);
            test->failures += g_hash_table_add(failed, board) ? 1 : 0;
            note_failure(test, runs[r], finding);
        }
        g_ptr_array_add(replay->runs, runs[r]);
    }
    if (error && runs[SANITIZED_RUN] && runs[SANITIZED_RUN]->has_not_started)
        name_way_out(error);
    must(error);
    for (int r = 0; r < WHOLE_CHECK_RUNS; r++)
        if (runs[r])
            check_not_cut_short(runs[r]);
}

static void run_puzzle(struct replay *replay, const struct selection *selection) {
    double start = now();
    progress_show("Checking %s", selection->puzzle->name);
    g_autoptr(GHashTable) failed = g_hash_table_new(NULL, NULL);
    FOR_EACH (const struct selection *, part, selection->parts) {
        run_part(replay, part, failed);
        FOR_EACH (struct replay_case *, test, replay->cases)
            if (test->selection == selection && test->lead_up && !test->failures)
                run_history(replay, part, test);
    }
    replay->seconds[selection->puzzle->place] = now() - start;
}

void replay_run(struct replay *replay) {
    if (replay->cases->len == 0 && replay->passed_over > 0)
        broken("nothing was checked: each of the %s is of another puzzle than the solver's, "
               "or is not legal",
               counted(replay->passed_over, "board"));
    if (replay->cases->len == 0)
        broken("nothing was checked: no .in file with a board was found");
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    FOR_EACH (const struct replay_case *, test, replay->cases)
        g_ptr_array_extend(boards, test->boards, NULL, NULL);
    start_from(boards);
    FOR_EACH (const struct selection *, selection, replay->choice->selections)
        run_puzzle(replay, selection);
    progress_clear();
}

size_t failed_cases(const struct replay *replay) {
    size_t failed = 0;
    FOR_EACH (const struct replay_case *, test, replay->cases)
        failed += test->failures > 0;
    return failed;
}
