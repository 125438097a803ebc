// An accusation must hold when the user tries it, so a board is run again before it is shrunk and
// after.
#include "fuzz/boards/shrink.h"
#include "tool/contest/judge/judge.h"

constexpr double SHRINK_SECONDS = 10;
enum { RERUNS = 4, SMALL_TRIES = 8, KNOWN_TRIES = 200, LONG_PLAY = 8 };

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

double stretched(const struct judging *judging, double seconds) {
    return seconds * fmax(1, judging->seconds / USUAL_SEARCH_SECONDS);
}

void show_progress(struct judging *judging) {
    if (judging->shrink_runs > 0)
        progress_show("Found a failure; shrinking it, %s so far",
                      counted(judging->shrink_runs, "run"));
    else if (now() > judging->started + judging->seconds)
        progress_show("%s tried; time is up, but the first boards and the largest always run",
                      counted(judging->boards, "board"));
    else
        progress_show("%s tried, at most %s left", counted(judging->boards, "board"),
                      duration_of(judging->started + judging->seconds - now()));
}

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
    show_progress(judging);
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
    const GPtrArray *kept = shrinking->example->trial.earlier;
    g_autoptr(GPtrArray) earlier = kept ? copy_boards(kept, kept->len) : NULL;
    run_queue(&shrinking->judging->runner, &(struct queue){.context = shrinking,
                                                           .earlier = earlier,
                                                           .may_share_process = grade < TIME_OUT,
                                                           .next = next_candidate,
                                                           .take = take_candidate,
                                                           .last_build = build,
                                                           .last_start = shrinking->deadline,
                                                           .cut_off = shrinking->deadline,
                                                           .allows_more_time = true,
                                                           .sanitizer_head_start = INFINITY});
    bool is_settled =
        shrinking->failed >= 0 || (shrinking->offered == count && shrinking->awaited == 0);
    return is_settled ? shrinking->failed : SHRINK_GIVE_UP;
}

// Returns whether it holds. A time-out is well past the limit already.
static bool run_again(const struct judging *judging, struct counterexample *example) {
    const struct trial *first = &example->trial;
    enum grade grade = first->reading.grade;
    struct runner runner = judging->runner;
    runner.names_lines = true;
    struct queue queue = {
        .earlier = first->earlier, .last_build = first->build, .cut_off = INFINITY};
    struct trial *again = &example->rerun;
    int reruns = grade == TIME_OUT                                     ? 0
                 : grade == SANITIZER_REPORT || grade == OUT_OF_MEMORY ? 1
                                                                       : RERUNS;
    while (reruns-- > 0 && example->state != VARIES &&
           run_board(&runner, queue, first->board, again))
        if (grade == SANITIZER_REPORT && again->reading.grade == grade)
            trial_copy(&example->trial, again); // for its names of lines
        else if (grade != SANITIZER_REPORT &&
                 (again->reading.grade != grade || again->reading.number != first->reading.number))
            example->state = VARIES;
    return example->state != VARIES;
}

// If it fails on the last of these boards after the others, the example takes that run.
static bool fails_on_these(const struct judging *judging, struct counterexample *example,
                           const GPtrArray *boards) {
    g_autoptr(GPtrArray) earlier = first_boards(boards, boards->len - 1);
    struct queue queue = {.earlier = earlier,
                          .last_build = example->trial.build,
                          .cut_off = INFINITY,
                          .allows_more_time = true};
    AUTO_TRIAL trial = {0};
    bool fails = run_board(&judging->runner, queue, boards->pdata[earlier->len], &trial) &&
                 trial.reading.grade != RIGHT;
    if (fails)
        trial_copy(&example->trial, &trial);
    return fails;
}

static void drop_unconfirmed(void *trial, struct error *) {
    trial_clear(trial);
}

// A certain failure that does not repeat is still one.
bool fails_after(struct judging *judging, const ts_board *board, const GPtrArray *earlier,
                 enum build build, bool is_certain) {
    struct counterexample *example = build == PLAIN_BUILD ? &judging->failure : &judging->report;
    example->trial = (struct trial){.board = board_duplicate(board), .build = build};
    ON_FAILURE(drop_unconfirmed, &example->trial);
    example->number = judging->boards;
    g_autoptr(GPtrArray) boards = first_boards(earlier, earlier->len);
    g_ptr_array_add(boards, (void *)board);
    if (fails_on_these(judging, example, boards))
        return true;
    if (is_certain && !stop_requested())
        example->state = UNREPEATED;
    else
        trial_clear(&example->trial);
    return example->trial.board;
}

static int boards_needed(void *context, const GPtrArray *fewer) {
    const struct shrinking *shrinking = context;
    if (now() > shrinking->deadline)
        return SHRINK_GIVE_UP;
    return fewer->len > 0 && fails_on_these(shrinking->judging, shrinking->example, fewer)
               ? (int)fewer->len
               : SHRINK_NONE_FAILS;
}

