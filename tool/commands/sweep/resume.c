// Takes a shard's lock, and reads its checkpoint.
#include "fuzz/driver/source_id.h"
#include "tool/commands/sweep/sweep.h"

// Two processes that are given one shard take turns, and the second finds it done.
static bool lock_shard(const struct sweeping *sweeping, int *lock, GError **error) {
    const char *path = formatted("%s/.lock-%d", sweeping->folder, sweeping->shard->index);
    enum lock result = take_lock(path, lock, error);
    if (result == LOCK_BUSY)
        fputs("Another process is at work on this shard; waiting for it.\n", stderr);
    while (result == LOCK_BUSY && !stop_requested()) {
        nap(0.1);
        result = take_lock(path, lock, error);
    }
    return result == LOCK_TAKEN || broken(error, "stopped while waiting for the shard");
}

static bool take_up_checkpoint(struct shard *shard, const char *path, GError **error) {
    struct shard stored = shard_new();
    bool ok = shard_load(&stored, path, error) &&
              is_same_sweep(&shard->sweep, &stored.sweep, path, error) &&
              (stored.index == shard->index ||
               bad_input(error, "%s: this file holds shard %d", path, stored.index));
    if (ok && stored.census.boards < shard_size(&stored))
        stored.sweep = shard->sweep;
    shard_free(ok ? shard : &stored);
    if (ok)
        *shard = stored;
    return ok;
}

// Any other sound shard shows whose folder it is, and the first of this version says which build.
static bool fits_folder(const struct shard *shard, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = strings_new();
    bool ok = list_shards(folder, paths, error);
    bool is_settled = false;
    FOR_EACH_WHILE (const char *, path, paths, ok && !is_settled) {
        struct shard stored = shard_new();
        if (shard_load(&stored, path, NULL)) {
            ok = is_same_sweep(&shard->sweep, &stored.sweep, path, error);
            is_settled = stored.sweep.version == shard->sweep.version;
        }
        shard_free(&stored);
    }
    return ok;
}

// Releases differ in how they hash a solver, and all the shards of a folder must name it alike.
static void name_build(struct sweeping *sweeping) {
    struct sweep *sweep = &sweeping->shard->sweep;
    g_autoptr(GPtrArray) paths = strings_new();
    list_shards(sweeping->folder, paths, NULL);
    sweep->build = selection_build_id(sweeping->selection, sweep->puzzle);
    struct shard stored = shard_new();
    if (paths->len > 0 && shard_load(&stored, paths->pdata[0], NULL) && stored.sweep.build &&
        selection_has_solvers_of(sweeping->selection, sweep->puzzle, stored.sweep.build))
        sweep->build = joined(source_id(), strchrnul(stored.sweep.build, '+'));
    sweeping->build = sweep->build;
    shard_free(&stored);
}

bool sweep_run(struct sweeping *sweeping, GError **error) {
    struct shard *shard = sweeping->shard;
    const char *own = shard_path(sweeping->folder, shard);
    int lock = 0;
    bool ok = make_folders(sweeping->folder, error) && lock_shard(sweeping, &lock, error);
    name_build(sweeping);
    if (ok && path_exists(own))
        ok = take_up_checkpoint(shard, own, error);
    else if (ok)
        ok = fits_folder(shard, sweeping->folder, error) &&
             shard_save(shard, sweeping->folder, error);
    ok = ok && check_rest_of_shard(sweeping, error);
    close_file(&lock);
    return ok;
}
