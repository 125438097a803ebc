#include "tool/replay/replay.h"

#include "tool/base/clock.h"
#include "tool/base/text.h"
#include "tool/boards/answer_file.h"

enum { REPORTS_WITH_LINES = 3 };

static void case_free(void *data) {
    struct replay_case *test = data;
    g_free(test->path);
    g_ptr_array_unref(test->boards);
    history_free(test->history);
    g_free(test->account);
    failure_free(test->failure);
    g_free(test);
}

void replay_open(struct replay *replay, const struct subject *subject,
                 const struct problem *problem) {
    *replay = (struct replay){
        .subject = subject, .problem = problem, .cases = g_ptr_array_new_with_free_func(case_free)};
}

void replay_close(struct replay *replay) {
    g_ptr_array_unref(replay->cases);
    g_clear_error(&replay->why_not_sanitized);
}

// In a folder named for a problem, as the official samples are, an answer is that problem's.
static bool hold_to_stored(const struct replay *replay, struct replay_case *test,
                           const GPtrArray *boards, GError **error) {
    g_autofree char *answer_path = answer_path_of(test->path);
    if (!answer_path)
        return true;
    const struct puzzle *owner = test->puzzle;
    const struct problem *problem =
        replay->problem ? replay->problem : problem_of_folder(test->path, &owner);
    g_autoptr(GPtrArray) wrong = strings_new();
    if (!check_stored_answers(answer_path, owner == test->puzzle ? problem : NULL, boards, wrong,
                              error))
        return false;
    for (guint i = 0; i < wrong->len; i++) {
        test->answered += subject_takes(replay->subject, boards->pdata[i]);
        g_autofree char *text = wrong->pdata[i] ? text_of_board(boards->pdata[i]) : NULL;
        if (text && test->failures++ == 0)
            test->account = g_strconcat(text, wrong->pdata[i], "\n", NULL);
    }
    return true;
}

static bool read_case(struct replay *replay, const char *path, const struct puzzle *puzzle,
                      GError **error) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle, error);
    if (!boards)
        return false;
    if (!subject_covers(replay->subject, puzzle)) {
        replay->passed_over += boards->len;
        return true;
    }
    struct replay_case *test = g_new(struct replay_case, 1);
    *test = (struct replay_case){.path = g_strdup(path),
                                 .puzzle = puzzle,
                                 .boards = boards_new(),
                                 .history = history_load(path, puzzle, error)};
    for (guint i = 0; i < boards->len; i++)
        if (subject_takes(replay->subject, boards->pdata[i]))
            g_ptr_array_add(test->boards, board_duplicate(boards->pdata[i]));
    replay->passed_over += boards->len - test->boards->len;
    bool ok = !*error && hold_to_stored(replay, test, boards, error);
    if (test->boards->len > 0 || test->failures > 0)
        g_ptr_array_add(replay->cases, test);
    else
        case_free(test);
    return ok;
}

bool replay_read(struct replay *replay, const char *source, const struct puzzle *puzzle,
                 GError **error) {
    if (!is_folder(source))
        return read_case(replay, source, puzzle, error);
    g_autoptr(GPtrArray) paths = strings_new();
    bool ok = find_files(source, ".in", paths, error);
    for (guint i = 0; ok && i < paths->len; i++)
        ok = read_case(replay, paths->pdata[i], puzzle, error);
    return ok;
}

static struct request request_for(const struct replay *replay, const struct puzzle *puzzle,
                                  enum variant variant, const GPtrArray *boards) {
    return (struct request){.subject = replay->subject,
                            .puzzle = puzzle,
                            .variant = variant,
                            .manner = ASK_ALL,
                            .going = TO_THE_END,
                            .count = boards->len,
                            .boards = (const ts_board *const *)boards->pdata,
                            .with_emulated = true,
                            .reports_with_lines = REPORTS_WITH_LINES};
}

static struct request request_for_history(const struct replay *replay,
                                          const struct replay_case *test, enum variant variant) {
    struct request request = request_for(replay, test->puzzle, variant, test->history->boards);
    request.manner = test->history->manner;
    request.with_emulated = request.manner == ASK_ALL;
    request.going = TO_FIRST_FAILURE;
    return request;
}

struct request request_for_case(const struct replay *replay, const struct replay_case *test) {
    if (!test->failed_board)
        return request_for_history(replay, test, test->failure->variant);
    struct request request =
        request_for(replay, test->puzzle, test->failure->variant, test->boards);
    request.boards = &test->failed_board;
    request.count = 1;
    return request;
}

