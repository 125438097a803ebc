// Checks a shard's boards in ranges, each in a process of its own. Ranges are counted in order, so
// all the boards up to some number are done, which is what a checkpoint needs.
#include "tool/commands/sweep/sweep.h"

constexpr double RANGE_SECONDS = 0.4;
constexpr double CHECKPOINT_SECONDS = 1;

enum {
    LONGEST_RANGE = 1 << 20,
    FIRST_RANGE = 4 * BULK_BOARDS, // until the rate is known
    SAMPLES = 24,
    LEAD = 3, // finished ranges that may wait, for each job, behind a slow one
};

struct work {
    struct sweeping *sweeping;
    GQueue ranges;       // of struct driver_run, in order of their boards: one for each part
    struct census range; // of the parts so far, for the first range that is not counted yet
    uint64_t next, end;  // the numbers that no range has yet
    double rate;         // boards a second in one process, or 0 if unknown
};

static double children_cpu_seconds(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static struct request request_for(const struct sweeping *sweeping, guint part, uint64_t first,
                                  uint64_t count) {
    const struct sweep *sweep = &sweeping->shard->sweep;
    return (struct request){.selection = part_at(sweeping->selection, part),
                            .variant = PLAIN,
                            .mode =
                                sweeping->selection->choice->is_chosen ? AS_SWEEP : AS_BRIEF_SWEEP,
                            .ends_at = FIRST_DEATH,
                            .count = count,
                            .size = sweep->size,
                            .first_number = first};
}

static ts_board *numbered_board(const struct sweep *sweep, uint64_t number) {
    ts_board *board = board_new(sweep->puzzle->rules);
    sweep->puzzle->numbering->board_at(sweep->size, number, board);
    return board;
}

// Boards differ in cost along the numbering, so the sample is spread over what is left. It stops at
// a crash or a hang, which the sweep itself will meet.
static double sample_rate(const struct work *work, guint part) {
    uint64_t stride = (work->end - work->next) / SAMPLES;
    g_autoptr(GPtrArray) boards = boards_new();
    // An odd step, since a round one would meet only round patterns of walls.
    stride = stride < 16 * BULK_BOARDS ? 0 : stride - scramble(stride) % (stride / 16);
    for (uint64_t i = 0; stride && i < (uint64_t)SAMPLES * BULK_BOARDS; i++)
        g_ptr_array_add(boards, numbered_board(&work->sweeping->shard->sweep,
                                               work->next + i % SAMPLES * stride + i / SAMPLES));
    struct request request = request_for(work->sweeping, part, 0, boards->len);
    request.boards = boards_in(boards);
    request.size = NULL;
    request.hang_seconds = HANG_SECONDS / 4;
    double start = now();
    g_autoptr(DriverRun) run = boards->len ? driver_start(&request) : NULL;
    while (run && !driver_poll(run, 0.02) && now() < start + 1)
        continue;
    must(run ? run->error : NULL);
    return run ? (double)(run->job->current + 1) / (now() - start) : 0;
}

static bool save_failure(struct work *work, const struct driver_run *range,
                         const struct finding *seen) {
    struct sweeping *sweeping = work->sweeping;
    struct triage triage;
    const char *name =
        sweep_finding_name(seen->signature, range->request.first_number + seen->index);
    g_autoptr(Finding) finding = examine_run(&triage, range, seen);
    if (!finding) {
        must(triage.error);
        return false;
    }
    const char *stem = shrink_and_save_finding(&triage, finding, sweeping->folder, name);
    progress_clear();
    printf("FINDING (%s):\n\n", finding->kind);
    print_finding(stem, finding->kind, selection_flags(triage.selection));
    putchar('\n');
    fflush(stdout);
    must(triage.error);
    return true;
}

static void show_start(struct sweeping *sweeping, double core_seconds_left) {
    const struct shard *shard = sweeping->shard;
    fprintf(stderr, "Shard %d of the sweep %s: %s", shard->index, describe_sweep(&shard->sweep),
            counted(shard_size(shard), "board"));
    if (shard->census.boards > 0)
        fprintf(stderr, ", of which %s are done", with_commas(shard->census.boards));
    fputs(".\n", stderr);
    if (shard->census.boards == shard_size(shard))
        fputs("Nothing is checked again.\n", stderr);
    double seconds_left = core_seconds_left / smaller(sweeping->jobs, core_count());
    if (seconds_left > 3600)
        fprintf(stderr,
                "This will take about %s with %s (%s core-hours).\n"
                "It can be stopped and resumed, or shared among machines with --shard.\n",
                duration_of(seconds_left), counted((uint64_t)sweeping->jobs, "job"),
                with_commas((uint64_t)(core_seconds_left / 3600)));
}

static void show_progress(struct sweeping *sweeping, double boards_a_second) {
    const struct shard *shard = sweeping->shard;
    const struct census *census = &shard->census;
    progress_show("%.1f%% done, %s boards/s, longest %d, %s, %s left",
                  100 * (double)census->boards / (double)shard_size(shard),
                  with_commas((uint64_t)boards_a_second), MAX(census->longest, 0),
                  counted(census->disagreements, "disagreement"),
                  duration_of((double)(shard_size(shard) - census->boards) / boards_a_second));
}

// Saves its new findings. A range counts once every part is through it. False if it cannot be.
static bool count_range(struct work *work, const struct driver_run *range) {
    struct shard *shard = work->sweeping->shard;
    uint64_t first = range->request.first_number;
    FOR_EACH (struct finding *, seen, range->findings) {
        bool is_death = !is_of_kind(seen, DISAGREEMENT);
        bool is_new = !json_object_get(shard->census.findings, seen->signature);
        if ((is_new || is_death) && !save_failure(work, range, seen))
            return false;
        census_note_finding(&shard->census, seen->signature, first + seen->index);
        work->sweeping->has_met_death |= is_death;
    }
    if (work->sweeping->has_met_death)
        return false;
    struct census *census = &work->range;
    census->disagreements += range->findings->len;
    count_asked(census->asked, range->request.selection, job_activity(range->job)->asked, NULL);
    const struct selection *selection = work->sweeping->selection;
    if (range->request.selection != part_at(selection, selection->parts->len - 1))
        return true;
    for (size_t i = 0; i < range->request.count; i++)
        census_count(census, first + i, job_answers(range->job)[i]);
    census_credit(census, shard->sweep.build, census->boards);
    census_add(&shard->census, census);
    census_free(census);
    *census = census_new();
    return true;
}

static void start_ranges(struct work *work, int running) {
    int jobs = work->sweeping->jobs;
    while (running < jobs && work->ranges.length < (guint)(LEAD * jobs) && work->next < work->end) {
        uint64_t count = work->rate > 0 ? (uint64_t)(work->rate * RANGE_SECONDS) : FIRST_RANGE;
        count = MIN((MIN(count, LONGEST_RANGE) / BULK_BOARDS + 1) * BULK_BOARDS,
                    work->end - work->next);
        for (guint part = 0; part < work->sweeping->selection->parts->len; part++, running++) {
            struct request request = request_for(work->sweeping, part, work->next, count);
            g_queue_push_tail(&work->ranges, driver_start(&request));
        }
        work->next += count;
    }
}

// Returns how many are still running.
static int await_ranges(struct work *work) {
    int running = 0;
    for (GList *link = work->ranges.head; link; link = link->next) {
        struct driver_run *range = link->data;
        bool was_over = range->is_over;
        running += !driver_poll(range, running ? 0 : 0.005);
        must(range->error);
        if (range->is_over && !was_over && !range->is_cut_short &&
            range->reached == range->request.count)
            work->rate = (double)range->request.count / (range->ended - range->started);
    }
    return running;
}

static void run_ranges(struct work *work) {
    struct sweeping *sweeping = work->sweeping;
    struct shard *shard = sweeping->shard;
    uint64_t done_before = shard->census.boards;
    double started = now();
    double saved = started;
    double cpu_before = children_cpu_seconds() - shard->core_seconds;
    for (bool goes_on = true;
         goes_on && !stop_requested() && shard->census.boards < shard_size(shard);) {
        start_ranges(work, await_ranges(work));
        while (goes_on && work->ranges.head &&
               ((struct driver_run *)work->ranges.head->data)->is_over) {
            g_autoptr(DriverRun) range = g_queue_pop_head(&work->ranges);
            must(range->error);
            goes_on = !range->is_cut_short && count_range(work, range);
            shard->core_seconds = children_cpu_seconds() - cpu_before;
            show_progress(sweeping,
                          (double)(shard->census.boards - done_before + 1) / (now() - started));
        }
        if (now() - saved >= CHECKPOINT_SECONDS) {
            shard_save(shard, sweeping->folder);
            saved = now();
        }
    }
    g_queue_clear_full(&work->ranges, (GDestroyNotify)driver_free);
}

void check_rest_of_shard(struct sweeping *sweeping) {
    struct shard *shard = sweeping->shard;
    struct work work = {.sweeping = sweeping,
                        .ranges = G_QUEUE_INIT,
                        .next = shard_start(&shard->sweep, shard->index) + shard->census.boards,
                        .end = shard_start(&shard->sweep, shard->index + 1)};
    double seconds_left = 0;
    for (guint part = 0; part < sweeping->selection->parts->len; part++) {
        work.rate = sample_rate(&work, part);
        seconds_left += work.rate > 0 ? (double)(work.end - work.next) / work.rate : 0;
    }
    show_start(sweeping, seconds_left);
    if (work.next == work.end)
        return;
    strings_merge(shard->skipped, sweeping->selection->choice->skipped);
    work.range = census_new();
    run_ranges(&work);
    census_free(&work.range);
    shard_save(shard, sweeping->folder);
}
