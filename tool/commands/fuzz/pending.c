// Looks into the boards that a worker has flagged.
#include "tool/commands/fuzz/campaign.h"

static const char *const PREFIXES[] = {[CERTAIN] = "", [SUSPECT] = "suspect-", [SLOW] = "slow-"};

void save_current_board(const struct pending_failures *pending, enum suspicion suspicion) {
    struct counters *counters = pending->worker->counters;
    if (!counters->is_checking)
        return;
    g_autofree ts_board *board = worker_board(pending->worker);
    g_autofree char *text = text_of_board(board);
    const char *path =
        formatted("%s/" PENDING_FOLDER "/%s" PENDING_NAME, pending->worker->folder,
                  PREFIXES[suspicion], counters->process_start, counters->executions);
    write_text(path, text, WRITE_OVER);
}

// The boards that the failing process checked, as far back as the ring still has them. NULL if
// none.
static struct lead_up *lead_up_of(const struct worker *worker, const char *path) {
    const struct rules *rules = worker->launch.selection->puzzle->rules;
    struct counters *counters = worker->counters;
    if (!counters) {
        // If it is damaged, the board is tried alone.
        struct lead_up *stored = NULL;
        lead_up_load(path, worker->launch.selection->puzzle, &stored);
        return stored;
    }
    g_auto(GStrv) parts = g_strsplit(base_name(path), "-", -1);
    guint count = g_strv_length(parts);
    if (count < 3)
        return NULL;
    uint64_t first = g_ascii_strtoull(parts[count - 2], NULL, 10);
    uint64_t end = g_ascii_strtoull(parts[count - 1], NULL, 10);
    while (first < end && !is_in_history(counters, first))
        first++;

    struct lead_up *lead_up = lead_up_new(AS_CAMPAIGN);
    lead_up->calls_made = counters_activity(counters)->calls;
    for (uint64_t execution = first; execution < end; execution++)
        g_ptr_array_add(lead_up->boards,
                        board_from_bytes(history_board(counters, rules, execution), rules));
    return lead_up;
}

// What is known of a failure before its board is tried again.
static struct finding *failure_seen(struct pending_failures *pending, const ts_board *board) {
    if (pending->hang && board_hash(pending->hang->board) == board_hash(board))
        return g_steal_pointer(&pending->hang);
    const struct launch *launch = &pending->worker->launch;
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const struct selected *, solver, launch->selection->solvers)
        strings_add_each(names, solver->name);
    struct finding *finding = NEW(struct finding, .board = board_duplicate(board),
                                  .log = pending->worker->log ? worker_log(pending->worker) : NULL);
    g_strlcpy(finding->solver, strings_join(names, " or "), SOLVER_NAME_SIZE);
    return finding;
}

struct flagged {
    struct pending_failures *pending;
    const char *path;
    const struct lead_up *lead_up; // or NULL
};

// The lead-up is in memory only, so it is written out with the board.
static void keep_for_next_call(void *context, struct error *) {
    const struct flagged *flagged = context;
    flagged->pending->campaign->has_unexamined = true;
    if (flagged->lead_up && flagged->pending->worker->counters &&
        !lead_up_save(flagged->lead_up, flagged->path))
        rename(flagged->path, joined(flagged->path, ".in"));
}

static void examine_file(struct pending_failures *pending, const char *path,
                         enum suspicion suspicion) {
    const struct launch *launch = &pending->worker->launch;
    g_autofree ts_board *board = read_engine_input(path, launch->selection->puzzle);
    if (!board)
        return;
    if (!hashes_have(pending->failed, board_hash(board))) {
        struct triage triage = {.selection = launch->selection,
                                .variant = suspicion == SLOW ? PLAIN : SANITIZED,
                                .is_cut_short = seconds_since_stop() > 2};
        triage.expects_hang = suspicion == SLOW && pending->worker->counters &&
                              has_started_quickly(&pending->worker->watchdog);
        g_autoptr(LeadUp) lead_up = suspicion == SLOW ? NULL : lead_up_of(pending->worker, path);
        g_autoptr(Finding) seen = suspicion == CERTAIN && !pending->is_one_of_several
                                      ? failure_seen(pending, board)
                                      : NULL;
        struct flagged flagged = {pending, path, lead_up};
        ON_FAILURE(keep_for_next_call, &flagged);
        g_autoptr(Finding) finding =
            seen ? examine(&triage, seen, lead_up) : reproduce(&triage, board, lead_up);
        if (!finding && triage.is_cut_short) {
            must(triage.error);
            keep_for_next_call(&flagged, NULL);
            return;
        }
        if (finding) {
            hashes_add(pending->failed, board_hash(board));
            if (pending->pool)
                pool_withhold(pending->pool, board);
            add_finding(pending->campaign, &triage, pending->run, finding);
        }
    }
    if (!pending->is_one_of_several)
        remove(path);
}

// What an earlier call left is looked into to the last, since the next step clears it away.
static bool should_examine(const struct pending_failures *pending) {
    return !pending->pool || !should_end(pending->campaign);
}

void examine_pending(struct pending_failures *pending) {
    g_autoptr(GPtrArray) paths = list_starting_with(pending->worker->folder, PENDING_FOLDER "/");
    FOR_EACH_WHILE (const char *, path, paths, should_examine(pending)) {
        bool is_kept = g_str_has_suffix(path, ".in") && pending->pool;
        enum suspicion suspicion = SLOW;
        while (!g_str_has_prefix(base_name(path), PREFIXES[suspicion]))
            suspicion--;
        if (!is_kept && !g_str_has_suffix(path, ".history"))
            examine_file(pending, path, suspicion);
    }
}

bool has_crash_files(const struct worker *worker) {
    g_autoptr(GPtrArray) paths = list_starting_with(worker->folder, worker->launch.engine->crashes);
    return paths->len > 0;
}

void examine_engine_files(struct pending_failures *pending, const char *start, bool are_crashes) {
    g_autoptr(GPtrArray) paths = list_starting_with(pending->worker->folder, start);
    FOR_EACH_WHILE (const char *, path, paths, should_examine(pending))
        examine_file(pending, path,
                     are_crashes && g_hash_table_size(pending->failed) == 0 ? CERTAIN : SUSPECT);
}

void examine_all(struct pending_failures *pending) {
    examine_pending(pending);
    // The pending files have the same failures with their histories, so one that passes here is
    // nothing new.
    examine_engine_files(pending, pending->worker->launch.engine->crashes, true);
}
