#include "tool/build/variants.h"
#include "fuzz/driver/source_id.h"

const char *variant_name(enum variant variant) {
    static const char *const names[VARIANTS] = {"plain", "sanitized", "coverage", "cc-sanitized"};
    return names[variant];
}

bool is_current_build(const char *path, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return broken(error, "%s was not built", path);
    return memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                  marked_source_id, strlen(marked_source_id)) ||
           broken(error,
                  "%s was built from other source than this program. Build both again: ./run build",
                  path);
}

const char *settings_folder(struct build_settings *settings, GError **error) {
    if (!settings->folder)
        settings->folder = make_temporary_folder(error);
    return settings->folder;
}

const char *build_with_memory_sanitizer(struct build_settings *settings, GError **error) {
    const char *cache = path_of(g_get_user_cache_dir(), "twinsolve");
    const char *parent = make_folders(cache, NULL) && access(cache, W_OK) == 0
                             ? cache
                             : settings_folder(settings, error);
    if (!parent)
        return NULL;
    g_autofree char *afl = g_find_program_in_path("afl-fuzz");
    const char *folder = formatted("%s/memory-%s-clang-" TWINSOLVE_CLANG_VERSION "%s", parent,
                                   source_id(), afl ? "" : "-without-afl");
    if (is_folder(folder))
        return folder;

    fputs("Building with MemorySanitizer, which is done once.\n", stderr);
    const char *unfinished = make_unique_folder(joined(folder, "-"), error);
    if (!unfinished)
        return NULL;
    // If the rename fails, another process has just built the same.
    bool ok = OUTPUT_OF(error, home_data("source/scripts/build-with-msan"), unfinished,
                        TWINSOLVE_CLANG) &&
              is_current_build(path_of(unfinished, "driver-sanitized"), error) &&
              (rename(unfinished, folder) == 0 || is_folder(folder) ||
               broken(error, "%s: %s", folder, strerror(errno)));
    remove_tree(unfinished);
    return ok ? folder : NULL;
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
    const char *path = OUTPUT_OF(NULL, TWINSOLVE_CLANG, joined("-print-prog-name=", name));
    return path ? chomped(path) : name;
}
