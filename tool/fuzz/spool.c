#include "tool/fuzz/spool.h"

#include "tool/base/stop.h"

#include <inttypes.h>

#define SUSPECT "suspect-"

void spool_board_in_hand(const struct inquiry *inquiry, bool is_certain) {
    struct counters *counters = inquiry->worker->counters;
    const struct rules *rules = inquiry->worker->launch.puzzle->rules;
    if (!counters->in_hand)
        return;
    g_autofree ts_board *board =
        board_from_bytes(history_board(counters, rules, counters->executions - 1), rules);
    g_autofree char *text = text_of_board(board);
    g_autofree char *path =
        g_strdup_printf("%s/" SPOOL_FOLDER "/%s" SPOOLED_NAME, inquiry->worker->folder,
                        is_certain ? "" : SUSPECT, counters->process_start, counters->executions);
    write_text(path, text, WRITE_OVER, &inquiry->filer->campaign->error);
}

// The boards that the failing process checked, as far back as the ring still has them. NULL if
// none.
static struct history *history_of(const struct worker *worker, const char *path) {
    const struct rules *rules = worker->launch.puzzle->rules;
    struct counters *counters = worker->counters;
    if (!counters)
        return history_load(path, worker->launch.puzzle, NULL);
    g_auto(GStrv) parts = g_strsplit(base_name(path), "-", -1);
    guint count = g_strv_length(parts);
    if (count < 3)
        return NULL;
    uint64_t first = g_ascii_strtoull(parts[count - 2], NULL, 10);
    uint64_t end = g_ascii_strtoull(parts[count - 1], NULL, 10);
    // An engine that is still at work writes over the oldest meanwhile.
    uint64_t span =
        history_capacity(rules) - (worker->process.supervisor ? history_capacity(rules) / 8 : 0);
    first = MAX(first, counters->executions > span ? counters->executions - span : 0);

    struct history *history = history_new(ASK_A_SHARE);
    for (uint64_t execution = first; execution < end; execution++)
        g_ptr_array_add(history->boards,
                        board_from_bytes(history_board(counters, rules, execution), rules));
    return history;
}

static struct evidence *unrepeatable(struct inquiry *inquiry, const ts_board *board) {
    const struct launch *launch = &inquiry->worker->launch;
    struct failure *failure = g_steal_pointer(&inquiry->hang);
    if (!failure) {
        g_autoptr(GPtrArray) names = subject_names(launch->subject, launch->puzzle, false);
        failure = g_new0(struct failure, 1);
        failure->solver = strings_join(names, " or ");
        failure->log = inquiry->worker->log ? worker_log(inquiry->worker) : NULL;
    }
    return unrepeatable_evidence(board, failure);
}

// The history is in memory only, so it is written out with the board.
static void keep_for_next_call(struct inquiry *inquiry, const char *path,
                               const struct history *history) {
    inquiry->filer->has_unexamined = true;
    g_autofree char *kept = g_strconcat(path, ".in", NULL);
    if (history && inquiry->worker->counters && history_save(history, path, NULL))
        rename(path, kept);
}

static void examine_file(struct inquiry *inquiry, const char *path, bool is_certain) {
    const struct launch *launch = &inquiry->worker->launch;
    g_autofree ts_board *board = read_engine_input(path, launch->puzzle);
    if (!board)
        return;
    if (!hashes_have(inquiry->failed, board_hash(board))) {
        struct triage triage = triage_for(inquiry->filer, launch->subject, launch->puzzle);
        triage.is_cut_short = seconds_since_stop() > 2;
        g_autoptr(Evidence) evidence = reproduce(&triage, board, NULL);
        g_autoptr(History) history = evidence ? NULL : history_of(inquiry->worker, path);
        if (history)
            evidence = reproduce(&triage, board, history);
        if (!evidence && triage.is_cut_short) {
            keep_for_next_call(inquiry, path, history);
            return;
        }
        if (!evidence && is_certain)
            evidence = unrepeatable(inquiry, board);
        if (evidence) {
            hashes_add(inquiry->failed, board_hash(board));
            if (inquiry->pool)
                pool_withhold(inquiry->pool, board, triage.error);
            file_evidence(inquiry->filer, &triage, inquiry->run, evidence);
        }
    }
    if (!inquiry->filer->campaign->error)
        remove(path);
}

