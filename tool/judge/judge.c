#include "tool/judge/judge.h"

#include "fuzz/shrink.h"
#include "tool/base/clock.h"

#include <math.h>

static const double SHRINK_SECONDS = 10;
// Of those, what is kept for naming the bug when there is a suspect.
static const double NAMING_SECONDS = 2.5;

struct search {
    struct judging *judging;
    struct lineup lineup;
};

static bool next_board(void *context, ts_board *board) {
    struct search *search = context;
    if (search->lineup.given == search->judging->most_boards)
        return false;
    lineup_next(&search->lineup, board);
    return true;
}

static bool take_result(void *context, const struct trial *trial) {
    struct judging *judging = ((struct search *)context)->judging;
    judging->boards++;
    judging->sanitized_boards += trial->is_sanitized;
    compare_suspects(&judging->suspects, &judging->court, trial);
    judging->on_progress(judging->observer, judging);
    judging->has_failure = trial->reading.grade != RIGHT;
    if (judging->has_failure)
        judging->failure = *trial;
    return !judging->has_failure;
}

struct shrinking {
    struct judging *judging;
    double deadline;
    struct hashes passed; // a board that passed once is not run again
    const ts_board *candidates;
    int count, offered;
    int awaited; // results
    int failed;
};

static bool next_candidate(void *context, ts_board *board) {
    struct shrinking *shrinking = context;
    const struct puzzle *puzzle = shrinking->judging->court.puzzle;
    while (shrinking->offered < shrinking->count) {
        *board = shrinking->candidates[shrinking->offered++];
        if (!hashes_have(&shrinking->passed, board_hash(puzzle, board))) {
            shrinking->awaited++;
            return true;
        }
    }
    return false;
}

static bool take_candidate(void *context, const struct trial *trial) {
    struct shrinking *shrinking = context;
    struct judging *judging = shrinking->judging;
    const struct puzzle *puzzle = judging->court.puzzle;
    uint64_t hash = board_hash(puzzle, &trial->board);
    shrinking->awaited--;
    judging->shrink_runs++;
    compare_suspects(&judging->suspects, &judging->court, trial);
    judging->on_progress(judging->observer, judging);
    if (trial->reading.grade != judging->failure.reading.grade) {
        hashes_add(&shrinking->passed, hash);
        return true;
    }
    judging->failure = *trial;
    for (shrinking->failed = 0;
         board_hash(puzzle, &shrinking->candidates[shrinking->failed]) != hash;)
        shrinking->failed++;
    return false;
}

static int first_failing(void *context, const ts_board *candidates, int count) {
    struct shrinking *shrinking = context;
    *shrinking = (struct shrinking){
        shrinking->judging,         shrinking->deadline, shrinking->passed, candidates, count,
        .failed = SHRINK_NONE_FAILS};
    enum variant variant = shrinking->judging->failure.variant;
    hold_trials(&shrinking->judging->court,
                &(struct docket){shrinking, next_candidate, take_candidate, variant, variant,
                                 shrinking->deadline, shrinking->deadline});
    bool is_settled =
        shrinking->failed >= 0 || (shrinking->offered == count && shrinking->awaited == 0);
    return is_settled ? shrinking->failed : SHRINK_GIVE_UP;
}

// The failure again, from the start, so that it has the plain output and a report that names lines.
static bool next_failure(void *context, ts_board *board) {
    struct judging *judging = context;
    *board = judging->failure.board;
    bool is_first = judging->failure.is_done;
    judging->failure.is_done = false;
    return is_first;
}

static bool take_failure(void *context, const struct trial *trial) {
    struct judging *judging = context;
    if (trial->reading.grade != RIGHT)
        judging->failure = *trial;
    return false;
}

static void work_on_failure(struct judging *judging, const struct collection *corpus) {
    double deadline = now() + SHRINK_SECONDS;
    if (judging->failure.reading.grade != WRONG_ANSWER)
        judging->suspects.bugs = 0;
    bool is_sanitized = judging->failure.variant == SANITIZED;
    struct shrinking shrinking = {
        judging,
        .deadline = deadline - (judging->suspects.bugs || is_sanitized ? NAMING_SECONDS : 0)};
    ts_board board = judging->failure.board;
    judging->is_simplest =
        shrink(judging->court.puzzle, &board, SHRINK_WIDTH_MAX, first_failing, &shrinking);
    hashes_free(&shrinking.passed);
    judging->behaves_like = name_suspect(&judging->suspects, &judging->court, corpus, deadline);
    judging->court.names_lines = true;
    if (is_sanitized)
        hold_trials(&judging->court, &(struct docket){judging, next_failure, take_failure, PLAIN,
                                                      SANITIZED, deadline, deadline});
}

bool judge(struct judging *judging) {
    const struct court *court = &judging->court;
    struct search search = {.judging = judging};
    judging->suspects = all_suspects(court);
    judging->started = now();
    // A run that has started is heard out, or a program that hangs would pass a short search.
    struct docket docket = {&search,
                            next_board,
                            take_result,
                            PLAIN,
                            court->program->commands[SANITIZED].count ? SANITIZED : PLAIN,
                            judging->started + judging->seconds,
                            INFINITY};
    if (lineup_open(&search.lineup, court->puzzle, court->problem, judging->save_folder,
                    judging->seed, court->trouble) &&
        hold_trials(court, &docket) && judging->has_failure)
        work_on_failure(judging, &search.lineup.corpus);
    lineup_close(&search.lineup);
    return court->trouble->code == EXIT_CLEAN &&
           (judging->boards > 0 || broken(court->trouble, "stopped before any board was tried"));
}

bool save_hack(const struct judging *judging, struct path *path, bool *is_new) {
    const struct court *court = &judging->court;
    struct board_text board = text_of_board(&judging->failure.board);
    char output[OUTPUT_MAX];
    right_output(court->puzzle, court->problem, &judging->failure.board, output);
    if (!make_folders(judging->save_folder, court->trouble))
        return false;
    for (int number = 0;; number++) {
        *path = path_of("%s/hack-%03d.in", judging->save_folder, number);
        struct path answer = with_suffix(path->text, ".out");
        *is_new = !path_exists(path->text) && !path_exists(answer.text);
        if (*is_new)
            return write_text(answer.text, output, WRITE_NEW, court->trouble) &&
                   write_text(path->text, board.text, WRITE_NEW, court->trouble);
        if (file_holds(path->text, board.text) && file_holds(answer.text, output))
            return true;
    }
}
