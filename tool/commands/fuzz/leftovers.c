// The work/ folder that an earlier call has left, perhaps one of an earlier release.
#include "tool/commands/fuzz/campaign.h"

// Release 1.0 let an engine time a board out. These start the paths of its files.
static const char *const TIMEOUTS[] = {"timeout-", "afl/default/hangs/id:"};

// A planted bug and the kernels can be had again by name. A file has to be given again.
static const struct choice *choice_of_run(const struct run *run, const struct choice *current) {
    struct solver_options options = {.mutant = run->origin.mutant,
                                     .puzzle = run->origin.puzzle,
                                     .emulates = true,
                                     .sanitizer = current->memory_folder ? "memory" : NULL};
    bool has_solvers =
        !run->origin.chosen &&
        (!options.mutant || solver_find(options.puzzle, options.mutant, &(struct solver){0}, NULL));
    return has_solvers ? choice_new(&options) : current;
}

static bool has_flagged_files(const struct worker *worker) {
    g_autoptr(GPtrArray) files = list_starting_with(worker->folder, PENDING_FOLDER "/");
    return files->len > 0 || has_crash_files(worker);
}

// The parts that have the run's solvers, or none if one of those is missing. Earlier releases ran
// several external solvers in one process.
static GPtrArray *parts_of_run(const struct run *run, const struct selection *selection) {
    GPtrArray *parts = g_ptr_array_new();
    bool is_of_all = selection_label(selection) == run->origin.chosen;
    FOR_EACH (const struct selection *, part, selection->parts)
        if (is_of_all || selection_label(part) == run->origin.chosen)
            g_ptr_array_add(parts, (void *)part);
    return parts;
}

// A worker's folder is work/PUZZLE/RUN-..., with the run's place in the report.
void examine_leftovers(struct campaign *campaign) {
    for (size_t i = 0; i < campaign->record.runs->len; i++) {
        struct run *run = run_at(&campaign->record, i);
        const char *start = formatted("work/%s/%zu-", run->origin.puzzle->name, i);
        g_autoptr(GPtrArray) folders = list_starting_with(campaign->folder, start);
        if (folders->len == 0)
            continue;
        const struct choice *choice = choice_of_run(run, campaign->choice);
        g_autoptr(GPtrArray) parts = parts_of_run(run, selection_for(choice, run->origin.puzzle));
        FOR_EACH (const char *, folder, folders) {
            struct worker worker = {.launch.engine = run->origin.engine, .folder = folder};
            FOR_EACH (const struct selection *, part, parts) {
                g_autoptr(GHashTable) failed = hashes_new();
                worker.launch.selection = part;
                struct pending_failures pending = {campaign, &worker, run, .failed = failed,
                                                   .is_one_of_several = parts->len > 1};
                examine_all(&pending);
                for (size_t t = 0; t < G_N_ELEMENTS(TIMEOUTS); t++)
                    examine_engine_files(&pending, TIMEOUTS[t], false);
            }
            if (parts->len == 0 && has_flagged_files(&worker))
                bad_input("%s holds a failure of %s that is not saved yet; resume with that "
                          "--solver first",
                          campaign->folder, origin_solvers(run->origin));
        }
    }
}
