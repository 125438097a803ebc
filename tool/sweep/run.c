// Checks a shard's boards on every thread, a round at a time. Between rounds all the boards up to
// some number are done, which is what a checkpoint needs.
#include "fuzz/shrink.h"
#include "tool/base/clock.h"
#include "tool/checking/solvers.h"
#include "tool/corpus/board_file.h"
#include "tool/sweep/sweep.h"

#include <omp.h>
#include <string.h>
#include <unistd.h>

static const double ROUND_SECONDS = 0.5;
static const double CHECKPOINT_SECONDS = 1;

enum { CHUNK = 128, SAMPLE_CHUNKS = 64 };

struct lane {
    struct checker checker;
    struct census census;
    ts_board boards[CHUNK];
};

struct sweeping {
    struct shard *shard;
    const char *folder;
    int jobs;
    struct lane *lanes;
    const struct sweep_observer *observer;
    struct trouble *trouble;
};

static bool fails_alone(struct checker *checker, const ts_board *board,
                        char signature[SIGNATURE_MAX]) {
    int answer;
    struct verdict verdict;
    if (check(checker, board, 1, &answer, &verdict) == 1)
        return false;
    verdict_signature(&verdict, signature);
    return true;
}

static void check_chunk(const struct sweep *sweep, struct lane *lane, uint64_t first,
                        size_t count) {
    ts_board *boards = lane->boards;
    int answers[CHUNK];
    for (size_t i = 0; i < count; i++)
        sweep->puzzle->numbering->board_at(sweep->size, first + i, &boards[i]);
    struct verdict verdict;
    size_t failed = check(&lane->checker, boards, count, answers, &verdict);
    // The check stops at one verdict, so the boards are then asked about one by one.
    for (size_t i = 0; i < count; i++) {
        census_count(&lane->census, first + i, answers[i]);
        char signature[SIGNATURE_MAX];
        if (i == failed)
            verdict_signature(&verdict, signature);
        else if (failed == count || !fails_alone(&lane->checker, &boards[i], signature))
            continue;
        lane->census.disagreements++;
        census_note_finding(&lane->census, signature, first + i);
    }
}

// The chunks start `stride` apart, and none goes past `end`.
static struct census check_chunks(const struct sweeping *sweeping, uint64_t first, uint64_t chunks,
                                  uint64_t stride, uint64_t end) {
#pragma omp parallel for num_threads(sweeping->jobs) schedule(dynamic)
    for (uint64_t chunk = 0; chunk < chunks; chunk++) {
        uint64_t start = first + chunk * stride;
        if (start < end)
            check_chunk(&sweeping->shard->sweep, &sweeping->lanes[omp_get_thread_num()], start,
                        end - start < CHUNK ? end - start : CHUNK);
    }
    struct census sum = {0};
    for (int i = 0; i < sweeping->jobs; i++) {
        census_add(&sum, &sweeping->lanes[i].census);
        sweeping->lanes[i].census = (struct census){0};
    }
    return sum;
}

struct likeness {
    struct checker *checker;
    const char *signature;
};

static int first_alike(void *context, const ts_board *candidates, int count) {
    const struct likeness *likeness = context;
    for (int i = 0; i < count; i++) {
        char signature[SIGNATURE_MAX];
        if (fails_alone(likeness->checker, &candidates[i], signature) &&
            strcmp(signature, likeness->signature) == 0)
            return i;
    }
    return SHRINK_NONE_FAILS;
}

static bool file_finding(const struct sweeping *sweeping, const struct sweep_finding *finding) {
    const struct sweep *sweep = &sweeping->shard->sweep;
    struct checker *checker = &sweeping->lanes[0].checker;
    ts_board original;
    sweep->puzzle->numbering->board_at(sweep->size, finding->number, &original);
    ts_board board = original;
    shrink(sweep->puzzle, &board, 1, first_alike, &(struct likeness){checker, finding->signature});
    int answer;
    struct verdict verdict;
    char *account = check(checker, &board, 1, &answer, &verdict) == 0
                        ? describe_verdict(checker, &board, &verdict)
                        : must_have(strdup("It passes alone, and fails only in the sweep's batch. "
                                           "To see that again, run this "
                                           "shard in a new folder.\n"));
    struct path stem = path_of("%s/%s", sweeping->folder, sweep_finding_stem(sweep, finding).text);
    bool saved = make_folder_for(stem.text, sweeping->trouble) &&
                 write_text(path_of("%s.orig", stem.text).text, text_of_board(&original).text,
                            WRITE_OVER, sweeping->trouble) &&
                 save_board(stem.text, &board, answer, WRITE_OVER, sweeping->trouble);
    if (saved)
        sweeping->observer->on_finding(sweeping->observer->context,
                                       path_of("%s.in", stem.text).text, account);
    free(account);
    return saved;
}

// A finding is new if its board is in the round that starts at `first`.
static bool file_new_findings(const struct sweeping *sweeping, uint64_t first) {
    const struct census *census = &sweeping->shard->census;
    for (int i = 0; i < census->finding_count; i++)
        if (census->findings[i].number >= first && !file_finding(sweeping, &census->findings[i]))
            return false;
    return true;
}

