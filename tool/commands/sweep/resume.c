// Takes a shard's lock, and reads its checkpoint.
#include "fuzz/driver/source_id.h"
#include "tool/commands/sweep/sweep.h"

// Two processes that are given one shard take turns, and the second finds it done.
static void lock_shard(const struct sweeping *sweeping) {
    const char *path = formatted("%s/.lock-%d", sweeping->folder, sweeping->shard->index);
    if (take_lock(path))
        return;
    fputs("Another process is at work on this shard; waiting for it.\n", stderr);
    do {
        if (stop_requested())
            broken("stopped while waiting for the shard");
        nap(0.1);
    } while (!take_lock(path));
}

static void take_up_checkpoint(struct shard *shard, const char *path) {
    struct shard stored = shard_new();
    must(shard_load(&stored, path));
    check_same_sweep(&shard->sweep, &stored.sweep, path);
    if (stored.index != shard->index)
        bad_input("%s: this file holds shard %d", path, stored.index);
    if (stored.census.boards < shard_size(&stored))
        stored.sweep = shard->sweep;
    shard_free(shard);
    *shard = stored;
}

// Any other sound shard shows whose folder it is, and the first of this version says which build.
static void check_fits_folder(const struct shard *shard, const char *folder) {
    g_autoptr(GPtrArray) paths = strings_new();
    must(list_shards(folder, paths));
    bool is_settled = false;
    FOR_EACH_WHILE (const char *, path, paths, !is_settled) {
        struct shard stored = shard_new();
        if (!shard_load(&stored, path)) {
            check_same_sweep(&shard->sweep, &stored.sweep, path);
            is_settled = stored.sweep.version == shard->sweep.version;
        }
        shard_free(&stored);
    }
}

// Whether a stored id of a build, perhaps from another release, is of the same external solvers.
static bool has_solvers_of(const struct selection *selection, const char *id) {
    g_auto(GStrv) own = g_strsplit(selection_build_id(selection), "+", -1);
    g_auto(GStrv) stored = g_strsplit(id, "+", -1);
    bool is_same = g_strv_length(own) == g_strv_length(stored);
    int part = 1;
    FOR_EACH_WHILE (const struct selected *, solver, selection->solvers, is_same)
        if (solver->source)
            is_same = source_is_build(solver->source, stored[part++]);
    return is_same && g_strcmp0(own[part], stored[part]) == 0;
}

// Releases differ in how they hash a solver, and all the shards of a folder must name it alike.
static void name_build(struct sweeping *sweeping) {
    struct sweep *sweep = &sweeping->shard->sweep;
    g_autoptr(GPtrArray) paths = strings_new();
    list_shards(sweeping->folder, paths);
    sweep->build = selection_build_id(sweeping->selection);
    struct shard stored = shard_new();
    if (paths->len > 0 && !shard_load(&stored, paths->pdata[0]) && stored.sweep.build &&
        has_solvers_of(sweeping->selection, stored.sweep.build))
        sweep->build = joined(source_id(), strchrnul(stored.sweep.build, '+'));
    sweeping->build = sweep->build;
    shard_free(&stored);
}

void sweep_run(struct sweeping *sweeping) {
    struct shard *shard = sweeping->shard;
    const char *own = shard_path(sweeping->folder, shard);
    make_folders(sweeping->folder);
    lock_shard(sweeping);
    name_build(sweeping);
    if (path_exists(own)) {
        take_up_checkpoint(shard, own);
    } else {
        check_fits_folder(shard, sweeping->folder);
        shard_save(shard, sweeping->folder);
    }
    check_rest_of_shard(sweeping);
}
