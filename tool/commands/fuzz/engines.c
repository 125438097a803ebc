// Neither engine has a timeout that could fire. They go by the clock, so a busy machine would
// accuse a sound solver, and the worker's watchdog goes by CPU time.
#include "tool/commands/fuzz/engines.h"

enum { LONGEST_INPUT = 1 << 20 }; // as AFL++ has it

static const char POOL[] = "../" POOL_FOLDER;

const char *target_path(const struct selection *selection, const struct engine *engine) {
    return built_file(selection->choice, joined(selection->puzzle->target, "-", engine->name));
}

static const char *mutator_path(const struct puzzle *puzzle) {
    return home_target(joined(puzzle->target, "-mutator.so"));
}

static void fuzz_with_libfuzzer(const struct launch *launch, struct command *command) {
    strings_add_each(command->arguments, target_path(launch->selection, launch->engine));
    strings_add(command->arguments, "-seed=%" PRIu32, launch->seed);
    strings_add(command->arguments, "-max_len=%zu",
                MIN(launch->selection->puzzle->rules->text_size, LONGEST_INPUT));
    strings_add(command->arguments, "-reload=%d", launch->has_company);
    strings_add_each(command->arguments, "-timeout=0", "-len_control=0", "-detect_leaks=0",
                     "-print_funcs=0");
    strings_add_each(command->arguments, "-rss_limit_mb=0", // a solver that leaks is started afresh
                     "-use_cmp=0",                          // or a seed does not repeat
                     "-reduce_inputs=0", // a board that is shorter in bytes is no better
                     "-mutate_depth=1",  // the mutator stacks its own edits
                     "-entropic=0");     // with this many features it costs more than it finds
    strings_add(command->arguments, "-artifact_prefix=%s/", command->folder);
    strings_add(command->arguments, "%s/%s", command->folder, POOL);
    command->out = 0; // only a solver prints there
}

static void fuzz_with_afl(const struct launch *launch, struct command *command) {
    GPtrArray *arguments = command->arguments;
    strings_add_each(arguments, "afl-fuzz", "-i", SEEDS_FOLDER, "-o", "afl", "-t", "600000", "-m",
                     "none", "-s");
    strings_add(arguments, "%" PRIu32, launch->seed);
    // Only a main instance imports from a foreign folder. It also takes its queue in order instead
    // of by weight, which finds deep bugs later, so an instance that is alone is not one.
    if (launch->has_company)
        strings_add_each(arguments, "-M", "default", "-F", POOL);
    strings_add(arguments, "--");
    strings_add_each(arguments, target_path(launch->selection, launch->engine));
    strings_add_each(command->environment, "AFL_CUSTOM_MUTATOR_LIBRARY=./mutator.so",
                     "AFL_CUSTOM_MUTATOR_ONLY=1", "AFL_DISABLE_TRIM=1", "AFL_FAST_CAL=1",
                     "AFL_NO_UI=1");
    // In minutes; the default is 30. AFL++ 4.00c would sleep to warn that it does not know it.
    strings_add_each(command->environment, "AFL_SYNC_TIME=1", "AFL_IGNORE_UNKNOWN_ENVS=1");
    // It would refuse a busy machine, and the settings of most desktops.
    strings_add_each(command->environment, "AFL_TRY_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
                     "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1");
}

const struct engine engines[ENGINES] = {
    {
        .name = "libfuzzer",
        .packages = "clang-22 libclang-rt-22-dev",
        .fuzz = fuzz_with_libfuzzer,
        .crashes = "crash-",
    },
    {
        .name = "afl",
        .packages = "afl++",
        .program = "afl-fuzz",
        .fuzz = fuzz_with_afl,
        .queue = "afl/default/queue/id:",
        .crashes = "afl/default/crashes/id:",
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

void check_engine_ready(const struct selection *selection, const struct engine *engine) {
    const char *other = engines[engine == engines].name;
    g_autofree char *program = engine->program ? g_find_program_in_path(engine->program) : NULL;
    if (engine->program && !program)
        broken("%s is not on PATH. Install it: apt-get install %s\nOr use the other engine "
               "alone: --engine %s",
               engine->program, engine->packages, other);
    const char *target = target_path(selection, engine);
    if (!path_exists(target))
        broken("%s was not built. ./run build says why; it needs: apt-get install %s\nOr "
               "use the other engine alone: --engine %s",
               target, engine->packages, other);
    must(why_not_current(target));
    if (engine->program)
        must(why_not_current(mutator_path(selection->puzzle)));
    must(why_no_variant(selection, SANITIZED));
}

// AFL++ dies if a seed vanishes as it starts, and a board that fails is taken out of the pool. So
// each instance has seeds of its own.
void engine_furnish(const struct launch *launch, const char *folder) {
    if (!launch->engine->program)
        return;
    const char *mutator = mutator_path(launch->selection->puzzle);
    const char *mutator_link = path_of(folder, "mutator.so");
    if (symlink(mutator, mutator_link) != 0)
        broken("%s: cannot make a link here: %s", folder, strerror(errno));

    const char *seeds = path_of(folder, SEEDS_FOLDER);
    g_autoptr(GPtrArray) inputs = list_starting_with(path_of(folder, POOL), "");
    make_folders(seeds);
    FOR_EACH (const char *, input, inputs) {
        const char *seed = path_of(seeds, base_name(input));
        g_autofree char *text = link(input, seed) == 0 ? NULL : try_read_file(input, NULL);
        if (text)
            write_text(seed, text, WRITE_DISPOSABLE);
    }
}
