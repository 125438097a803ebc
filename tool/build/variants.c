#include "tool/build/variants.h"
#include "fuzz/driver/source_id.h"

const char *variant_name(enum variant variant) {
    static const char *const names[VARIANTS] = {"plain", "sanitized", "coverage", "cc-sanitized"};
    return names[variant];
}

const struct error *why_not_current(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return broken_error("%s was not built", path);
    if (memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), marked_source_id,
               strlen(marked_source_id)))
        return NULL;
    return broken_error(
        "%s was built from other source than this program. Build both again: ./run build", path);
}

const char *settings_folder(struct build_settings *settings) {
    if (!settings->folder)
        settings->folder = make_temporary_folder();
    return settings->folder;
}

const char *build_with_memory_sanitizer(struct build_settings *settings) {
    const char *cache = path_of(g_get_user_cache_dir(), "twinsolve");
    const char *parent = g_mkdir_with_parents(cache, 0777) == 0 && access(cache, W_OK) == 0
                             ? cache
                             : settings_folder(settings);
    g_autofree char *afl = g_find_program_in_path("afl-fuzz");
    const char *folder = formatted("%s/memory-%s-clang-" TWINSOLVE_CLANG_VERSION "%s", parent,
                                   source_id(), afl ? "" : "-without-afl");
    if (is_folder(folder))
        return folder;

    fputs("Building with MemorySanitizer, which is done once.\n", stderr);
    const char *unfinished = make_unique_folder(joined(folder, "-"));
    ON_FAILURE(remove_unfinished, (void *)unfinished);
    OUTPUT_OF(home_data("source/scripts/build-with-msan"), unfinished, TWINSOLVE_CLANG);
    must(why_not_current(path_of(unfinished, "driver-sanitized")));
    // If the rename fails, another process has just built the same.
    if (rename(unfinished, folder) != 0 && !is_folder(folder))
        broken("%s: %s", folder, strerror(errno));
    remove_tree(unfinished);
    return folder;
}

void set_sanitizer_environment(struct command *command, bool names_lines) {
    GPtrArray *environment = command->environment;
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "AFL_"))
            strings_add_each(environment, *name);
    strings_add_each(environment, "LSAN_OPTIONS", "DEBUGINFOD_URLS");
    // Two solvers may define the same global. A small quarantine keeps a long campaign in the
    // cache.
    strings_add(environment,
                "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:allocator_may_return_null=1:detect_"
                "odr_violation=0:quarantine_"
                "size_mb=4:max_uar_stack_size_log=16:malloc_context_size=%d:symbolize=%d",
                names_lines ? 30 : 0, names_lines);
    strings_add(environment,
                "UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1:print_summary=1:symbolize=%d",
                names_lines);
    // afl-fuzz insists on this exit code.
    strings_add(environment, "MSAN_OPTIONS=exit_code=86:symbolize=%d", names_lines);
}

const char *advice_on_start(void) {
    struct rlimit memory;
    if (getrlimit(RLIMIT_AS, &memory) == 0 && memory.rlim_cur != RLIM_INFINITY)
        return "\nThe sanitizers reserve terabytes of address space, which they cannot under this "
               "limit on virtual memory. Lift it: ulimit -v unlimited";
    return "";
}

const char *llvm_program(const char *name) {
    const char *path = TRY_OUTPUT_OF(TWINSOLVE_CLANG, joined("-print-prog-name=", name));
    return path ? chomped(path) : name;
}
