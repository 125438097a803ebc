// What no engine would try: many calls in a row for a counter that wraps, and the largest
// boards. These run one after the other beside the engines, so that their time is the campaign's.
#include "tool/commands/fuzz/campaign.h"

// The engines get a head start, since most mistakes show at once, and on a small board.
constexpr double LEAST_DELAY = 1;
constexpr double MOST_DELAY = 3;
constexpr double MOST_SPARE_SECONDS = 4; // for one long period of a counter

enum step { WRAPPING, LARGE_SANITIZED, LARGE_PLAIN, STEPS };

static const char *const STEP_NAMES[STEPS] = {
    "looking for counters that wrap", "the large boards under the sanitizers", "the large boards"};

struct extra_checks extra_checks_new(struct campaign *campaign, const struct selection *part,
                                     const struct pool *pool, struct run *run, double seconds) {
    return (struct extra_checks){.campaign = campaign,
                                 .part = part,
                                 .pool = pool,
                                 .run = run,
                                 .seconds = seconds,
                                 .due_at = now() + CLAMP(seconds / 4, LEAST_DELAY, MOST_DELAY)};
}

void extra_checks_free(struct extra_checks *checks) {
    driver_free(checks->running);
    if (checks->boards)
        g_ptr_array_unref(checks->boards);
}

static struct driver_run *start_wrapping(const struct extra_checks *checks) {
    g_autoptr(GPtrArray) kept = collection_boards(checks->pool->boards);
    if (kept->len == 0)
        return NULL;
    struct request request = request_on(kept, checks->part, AS_WRAP_CHECK, FIRST_FAILURE);
    request.explains = true;
    request.reach.spare_seconds = MIN(MOST_SPARE_SECONDS, checks->seconds / 10);
    return start_wrap_check(&request);
}

// Those that are cheap to search are good boards for the engines to go on from.
static void make_large_boards(struct extra_checks *checks) {
    enum { CHEAP_WORK = 100000 };
    checks->boards = large_boards(checks->pool->boards->puzzle);
    FOR_EACH (const ts_board *, board, checks->boards)
        if (text_length(board) < CHEAP_WORK && work_of(board) < CHEAP_WORK)
            pool_offer(checks->pool, board);
}

// With no solver of the user's, `textbook` must answer every board. That is too slow for the
// sanitizers.
static struct driver_run *start_step(struct extra_checks *checks, enum step step) {
    if (step == WRAPPING)
        return start_wrapping(checks);
    bool is_users = source_of_part(checks->part);
    if (!checks->boards)
        make_large_boards(checks);
    if (checks->boards->len == 0 || (step == LARGE_SANITIZED && !is_users))
        return NULL;
    struct request request = request_on(checks->boards, checks->part, AS_ANSWER, FIRST_FAILURE);
    request.variant = step == LARGE_PLAIN ? PLAIN : SANITIZED;
    return driver_start(&request);
}

static void take_results(struct extra_checks *checks, enum step step) {
    struct campaign *campaign = checks->campaign;
    g_autoptr(DriverRun) done = g_steal_pointer(&checks->running);
    json_t *asked = json_object();
    count_run(asked, done);
    campaign_count(campaign, asked, true);
    checks->large_boards = step == LARGE_PLAIN ? done->reached : 0;
    checks->finished = done->is_cut_short ? checks->finished : checks->started;
    must(done->error);
    save_failures(campaign, done, checks->run);
}

// Returns whether there is more to do.
static bool advance(struct extra_checks *checks, double seconds) {
    if (checks->running && driver_poll(checks->running, seconds))
        take_results(checks, (enum step)(checks->started - 1));
    while (!checks->running && checks->started < STEPS && !is_over(checks->campaign))
        if (!(checks->running = start_step(checks, (enum step)checks->started++)))
            checks->finished = checks->started;
    return checks->running && !is_over(checks->campaign);
}

void tend_extra_checks(struct extra_checks *checks) {
    if (now() > checks->due_at)
        advance(checks, 0);
}

void finish_extra_checks(struct extra_checks *checks) {
    for (int shown = 0; advance(checks, 0.02); shown = checks->started)
        if (shown != checks->started)
            progress_show("%s: time is up, but this always runs: %s",
                          checks->pool->boards->puzzle->name, STEP_NAMES[checks->started - 1]);
    progress_clear();
}

void list_unfinished_checks(const struct extra_checks *checks, GPtrArray *names) {
    for (int step = checks->finished; step < STEPS; step++)
        if (step == WRAPPING || checks->run->origin.puzzle->large)
            strings_add_each(names, STEP_NAMES[step]);
}
