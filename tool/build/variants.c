#include "tool/build/variants.h"

#include "fuzz/driver/source_id.h"
#include "tool/base/files.h"
#include "tool/base/text.h"

#include <errno.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

const char *variant_name(enum variant variant) {
    static const char *const names[VARIANTS] = {"plain", "libfuzzer", "afl", "coverage",
                                                "cc-sanitized"};
    return names[variant];
}

enum variant sanitized_variant(void) {
    g_autofree char *preferred = home_target("driver-libfuzzer");
    g_autofree char *other = home_target("driver-afl");
    return !path_exists(preferred) && path_exists(other) ? AFL : LIBFUZZER;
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

char *build_with_memory_sanitizer(struct build_settings *settings, GError **error) {
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "twinsolve", NULL);
    const char *parent = make_folders(cache, NULL) && access(cache, W_OK) == 0
                             ? cache
                             : settings_folder(settings, error);
    if (!parent)
        return NULL;
    g_autofree char *afl = g_find_program_in_path("afl-clang-fast");
    g_autofree char *folder = g_strdup_printf("%s/memory-%s-clang-" TWINSOLVE_CLANG_VERSION "%s",
                                              parent, source_id(), afl ? "" : "-without-afl");
    if (is_folder(folder))
        return g_steal_pointer(&folder);

    fputs("Building with MemorySanitizer, which is done once.\n", stderr);
    g_autofree char *unfinished = g_strconcat(folder, "-XXXXXX", NULL);
    g_autofree char *script = home_data("source/scripts/build-with-msan");
    g_autofree char *driver = NULL;
    AUTO_COMMAND command = command_new();
    bool ok = g_mkdtemp_full(unfinished, 0777) ||
              broken(error, "%s: cannot make a folder here: %s", parent, strerror(errno));
    strings_add_each(command.arguments, script, unfinished, TWINSOLVE_CLANG);
    g_autofree char *output = ok ? output_of(&command, error) : NULL;
    driver = g_build_filename(unfinished, "driver-libfuzzer", NULL);
    // If the rename fails, another process has just built the same.
    ok = output && is_current_build(driver, error) &&
         (rename(unfinished, folder) == 0 || is_folder(folder) ||
          broken(error, "%s: %s", folder, strerror(errno)));
    remove_tree(unfinished);
    return ok ? g_steal_pointer(&folder) : NULL;
}

void set_sanitizer_environment(struct command *command, bool names_lines) {
    GPtrArray *environment = command->environment;
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "AFL_"))
            g_ptr_array_add(environment, g_strdup(*name));
    strings_add_each(environment, "LSAN_OPTIONS", "DEBUGINFOD_URLS");
    // Two solvers may define the same global. A small quarantine keeps a long campaign in the
    // cache.
    strings_add(environment,
                "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:detect_odr_violation=0:quarantine_"
                "size_mb=4:malloc_context_size=%d:symbolize=%d",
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
    unsigned long persona = (unsigned long)personality(0xffffffff);
    if (personality(persona | ADDR_NO_RANDOMIZE) >= 0) {
        personality(persona);
        return "";
    }
    return "\nAddress randomization cannot be turned off here, as under Docker's default seccomp "
           "profile. Sanitizers before LLVM 17 then die at their start if vm.mmap_rnd_bits is "
           "above 28. Run the container with --security-opt seccomp=unconfined, or set that sysctl "
           "to 28 on the host.";
}

char *llvm_program(const char *name) {
    AUTO_COMMAND command = command_new();
    strings_add(command.arguments, TWINSOLVE_CLANG);
    strings_add(command.arguments, "-print-prog-name=%s", name);
    char *path = output_of(&command, NULL);
    return path ? g_strchomp(path) : g_strdup(name);
}
