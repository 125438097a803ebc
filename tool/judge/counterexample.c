// An accusation must hold when the user tries it, so a board is run again before it is shrunk and
// after.
#include "fuzz/boards/shrink.h"
#include "tool/base/text.h"
#include "tool/judge/judge.h"

#include <math.h>

static const double SHRINK_SECONDS = 10;
static const double SMALL_BOARD_SECONDS = 2; // of those
enum { RERUNS = 4, SMALL_TRIES = 8 };

struct shrinking {
    struct judging *judging;
    struct counterexample *example;
    double deadline;
    GHashTable *passed; // a board that passed once is not run again
    const ts_board *const *candidates;
    int count, offered;
    int awaited; // results
    int failed;
};

static const ts_board *next_candidate(void *context) {
    struct shrinking *shrinking = context;
    while (shrinking->offered < shrinking->count) {
        const ts_board *board = shrinking->candidates[shrinking->offered++];
        if (!hashes_have(shrinking->passed, board_hash(board))) {
            shrinking->awaited++;
            return board;
        }
    }
    return NULL;
}

// A time-out by the clock says nothing of CPU time, so neither kind stands in for the other.
static bool fails_alike(const struct trial *one, const struct trial *other) {
    return one->reading.grade == other->reading.grade &&
           (one->reading.grade != TIME_OUT || one->ending.end == other->ending.end);
}

static bool take_candidate(void *context, const struct trial *trial) {
    struct shrinking *shrinking = context;
    struct judging *judging = shrinking->judging;
    uint64_t hash = board_hash(trial->board);
    shrinking->awaited--;
    judging->shrink_runs++;
    diagnosis_note(&judging->diagnosis, &judging->runner, trial);
    judging->on_progress(judging->observer, judging);
    if (!fails_alike(trial, &shrinking->example->trial)) {
        hashes_add(shrinking->passed, hash);
        return true;
    }
    trial_copy(&shrinking->example->trial, trial);
    shrinking->failed = 0;
    while (board_hash(shrinking->candidates[shrinking->failed]) != hash)
        shrinking->failed++;
    return false;
}

static int first_failing(void *context, const ts_board *const *candidates, int count) {
    struct shrinking *shrinking = context;
    shrinking->candidates = candidates;
    shrinking->count = count;
    shrinking->offered = shrinking->awaited = 0;
    shrinking->failed = SHRINK_NONE_FAILS;
    enum build build = shrinking->example->trial.build;
    enum grade grade = shrinking->example->trial.reading.grade;
    struct runner runner = shrinking->judging->runner;
    runner.earlier = shrinking->example->earlier;
    run_queue(&runner, &(struct queue){.context = shrinking,
                                       .may_share_process = grade < TIME_OUT,
                                       .next = next_candidate,
                                       .take = take_candidate,
                                       .last_build = build,
                                       .last_start = shrinking->deadline,
                                       .cut_off = shrinking->deadline,
                                       .doubles_time = true,
                                       .sanitizer_head_start = INFINITY});
    bool is_settled =
        shrinking->failed >= 0 || (shrinking->offered == count && shrinking->awaited == 0);
    return is_settled ? shrinking->failed : SHRINK_GIVE_UP;
}

struct rerunning {
    struct counterexample *example;
    int left;
    bool has_failed;
};

static const ts_board *next_rerun(void *context) {
    struct rerunning *rerunning = context;
    return rerunning->left-- > 0 ? rerunning->example->trial.board : NULL;
}

static bool take_rerun(void *context, const struct trial *trial) {
    struct counterexample *example = ((struct rerunning *)context)->example;
    const struct reading *first = &example->trial.reading;
    // A report is taken anew, for the names of lines.
    if (first->grade == SANITIZER_REPORT) {
        if (trial->reading.grade == SANITIZER_REPORT)
            trial_copy(&example->trial, trial);
        return false;
    }
    if (trial->reading.grade == first->grade && trial->reading.number == first->number)
        return true;
    example->state = VARIES;
    trial_copy(&example->rerun, trial);
    return false;
}

// Returns whether it holds. A time-out has been run twice already, or for twice as long.
static bool run_again(const struct judging *judging, struct counterexample *example) {
    enum grade grade = example->trial.reading.grade;
    struct runner runner = judging->runner;
    runner.names_lines = true;
    runner.earlier = example->earlier;
    struct rerunning rerunning = {
        example, grade == SANITIZER_REPORT || grade == OUT_OF_MEMORY ? 1 : RERUNS, false};
    if (grade != TIME_OUT)
        run_queue(&runner, &(struct queue){.context = &rerunning,
                                           .next = next_rerun,
                                           .take = take_rerun,
                                           .last_build = example->trial.build,
                                           .last_start = INFINITY,
                                           .cut_off = INFINITY,
                                           .sanitizer_head_start = INFINITY});
    return example->state != VARIES;
}

