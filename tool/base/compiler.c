#include "tool/base/compiler.h"

#include "tool/base/files.h"
#include "tool/base/text.h"

#include <errno.h>
#include <unistd.h>

enum { BUILD_SECONDS = 180, MESSAGE_LINES = 30, MESSAGE_MAX = 16 << 20 };

bool add_words(GPtrArray *arguments, const char *text, GError **error) {
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (!text || !text[strspn(text, " \t\n")])
        return true;
    if (!g_shell_parse_argv(text, NULL, &words, &cause))
        return bad_input(error, "cannot split \"%s\" into words: %s", text, cause->message);
    strings_add_all(arguments, (const char *const *)words);
    return true;
}

bool turns_sanitizer_off(const char *flags) {
    return matches("-fno-sanitize=(\\S*,)?(all|address|undefined|memory)(?![\\w-])", flags);
}

bool check_source_file(const char *path, GError **error) {
    if (access(path, R_OK) != 0 || is_folder(path))
        return bad_input(error, "%s: cannot read: %s", path,
                         strerror(is_folder(path) ? EISDIR : errno));
    g_autofree char *text = read_file(path, NULL, error);
    if (text && (g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff")))
        return bad_line(error, path, 1,
                        "this file does not compile, because it is UTF-16; save it as UTF-8");
    return text;
}

bool compilation_start(struct compilation *compilation, struct command *command, GError **error) {
    *compilation = (struct compilation){.log = output_file(error)};
    command->out = command->err = compilation->log;
    command->limits = (struct limits){.wall_seconds = BUILD_SECONDS, .output_bytes = MESSAGE_MAX};
    if (compilation->log < 0 || !process_start(&compilation->process, command, error)) {
        close_file(&compilation->log);
        return false;
    }
    compilation->compiler = g_strdup(command->arguments->pdata[0]);
    return true;
}

static bool blames_the_machine(const char *message) {
    return matches("No space left on device|Disk quota exceeded|File size limit "
                   "exceeded|File too large|Cannot allocate memory|virtual memory "
                   "exhausted|out of memory allocating|Killed signal",
                   message);
}

char *compilation_finish(struct compilation *compilation, const char *source, GError **error) {
    struct ending ending = process_wait_or_stop(&compilation->process, 0);
    char *message = read_tail(compilation->log, MESSAGE_MAX, NULL);
    g_autofree char *compiler = g_steal_pointer(&compilation->compiler);
    g_autofree char *excerpt = quoted_log(message, MESSAGE_LINES);
    close_file(&compilation->log);

    if (ending.end == END_STOPPED)
        broken(error, "stopped during the build");
    else if (ending.end != END_EXITED || (ending.code != 0 && blames_the_machine(message)))
        broken(error, "%s could not be built; %s %s%s", source, compiler,
               describe_ending(ending).text, excerpt);
    else if (ending.code != 0)
        bad_input(error, "%s does not compile; %s %s%s", source, compiler,
                  describe_ending(ending).text, excerpt);
    return message;
}