// Takes the failure. A sanitizer's report says more than the crash or the wrong number that it
// causes.
static void note_failure(struct replay_case *test, struct failure *failure, const ts_board *board) {
    bool says_more = test->failure && board == test->failed_board && failure->variant != PLAIN &&
                     strcmp(failure->kind, HANG) != 0 && !is_disagreement(failure);
    if (test->account && !says_more) {
        failure_free(failure);
        return;
    }
    failure_free(test->failure);
    g_free(test->account);
    test->failure = failure;
    test->failed_board = board;
    test->account = g_strconcat(
        failure->account, board ? "" : "It fails in the history that is kept beside this file.\n",
        failure->variant != PLAIN && is_disagreement(failure)
            ? "That is in the sanitized build, by clang. The plain build passes.\n"
            : "",
        NULL);
}

// The boards of one puzzle, each with its case.
struct pass {
    GPtrArray *boards, *cases;
    GHashTable *failed; // boards
};

static bool run_pass(struct replay *replay, const struct puzzle *puzzle, enum variant variant,
                     struct pass *pass, GError **error) {
    struct request request = request_for(replay, puzzle, variant, pass->boards);
    g_autoptr(DriverRun) run = pass->boards->len ? drive(&request, error) : NULL;
    g_autoptr(GHashTable) hung = g_hash_table_new(NULL, NULL);
    while (run && run->failures->len > 0) {
        struct failure *failure = g_ptr_array_steal_index(run->failures, 0);
        struct replay_case *test = pass->cases->pdata[failure->index];
        ts_board *board = pass->boards->pdata[failure->index];
        test->failures += g_hash_table_add(pass->failed, board) ? 1 : 0;
        if (strcmp(failure->kind, HANG) == 0)
            g_hash_table_add(hung, board);
        note_failure(test, failure, board);
    }
    // A hang is not waited out twice.
    for (guint i = pass->boards->len; i-- > 0;)
        if (g_hash_table_contains(hung, pass->boards->pdata[i])) {
            g_ptr_array_remove_index(pass->boards, i);
            g_ptr_array_remove_index(pass->cases, i);
        }
    return !run || !run->is_cut_short;
}

static bool run_histories(struct replay *replay, const struct puzzle *puzzle, enum variant variant,
                          GError **error) {
    for (guint i = 0; i < replay->cases->len; i++) {
        struct replay_case *test = replay->cases->pdata[i];
        if (test->puzzle != puzzle || !test->history || test->failures > 0)
            continue;
        struct request request = request_for_history(replay, test, variant);
        g_autoptr(DriverRun) run = drive(&request, error);
        if (run->is_cut_short)
            return false;
        test->failures = run->failures->len > 0;
        if (test->failures)
            note_failure(test, g_ptr_array_steal_index(run->failures, 0), NULL);
    }
    return true;
}

static bool run_puzzle(struct replay *replay, const struct puzzle *puzzle, GError **error) {
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_autoptr(GHashTable) failed = g_hash_table_new(NULL, NULL);
    struct pass pass = {boards, cases, failed};
    for (guint i = 0; i < replay->cases->len; i++) {
        struct replay_case *test = replay->cases->pdata[i];
        for (guint b = 0; test->puzzle == puzzle && b < test->boards->len; b++) {
            g_ptr_array_add(boards, test->boards->pdata[b]);
            g_ptr_array_add(cases, test);
        }
    }

    double start = now();
    const enum variant variants[] = {PLAIN, sanitized_variant()};
    bool ok = true;
    for (int i = 0; ok && i < (replay->why_not_sanitized ? 1 : 2); i++)
        ok = run_pass(replay, puzzle, variants[i], &pass, error) &&
             run_histories(replay, puzzle, variants[i], error);
    replay->seconds[puzzle_index(puzzle)] = now() - start;
    return ok || broken(error, "stopped before every board was checked");
}

bool replay_run(struct replay *replay, GError **error) {
    if (replay->cases->len == 0 && replay->passed_over > 0)
        return broken(error,
                      "nothing was checked: each of the %s is of another puzzle than the solver's, "
                      "or is not legal",
                      counted(replay->passed_over, "board").text);
    if (replay->cases->len == 0)
        return broken(error, "nothing was checked: no .in file was found");
    // Someone who names a sanitizer must get it.
    if (!has_driver(replay->subject, sanitized_variant(),
                    replay->subject->memory_folder ? error : &replay->why_not_sanitized) &&
        *error)
        return false;
    bool ok = true;
    for (int p = 0; ok && puzzles[p]; p++)
        ok = run_puzzle(replay, puzzles[p], error);
    return ok;
}