// What an earlier call left is looked into to the last, since the next step clears it away.
static bool should_examine(const struct inquiry *inquiry) {
    return inquiry->pool ? !should_end(inquiry->filer) : !inquiry->filer->campaign->error;
}

void examine_spool(struct inquiry *inquiry) {
    g_autoptr(GPtrArray) paths = list_starting_with(inquiry->worker->folder, SPOOL_FOLDER "/");
    for (guint i = 0; i < paths->len && should_examine(inquiry); i++) {
        const char *path = paths->pdata[i];
        bool is_kept = g_str_has_suffix(path, ".in") && inquiry->pool;
        if (!is_kept && !g_str_has_suffix(path, ".history"))
            examine_file(inquiry, path, !g_str_has_prefix(base_name(path), SUSPECT));
    }
}

bool has_crash_files(const struct worker *worker) {
    g_autoptr(GPtrArray) paths = list_starting_with(worker->folder, worker->launch.engine->crashes);
    return paths->len > 0;
}

void examine_all(struct inquiry *inquiry) {
    examine_spool(inquiry);
    // The spool has the same failures with their histories, so one that passes here is nothing new.
    const struct engine *engine = inquiry->worker->launch.engine;
    const char *const starts[] = {engine->crashes, engine->timeouts};
    for (size_t s = 0; s < G_N_ELEMENTS(starts); s++) {
        g_autoptr(GPtrArray) paths = list_starting_with(inquiry->worker->folder, starts[s]);
        for (guint i = 0; i < paths->len && should_examine(inquiry); i++)
            examine_file(inquiry, paths->pdata[i],
                         s == 0 && g_hash_table_size(inquiry->failed) == 0);
    }
}

// A planted bug and the kernels can be had again by name. A file has to be given again.
static struct subject *subject_of_run(const struct run *run, const struct subject *current) {
    struct solver_options options = {.mutant = run->origin.mutant,
                                     .sanitizer = current->memory_folder ? "memory" : NULL};
    return run->origin.chosen ? NULL : subject_new(&options, run->origin.puzzle, 0, NULL);
}

static bool has_flagged_files(const struct worker *worker) {
    g_autoptr(GPtrArray) spooled = list_starting_with(worker->folder, SPOOL_FOLDER "/");
    return spooled->len > 0 || has_crash_files(worker);
}

// A worker's folder is work/PUZZLE/RUN-..., with the run's place in the report.
void examine_leftovers(struct filer *filer, const struct subject *subject) {
    struct campaign *campaign = filer->campaign;
    for (size_t i = 0; i < campaign->record.runs->len; i++) {
        struct run *run = run_at(&campaign->record, i);
        g_autofree char *start = g_strdup_printf("work/%s/%zu-", run->origin.puzzle->name, i);
        g_autoptr(GPtrArray) folders = list_starting_with(campaign->folder, start);
        g_autoptr(Subject) own = folders->len ? subject_of_run(run, subject) : NULL;
        bool is_at_hand =
            own || (subject_covers(subject, run->origin.puzzle) &&
                    origin_of(subject, run->origin.puzzle, NULL).chosen == run->origin.chosen);
        for (guint f = 0; f < folders->len; f++) {
            struct worker worker = {.launch = {.subject = own ? own : subject,
                                               .puzzle = run->origin.puzzle,
                                               .engine = run->origin.engine},
                                    .folder = folders->pdata[f]};
            g_autoptr(GHashTable) failed = hashes_new();
            if (is_at_hand)
                examine_all(&(struct inquiry){
                    .filer = filer, .worker = &worker, .run = run, .failed = failed});
            else if (has_flagged_files(&worker))
                bad_input(&campaign->error,
                          "%s holds a failure of %s that is not filed yet; resume with that "
                          "--solver first",
                          campaign->folder, origin_solvers(run->origin));
        }
    }
}
