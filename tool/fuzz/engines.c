#include "tool/fuzz/engines.h"

#include "fuzz/engine/counters.h"
#include "tool/base/home.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const char POOL[] = "../" POOL_FOLDER;

struct path target_path(const struct puzzle *puzzle, const char *name) {
    return home_target(path_of("%s-%s", puzzle->name, name).text);
}

static void fuzz_with_libfuzzer(const struct launch *launch, struct command *command) {
    struct strings *arguments = &command->arguments;
    strings_add(arguments, "%s", target_path(launch->puzzle, "libfuzzer").text);
    strings_add(arguments, "-seed=%" PRIu32, launch->seed);
    strings_add(arguments, "-max_len=%d", BOARD_BYTES_MAX);
    strings_add(arguments, "-reload=%d", launch->has_company);
    strings_add_all(arguments,
                    (const char *[]){
                        "-timeout=1",       // the default is 20 minutes
                        "-use_cmp=0",       // or a seed does not repeat
                        "-reduce_inputs=0", // a board that is shorter in bytes is no better
                        "-len_control=0",
                        "-mutate_depth=1", // the mutator stacks its own edits
                        "-entropic=0",     // with this many features it costs more than it finds
                        "-detect_leaks=0",
                        "-print_funcs=0",
                        "-artifact_prefix=./",
                        POOL,
                        NULL,
                    });
}

static void fuzz_with_afl(const struct launch *launch, struct command *command) {
    struct strings *arguments = &command->arguments;
    strings_add_all(arguments, (const char *[]){"afl-fuzz", "-i", POOL, "-o", "afl", "-t", "1000",
                                                "-m", "none", "-s", NULL});
    strings_add(arguments, "%" PRIu32, launch->seed);
    // Only a main instance imports from a foreign folder. It also takes its queue in order instead
    // of by weight, which finds deep bugs later, so an instance that is alone is not one.
    if (launch->has_company)
        strings_add_all(arguments, (const char *[]){"-M", "default", "-F", POOL, NULL});
    strings_add(arguments, "--");
    strings_add(arguments, "%s", target_path(launch->puzzle, "afl").text);
    strings_add_all(&command->environment, (const char *[]){
                                               "AFL_CUSTOM_MUTATOR_LIBRARY=./mutator.so",
                                               "AFL_CUSTOM_MUTATOR_ONLY=1",
                                               "AFL_DISABLE_TRIM=1",
                                               "AFL_FAST_CAL=1",
                                               "AFL_SYNC_TIME=1", // minutes; the default is 30
                                               "AFL_NO_UI=1",
                                               // It would refuse a busy machine, and the
                                               // settings of most desktops.
                                               "AFL_TRY_AFFINITY=1",
                                               "AFL_SKIP_CPUFREQ=1",
                                               "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                                               NULL,
                                           });
}

const struct engine engines[ENGINES] = {
    {
        .name = "libfuzzer",
        .packages = "clang libclang-rt-dev",
        .fuzz = fuzz_with_libfuzzer,
        .rerun_flags = (const char *const[]){"-handle_abrt=0", "-detect_leaks=0", NULL},
        .crashes = "./crash-",
        .stalls = "./timeout-",
        .stall_code = 70,
    },
    {
        .name = "afl",
        .packages = "afl++",
        .program = "afl-fuzz",
        .fuzz = fuzz_with_afl,
        .rerun_flags = (const char *const[]){NULL},
        .queue = "afl/default/queue/id:",
        .crashes = "afl/default/crashes/id:",
        .stalls = "afl/default/hangs/id:",
        .needs_file = "mutator.so",
    },
};

const struct engine *engine_named(const char *name) {
    for (int i = 0; i < ENGINES; i++)
        if (strcmp(engines[i].name, name) == 0)
            return &engines[i];
    return NULL;
}

bool engine_is_ready(const struct engine *engine, const struct puzzle *puzzle,
                     struct trouble *trouble) {
    struct path found;
    if (engine->program && !find_program(engine->program, &found))
        return broken(trouble, "%s is not on PATH. Install it: apt-get install %s", engine->program,
                      engine->packages);
    const char *files[] = {engine->name, engine->needs_file};
    for (int i = 0; i < 2 && files[i]; i++)
        if (!path_exists(target_path(puzzle, files[i]).text))
            return broken(
                trouble,
                "%s was not built. Use ./run build, or apt-get install %s and build again.",
                target_path(puzzle, files[i]).text, engine->packages);
    return true;
}

void set_target_environment(const struct launch *launch, bool symbolize, struct command *command) {
    struct strings *environment = &command->environment;
    // The user's own settings could make an engine refuse to start, or pass over a fault.
    for (char **variable = environ; *variable; variable++)
        if (starts_with(*variable, "AFL_"))
            strings_add(environment, "%.*s", (int)strcspn(*variable, "="), *variable);
    strings_add_all(environment, (const char *[]){"LSAN_OPTIONS", "MSAN_OPTIONS", ENV_SPOOL,
                                                  ENV_KEEP_GOING, "DEBUGINFOD_URLS", NULL});
    strings_add(environment, "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:symbolize=%d",
                symbolize);
    strings_add(environment, "UBSAN_OPTIONS=abort_on_error=1:symbolize=%d", symbolize);
    strings_add(environment, ENV_MUTANT "=%s", launch->mutant);
    strings_add(environment, ENV_TALLY "=" TALLY_FILE);
}