static bool take_failure(void *context, const struct trial *trial) {
    struct rerunning *rerunning = context;
    rerunning->has_failed = trial->reading.grade != RIGHT;
    if (rerunning->has_failed)
        trial_copy(&rerunning->example->trial, trial);
    return false;
}

// If it fails after these boards, the example takes that run.
static bool fails_after_these(const struct judging *judging, struct counterexample *example,
                              const GPtrArray *earlier) {
    struct runner runner = judging->runner;
    runner.earlier = earlier;
    struct rerunning rerunning = {example, 1, false};
    run_queue(&runner, &(struct queue){.context = &rerunning,
                                       .next = next_rerun,
                                       .take = take_failure,
                                       .last_build = example->trial.build,
                                       .sanitizer_head_start = INFINITY,
                                       .last_start = INFINITY,
                                       .cut_off = INFINITY,
                                       .doubles_time = true});
    return rerunning.has_failed;
}

// A certain failure that does not repeat is still one.
bool fails_after(struct judging *judging, const ts_board *board, const GPtrArray *earlier,
                 enum build build, bool is_certain) {
    struct counterexample *example = build == PLAIN_BUILD ? &judging->failure : &judging->report;
    example->trial = (struct trial){.board = board_duplicate(board), .build = build};
    example->number = judging->boards;
    if (fails_after_these(judging, example, earlier))
        example->earlier = copy_boards(earlier, earlier->len);
    else if (is_certain && !stop_requested())
        example->state = UNREPEATED;
    else
        g_clear_pointer(&example->trial.board, free);
    return example->trial.board;
}

static int earlier_needed(void *context, const GPtrArray *fewer) {
    const struct shrinking *shrinking = context;
    if (now() > shrinking->deadline)
        return SHRINK_GIVE_UP;
    return fails_after_these(shrinking->judging, shrinking->example, fewer) ? (int)fewer->len
                                                                            : SHRINK_NONE_FAILS;
}

// Leaves out what it can, and then tries small boards in each place.
static void shrink_history(struct shrinking shrinking, double seconds) {
    GPtrArray *earlier = shrinking.example->earlier;
    if (!earlier)
        return;
    shrinking.deadline = now() + seconds;
    leave_out_stretches(earlier, earlier_needed, &shrinking);

    const struct puzzle *puzzle = shrinking.judging->runner.puzzle;
    struct random random = random_seeded(0);
    LOCAL_BOARD(small, puzzle->rules);
    for (guint i = 0; i < earlier->len; i++)
        for (int tries = 0; tries < SMALL_TRIES; tries++) {
            if (tries > 0 && puzzle->small)
                puzzle->small(&random, small);
            else
                puzzle->decode(NULL, 0, small);
            g_autoptr(GPtrArray) plainer = first_boards(earlier, earlier->len);
            plainer->pdata[i] = small;
            if (text_length(small) < text_length(earlier->pdata[i]) &&
                earlier_needed(&shrinking, plainer) >= 0) {
                board_copy(earlier->pdata[i], small);
                break;
            }
        }
    if (earlier->len == 0)
        g_clear_pointer(&shrinking.example->earlier, g_ptr_array_unref);
}

// A command may be anything, even one that needs no input, so it must also have missed a file.
static bool has_never_read(const struct judging *judging, const struct trial *trial) {
    return trial->build == PLAIN_BUILD && !trial->has_read_input &&
           (judging->runner.program->folder || matches("No such file|ENOENT", trial->errors));
}

void shrink_counterexample(struct judging *judging, struct counterexample *example) {
    if (example->state == UNREPEATED)
        return;
    if (has_never_read(judging, &example->trial)) {
        example->state = NEVER_READ;
        return;
    }
    if (example->trial.build == PLAIN_BUILD && !run_again(judging, example))
        return;
    // Each step of a time-out costs twice the limit, so it would use up any time that it was given.
    double seconds = example->trial.reading.grade == TIME_OUT ? SHRINK_SECONDS
                                                              : stretched(judging, SHRINK_SECONDS);
    g_autoptr(GHashTable) passed = hashes_new();
    struct shrinking shrinking = {
        .judging = judging, .example = example, .deadline = now() + seconds, .passed = passed};
    struct shrinker shrinker = {first_failing, &shrinking, SHRINK_WIDTH_MAX};
    double deadline = shrinking.deadline;
    shrink_history(shrinking, seconds / 4);
    LOCAL_BOARD(board, judging->runner.puzzle->rules);
    board_copy(board, example->trial.board);
    shrinking.deadline = now() + SMALL_BOARD_SECONDS;
    if (example->trial.reading.grade != TIME_OUT)
        try_small_boards(&shrinker, board);
    shrinking.deadline = deadline;
    example->state = shrink(&shrinker, board) ? SIMPLEST : NOT_SIMPLEST;
    shrink_history(shrinking, seconds / 4);
    run_again(judging, example);
}