// Boards differ in cost along the numbering, so the sample is spread over what is left.
static double sample_rate(const struct sweeping *sweeping, uint64_t next, uint64_t end) {
    uint64_t chunks = SAMPLE_CHUNKS * (uint64_t)sweeping->jobs;
    uint64_t stride = (end - next) / chunks;
    // An odd step, since a round one would meet only round patterns of walls.
    stride = stride < CHUNK ? CHUNK : stride - scramble(stride) % (stride / 16);
    double start = now();
    uint64_t boards = check_chunks(sweeping, next, chunks, stride, end).boards;
    return (double)boards / (now() - start);
}

static bool run_rounds(const struct sweeping *sweeping) {
    struct shard *shard = sweeping->shard;
    const struct sweep_observer *observer = sweeping->observer;
    uint64_t first = shard_start(&shard->sweep, shard->index) + shard->census.boards;
    uint64_t end = shard_start(&shard->sweep, shard->index + 1);
    double rate = first < end ? sample_rate(sweeping, first, end) : 1;
    observer->on_start(observer->context, shard, (double)(end - first) / rate);
    double started = now();
    double saved = started;
    bool ok = true;
    for (uint64_t next = first; ok && next < end && !stop_requested();) {
        double round_start = now();
        double cpu = cpu_seconds();
        uint64_t chunks = (uint64_t)(rate * ROUND_SECONDS / CHUNK) + (uint64_t)sweeping->jobs;
        struct census round = check_chunks(sweeping, next, chunks, CHUNK, end);
        rate = (double)round.boards / (now() - round_start);
        census_add(&shard->census, &round);
        shard->core_seconds += cpu_seconds() - cpu;
        ok = file_new_findings(sweeping, next);
        next += round.boards;
        if (ok && now() - saved >= CHECKPOINT_SECONDS) {
            ok = shard_save(shard, sweeping->folder, sweeping->trouble);
            saved = now();
        }
        observer->on_progress(observer->context, shard, (double)(next - first) / (now() - started));
    }
    return ok && (first == end || shard_save(shard, sweeping->folder, sweeping->trouble));
}

// Two processes that are given one shard take turns, and the second finds it done.
static bool lock_shard(const struct sweeping *sweeping, int *lock) {
    struct path path = path_of("%s/.lock-%d", sweeping->folder, sweeping->shard->index);
    enum lock result = take_lock(path.text, lock, sweeping->trouble);
    if (result == LOCK_BUSY)
        sweeping->observer->on_wait(sweeping->observer->context);
    while (result == LOCK_BUSY && !stop_requested()) {
        nap(0.1);
        result = take_lock(path.text, lock, sweeping->trouble);
    }
    return result == LOCK_TAKEN || broken(sweeping->trouble, "stopped while waiting for the shard");
}

static bool is_of_this_sweep(const struct sweeping *sweeping, const char *path,
                             const struct shard *stored) {
    const struct sweep *sweep = &sweeping->shard->sweep;
    return same_sweep(&stored->sweep, sweep) ||
           bad_input(sweeping->trouble, "%s: this is of the sweep %s, not %s; use another folder",
                     path, describe_sweep(&stored->sweep).text, describe_sweep(sweep).text);
}

// With no checkpoint of its own, any other sound shard shows whose folder it is.
static bool resume(const struct sweeping *sweeping) {
    struct shard *shard = sweeping->shard;
    struct path own = shard_path(sweeping->folder, shard);
    struct shard stored = {0};
    if (path_exists(own.text)) {
        bool ok =
            shard_load(&stored, own.text, sweeping->trouble) &&
            is_of_this_sweep(sweeping, own.text, &stored) &&
            (stored.index == shard->index ||
             bad_input(sweeping->trouble, "%s: this file holds shard %d", own.text, stored.index));
        *shard = stored;
        return ok;
    }
    struct strings paths = {0};
    bool ok = list_shards(sweeping->folder, &paths, sweeping->trouble);
    for (size_t i = 0; ok && i < paths.count; i++)
        if (shard_load(&stored, paths.items[i], &(struct trouble){0})) {
            ok = is_of_this_sweep(sweeping, paths.items[i], &stored);
            strings_free(&stored.skipped);
            break;
        }
    strings_free(&paths);
    return ok && shard_save(shard, sweeping->folder, sweeping->trouble);
}

bool sweep_run(struct shard *shard, const char *folder, int jobs,
               const struct sweep_observer *observer, struct trouble *trouble) {
    struct sweeping sweeping = {shard,    folder, jobs, allocate((size_t)jobs, sizeof(struct lane)),
                                observer, trouble};
    bool ok = true;
    for (int i = 0; ok && i < jobs; i++) {
        ok = open_checker(&sweeping.lanes[i].checker, shard->sweep.puzzle, shard->sweep.mutant,
                          trouble);
        sweeping.lanes[i].checker.skip_twins = true;
    }
    int lock = -1;
    ok = ok && make_folders(folder, trouble) && lock_shard(&sweeping, &lock) && resume(&sweeping);
    if (ok && shard->census.boards < shard_size(shard))
        list_skipped_kernels(&sweeping.lanes[0].checker, &shard->skipped);
    ok = ok && run_rounds(&sweeping);
    if (lock >= 0)
        close(lock);
    for (int i = 0; i < jobs; i++)
        checker_close(&sweeping.lanes[i].checker);
    free(sweeping.lanes);
    return ok;
}
