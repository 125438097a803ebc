// Neither engine has a timeout that could fire. They go by the clock, so a busy machine would
// accuse a sound solver, and the worker's watchdog goes by CPU time.
#include "tool/commands/fuzz/engines.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum { LONGEST_INPUT = 1 << 20 }; // as AFL++ has it

static const char POOL[] = "../" POOL_FOLDER;

// Any target serves a file of rules.
static const char *target_name(const struct puzzle *puzzle) {
    return puzzle->file ? library_solvers[0].rules->name : puzzle->name;
}

char *target_path(const struct launch *launch) {
    g_autofree char *name =
        g_strdup_printf("%s-%s", target_name(launch->puzzle), launch->engine->name);
    return selection_built_file(launch->selection, name);
}

static char *mutator_path(const struct puzzle *puzzle) {
    g_autofree char *name = g_strconcat(target_name(puzzle), "-mutator.so", NULL);
    return home_target(name);
}

static void fuzz_with_libfuzzer(const struct launch *launch, struct command *command) {
    static const char *const flags[] = {
        "-timeout=0",
        "-rss_limit_mb=0", // a solver that leaks is not wrong; the worker starts it afresh
        "-malloc_limit_mb=2048",
        "-use_cmp=0",       // or a seed does not repeat
        "-reduce_inputs=0", // a board that is shorter in bytes is no better
        "-len_control=0",
        "-mutate_depth=1", // the mutator stacks its own edits
        "-entropic=0",     // with this many features it costs more than it finds
        "-detect_leaks=0",
        "-print_funcs=0",
        NULL,
    };
    g_ptr_array_add(command->arguments, target_path(launch));
    strings_add(command->arguments, "-seed=%" PRIu32, launch->seed);
    strings_add(command->arguments, "-max_len=%zu",
                MIN(launch->puzzle->rules->text_size, LONGEST_INPUT));
    strings_add(command->arguments, "-reload=%d", launch->has_company);
    strings_add_all(command->arguments, flags);
    strings_add(command->arguments, "-artifact_prefix=%s/", command->folder);
    strings_add(command->arguments, "%s/%s", command->folder, POOL);
    command->out = 0; // only a solver prints there
}

static void fuzz_with_afl(const struct launch *launch, struct command *command) {
    static const char *const settings[] = {
        "AFL_CUSTOM_MUTATOR_LIBRARY=./mutator.so",
        "AFL_CUSTOM_MUTATOR_ONLY=1",
        "AFL_DISABLE_TRIM=1",
        "AFL_FAST_CAL=1",
        // In minutes; the default is 30. AFL++ 4.00c would sleep to warn that it does not know it.
        "AFL_SYNC_TIME=1",
        "AFL_IGNORE_UNKNOWN_ENVS=1",
        "AFL_NO_UI=1",
        // It would refuse a busy machine, and the settings of most desktops.
        "AFL_TRY_AFFINITY=1",
        "AFL_SKIP_CPUFREQ=1",
        "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
        NULL,
    };
    GPtrArray *arguments = command->arguments;
    strings_add_each(arguments, "afl-fuzz", "-i", SEEDS_FOLDER, "-o", "afl", "-t", "600000", "-m",
                     "none", "-s");
    strings_add(arguments, "%" PRIu32, launch->seed);
    // Only a main instance imports from a foreign folder. It also takes its queue in order instead
    // of by weight, which finds deep bugs later, so an instance that is alone is not one.
    if (launch->has_company)
        strings_add_each(arguments, "-M", "default", "-F", POOL);
    strings_add(arguments, "--");
    g_ptr_array_add(arguments, target_path(launch));
    strings_add_all(command->environment, settings);
}

const struct engine engines[ENGINES] = {
    {
        .name = "libfuzzer",
        .variant = LIBFUZZER,
        .packages = "clang libclang-rt-dev",
        .fuzz = fuzz_with_libfuzzer,
        .crashes = "crash-",
        .timeouts = "timeout-",
    },
    {
        .name = "afl",
        .variant = AFL,
        .packages = "afl++",
        .program = "afl-fuzz",
        .fuzz = fuzz_with_afl,
        .queue = "afl/default/queue/id:",
        .crashes = "afl/default/crashes/id:",
        .timeouts = "afl/default/hangs/id:",
    },
};

const struct engine *engine_named(const char *name) {
    for (int i = 0; i < ENGINES; i++)
        if (strcmp(engines[i].name, name) == 0)
            return &engines[i];
    return NULL;
}

const struct engine *engine_argument(const struct usage *usage, const char *name) {
    if (name && !engine_named(name))
        refuse(usage, "--engine must be libfuzzer or afl, not '%s'", name);
    return name ? engine_named(name) : NULL;
}

bool engine_is_ready(const struct launch *launch, GError **error) {
    const struct engine *engine = launch->engine;
    const char *other = engines[engine == engines].name;
    g_autofree char *program = engine->program ? g_find_program_in_path(engine->program) : NULL;
    if (engine->program && !program)
        return broken(error,
                      "%s is not on PATH. Install it: apt-get install %s\nOr use the other engine "
                      "alone: --engine %s",
                      engine->program, engine->packages, other);
    g_autofree char *target = target_path(launch);
    if (!path_exists(target))
        return broken(error,
                      "%s was not built. ./run build says why; it needs: apt-get install %s\nOr "
                      "use the other engine alone: --engine %s",
                      target, engine->packages, other);
    g_autofree char *mutator = mutator_path(launch->puzzle);
    return is_current_build(target, error) &&
           (engine->variant != AFL || is_current_build(mutator, error)) &&
           selection_has_variant(launch->selection, engine->variant, error);
}

// AFL++ dies if a seed vanishes as it starts, and a board that fails is taken out of the pool. So
// each instance has seeds of its own.
bool engine_furnish(const struct launch *launch, const char *folder, GError **error) {
    if (launch->engine->variant != AFL)
        return true;
    g_autofree char *mutator = mutator_path(launch->puzzle);
    g_autofree char *mutator_link = g_build_filename(folder, "mutator.so", NULL);
    if (symlink(mutator, mutator_link) != 0)
        return broken(error, "%s: cannot make a link here: %s", folder, strerror(errno));

    g_autofree char *pool = g_build_filename(folder, POOL, NULL);
    g_autofree char *seeds = g_build_filename(folder, SEEDS_FOLDER, NULL);
    g_autoptr(GPtrArray) inputs = list_starting_with(pool, "");
    bool ok = make_folders(seeds, error);
    for (guint i = 0; ok && i < inputs->len; i++) {
        g_autofree char *seed = g_build_filename(seeds, base_name(inputs->pdata[i]), NULL);
        g_autofree char *text =
            link(inputs->pdata[i], seed) == 0 ? NULL : read_file(inputs->pdata[i], NULL, NULL);
        ok = !text || write_text(seed, text, WRITE_DISPOSABLE, error);
    }
    return ok;
}
