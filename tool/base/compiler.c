#include "tool/base/compiler.h"
#include "tool/base/base.h"

enum { BUILD_SECONDS = 180, MESSAGE_LINES = 30, MESSAGE_MAX = 16 << 20 };

void add_words(GPtrArray *arguments, const char *text) {
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (!text || !text[strspn(text, " \t\n")])
        return;
    if (!g_shell_parse_argv(text, NULL, &words, &cause))
        bad_input("cannot split \"%s\" into words: %s", text, cause->message);
    strings_add_all(arguments, (const char *const *)words);
}

bool turns_sanitizer_off(const char *flags) {
    return matches("-fno-sanitize=(\\S*,)?(all|address|undefined|memory)(?![\\w-])", flags);
}

void compilation_start(struct compilation *compilation, struct command *command) {
    *compilation = (struct compilation){.log = output_file(),
                                        .compiler = intern(command->arguments->pdata[0])};
    command->out = command->err = compilation->log;
    command->limits = (struct limits){.wall_seconds = BUILD_SECONDS, .output_bytes = MESSAGE_MAX};
    compilation->process = process_start(command);
}

static bool blames_the_machine(const char *message) {
    return matches("No space left on device|Disk quota exceeded|File size limit "
                   "exceeded|File too large|Cannot allocate memory|virtual memory "
                   "exhausted|out of memory allocating|Killed signal",
                   message);
}

const struct error *compilation_finish(struct compilation *compilation, const char *source) {
    struct ending ending = process_wait_or_stop(&compilation->process, 0);
    const char *printed = compilation->printed =
        interned(read_tail(compilation->log, MESSAGE_MAX, NULL));
    const char *cause = joined(compilation->compiler, " ", describe_ending(ending),
                               quoted_log(printed, MESSAGE_LINES));
    close_file(&compilation->log);

    if (ending.end == END_STOPPED)
        return broken_error("stopped during the build");
    if (ending.end != END_EXITED || (ending.code != 0 && blames_the_machine(printed)))
        return broken_error("%s could not be built; %s", source, cause);
    return ending.code != 0 ? input_error("%s does not compile; %s", source, cause) : NULL;
}
