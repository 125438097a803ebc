#include "tool/base/compiler.h"
#include "tool/base/base.h"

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

bool compilation_start(struct compilation *compilation, struct command *command, GError **error) {
    *compilation = (struct compilation){.log = output_file(error)};
    command->out = command->err = compilation->log;
    command->limits = (struct limits){.wall_seconds = BUILD_SECONDS, .output_bytes = MESSAGE_MAX};
    if (compilation->log < 0 || !process_start(&compilation->process, command, error)) {
        close_file(&compilation->log);
        return false;
    }
    compilation->compiler = intern(command->arguments->pdata[0]);
    return true;
}

static bool blames_the_machine(const char *message) {
    return matches("No space left on device|Disk quota exceeded|File size limit "
                   "exceeded|File too large|Cannot allocate memory|virtual memory "
                   "exhausted|out of memory allocating|Killed signal",
                   message);
}

const char *compilation_finish(struct compilation *compilation, const char *source,
                               GError **error) {
    struct ending ending = process_wait_or_stop(&compilation->process, 0);
    const char *message = interned(read_tail(compilation->log, MESSAGE_MAX, NULL));
    const char *cause = joined(compilation->compiler, " ", describe_ending(ending),
                               quoted_log(message, MESSAGE_LINES));
    close_file(&compilation->log);

    if (ending.end == END_STOPPED)
        broken(error, "stopped during the build");
    else if (ending.end != END_EXITED || (ending.code != 0 && blames_the_machine(message)))
        broken(error, "%s could not be built; %s", source, cause);
    else if (ending.code != 0)
        bad_input(error, "%s does not compile; %s", source, cause);
    return message;
}
