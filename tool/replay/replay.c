#include "tool/replay/replay.h"

#include "fuzz/answer.h"
#include "fuzz/explain.h"
#include "tool/base/clock.h"
#include "tool/checking/solvers.h"
#include "tool/corpus/board_file.h"

#include <string.h>

// Boards that passed alone, waiting to be checked side by side, whatever files they came from.
struct batch {
    ts_board boards[CHECK_BOARDS_MAX];
    size_t cases[CHECK_BOARDS_MAX];
    size_t count;
};

static void fail_by_verdict(struct replay_case *test, struct checker *checker,
                            const ts_board *board, const struct verdict *verdict) {
    if (test->failures++ == 0)
        test->failure = describe_verdict(checker, board, verdict);
}

static void check_batch(struct replay *replay, struct checker *checker, struct batch *batch) {
    int answers[CHECK_BOARDS_MAX];
    struct verdict verdict;
    size_t failed = check(checker, batch->boards, batch->count, answers, &verdict);
    if (failed < batch->count)
        fail_by_verdict(&replay->cases.items[batch->cases[failed]], checker, &batch->boards[failed],
                        &verdict);
    batch->count = 0;
}

// In a folder named for a problem, as the official samples are, an answer is that problem's.
static const struct problem *problem_of_folder(const char *path, const struct puzzle *puzzle) {
    struct path folder;
    if (!realpath(folder_of(path).text, folder.text))
        return NULL;
    const struct puzzle *owner = NULL;
    const struct problem *problem = problem_named(base_name(folder.text), &owner);
    return owner == puzzle ? problem : NULL;
}

static void hold_to_stored(struct replay_case *test, const struct problem *problem,
                           const ts_board *board, int answer, int stored) {
    int expected = problem ? printed_number(problem, within(answer, problem->limit)) : answer;
    struct draft draft;
    test->answered++;
    if (stored != expected && test->failures++ == 0) {
        print_board(draft_open(&draft), board);
        fprintf(draft.out, "The stored answer is %d, but ref gives %d.\n", stored, expected);
        for (problem = test->puzzle->problems; problem->name; problem++)
            if (stored == printed_number(problem, within(answer, problem->limit))) {
                fprintf(draft.out,
                        "That is the output of %s; 'twinsolve audit' checks tests of a problem.\n",
                        problem->name);
                break;
            }
        test->failure = draft_close(&draft);
    }
}

static bool replay_boards(struct replay *replay, struct board_file *file, const char *path,
                          struct batch *batch, struct trouble *trouble) {
    struct checker *checker = &replay->checkers[puzzle_index(file->puzzle)];
    struct path answers_path = with_suffix(path, ".out");
    struct board_file answers = {0};
    if (ends_with(path, ".in") && !answer_file_open(&answers, answers_path.text, trouble))
        return false;
    const struct problem *problem = answers.reader ? problem_of_folder(path, file->puzzle) : NULL;
    struct replay_case *test = APPEND(&replay->cases);
    *test = (struct replay_case){.path = path, .puzzle = file->puzzle, .seconds = now()};
    for (ts_board board; board_file_next(file, ACCEPT_VALID, &board); test->boards++) {
        int answer;
        int stored;
        struct verdict verdict;
        if (check(checker, &board, 1, &answer, &verdict) == 0) {
            fail_by_verdict(test, checker, &board, &verdict);
        } else if (!checker->mutant) {
            batch->boards[batch->count] = board;
            batch->cases[batch->count++] = replay->cases.count - 1;
        }
        if (answers.reader && answer_file_next(&answers, &stored))
            hold_to_stored(test, problem, &board, answer, stored);
        if (batch->count == CHECK_BOARDS_MAX)
            check_batch(replay, checker, batch);
    }
    test->seconds = now() - test->seconds;
    if (answers.reader)
        answer_file_expect_end(&answers);
    bool accepted = board_file_close(file, trouble);
    return board_file_close(&answers, trouble) && accepted;
}

static bool open_checkers(struct replay *replay, struct trouble *trouble) {
    for (int p = 0; puzzles[p]; p++) {
        const struct mutant *mutant =
            replay->mutant ? mutant_named(puzzles[p], replay->mutant) : NULL;
        if ((mutant || !replay->mutant) &&
            !open_checker(&replay->checkers[p], puzzles[p], mutant, trouble))
            return false;
    }
    return true;
}

bool replay_run(struct replay *replay, char *const *sources, size_t count,
                struct trouble *trouble) {
    bool ok = open_checkers(replay, trouble);
    for (size_t i = 0; ok && i < count; i++)
        if (is_folder(sources[i]))
            ok = find_files(sources[i], ".in", &replay->paths, trouble);
        else
            strings_add(&replay->paths, "%s", sources[i]);
    struct batch *batches = allocate(PUZZLES_MAX, sizeof *batches);
    for (size_t i = 0; ok && i < replay->paths.count; i++) {
        struct board_file file;
        ok = board_file_open(&file, replay->paths.items[i], NULL, trouble);
        if (ok && replay->checkers[puzzle_index(file.puzzle)].puzzle)
            ok = replay_boards(replay, &file, replay->paths.items[i],
                               &batches[puzzle_index(file.puzzle)], trouble);
        board_file_close(&file, trouble);
    }
    for (int p = 0; ok && puzzles[p]; p++)
        if (batches[p].count > 0)
            check_batch(replay, &replay->checkers[p], &batches[p]);
    free(batches);
    return ok && (replay->cases.count > 0 ||
                  broken(trouble, "nothing was checked: no .in file%s",
                         replay->mutant ? " of a puzzle with that planted bug" : " was found"));
}

void replay_free(struct replay *replay) {
    for (size_t i = 0; i < replay->cases.count; i++)
        free(replay->cases.items[i].failure);
    free(replay->cases.items);
    strings_free(&replay->paths);
    for (int p = 0; puzzles[p]; p++)
        checker_close(&replay->checkers[p]);
}