// Leaves out what boards it can, and then tries small ones in the places before the last.
static void shrink_history(struct shrinking shrinking, double seconds) {
    if (!shrinking.example->trial.earlier)
        return;
    g_autoptr(GPtrArray) listed = boards_of_trial(&shrinking.example->trial);
    g_autoptr(GPtrArray) boards = copy_boards(listed, listed->len);
    shrinking.deadline = now() + seconds;
    leave_out_stretches(boards, boards_needed, &shrinking);

    const struct puzzle *puzzle = shrinking.judging->runner.puzzle;
    struct random random = random_seeded(0);
    LOCAL_BOARD(small, puzzle->rules);
    for (guint i = 0; i + 1 < boards->len; i++)
        for (int tries = 0; tries < SMALL_TRIES; tries++) {
            if (tries > 0 && puzzle->small)
                make_usable(puzzle->small, &random, CHEAP_BUDGET, small);
            else
                puzzle->decode(NULL, 0, small);
            g_autoptr(GPtrArray) plainer = first_boards(boards, boards->len);
            plainer->pdata[i] = small;
            if (text_length(small) < text_length(boards->pdata[i]) &&
                boards_needed(&shrinking, plainer) >= 0) {
                replace_board(boards, i, small);
                break;
            }
        }
}

// A command may be anything, even one that needs no input, so it must also have missed a file.
static bool has_never_read(const struct judging *judging, const struct trial *trial) {
    return trial->build == PLAIN_BUILD && !trial->has_read_input &&
           (judging->runner.program->folder || misses_a_file(trial));
}

// Shrinking changes one value at a time, and so seldom finds a much shorter play.
static void try_known_boards(struct shrinking *shrinking, const struct collection *known,
                             ts_board *board) {
    size_t effort =
        size_of_entry(&(struct entry){.board = board, .answer = shrinking->example->trial.answer});
    g_autoptr(GPtrArray) simpler = g_ptr_array_new();
    FOR_EACH (struct entry *, entry, known->entries)
        if (size_of_entry(entry) < effort &&
            !hashes_have(shrinking->judging->passed, board_hash(entry->board)))
            g_ptr_array_add(simpler, entry);
    g_ptr_array_sort(simpler, by_size_of_entry);
    g_ptr_array_set_size(simpler, (int)MIN(simpler->len, KNOWN_TRIES));
    for (guint i = 0; i < simpler->len; i++)
        simpler->pdata[i] = ((struct entry *)simpler->pdata[i])->board;
    int failed = simpler->len ? first_failing(shrinking, boards_in(simpler), (int)simpler->len)
                              : SHRINK_NONE_FAILS;
    if (failed >= 0)
        board_copy(board, simpler->pdata[failed]);
}

// Such boards are rare, so each is run as soon as it is found. The last that fails may not be the
// best.
static void shorten(struct shrinking *shrinking, ts_board *board, double seconds) {
    struct counterexample *example = shrinking->example;
    shrinking->deadline = now() + seconds;
    shorten_play(&(struct shrinker){first_failing, shrinking, 2}, board);
    g_autoptr(GPtrArray) boards = boards_of_trial(&example->trial);
    boards->pdata[boards->len - 1] = board;
    if (board_hash(board) != board_hash(example->trial.board))
        fails_on_these(shrinking->judging, example, boards);
}

static void confirm_answers(const struct trial *trial) {
    confirm_answer(trial->board, trial->answer);
    for (guint i = 0; trial->earlier && i < trial->earlier->len; i++)
        confirm_answer(trial->earlier->pdata[i], quick_answer(trial->earlier->pdata[i]));
}

void shrink_counterexample(struct judging *judging, struct counterexample *example,
                           const struct collection *known) {
    if (example->state == UNREPEATED)
        return;
    confirm_answers(&example->trial);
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
    shrink_history(shrinking, seconds / 4);
    LOCAL_BOARD(board, judging->runner.puzzle->rules);
    board_copy(board, example->trial.board);
    // The small boards are few, so they are all tried however busy the machine is.
    shrinking.deadline = INFINITY;
    if (example->trial.reading.grade != TIME_OUT && judging->runner.puzzle->small) {
        try_known_boards(&shrinking, known, board);
        try_small_boards(&shrinker, board);
    }
    shrinking.deadline = now() + seconds;
    example->state = shrink(&shrinker, board) ? SIMPLEST : NOT_SIMPLEST;
    if (example->state == SIMPLEST && judging->runner.puzzle->small &&
        example->trial.answer > LONG_PLAY)
        shorten(&shrinking, board, seconds / 2);
    shrink_history(shrinking, seconds / 4);
    confirm_answers(&example->trial);
    run_again(judging, example);
}

// Earlier boards that it needs go in the same file, as they would in the site's test box.
const char *save_hack(const struct judging *judging, const struct counterexample *example,
                      bool *is_new) {
    const struct runner *runner = &judging->runner;
    g_autoptr(GPtrArray) all = boards_of_trial(&example->trial);
    g_autofree char *boards = input_text(boards_in(all), all->len);
    g_autofree char *answers =
        expected_output(runner->problem, boards_in(all), all->len, fewest_moves);
    make_folders(judging->save_folder);
    for (int number = 0;; number++) {
        const char *stem = formatted("%s/hack-%03d", judging->save_folder, number);
        const char *path = joined(stem, ".in");
        const char *answer = joined(stem, ".out");
        *is_new = !path_exists(path) && !path_exists(answer);
        if (*is_new)
            save_test(stem, boards, answers, WRITE_NEW);
        if (file_holds(path, boards) && file_holds(answer, answers))
            return path;
    }
}
