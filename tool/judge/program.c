// Builds a source file in a temporary folder.
#include "tool/judge/program.h"

#include "tool/base/clock.h"
#include "tool/base/process.h"
#include "tool/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BUILD_SECONDS = 180, MESSAGE_LINES = 30, MESSAGE_MAX = 16 << 20 };

struct building {
    struct program *program;
    const char *given; // the source as the user named it
    struct path source, main_class;
    struct ending endings[VARIANTS];
    char *messages[VARIANTS];
    struct trouble *trouble;
};

static void spell(const struct building *building, const char *const *words, enum variant variant,
                  struct strings *command) {
    for (; *words; words++)
        if (strcmp(*words, "OUTPUT") == 0)
            strings_add(command, "./%s", variant == PLAIN ? "program" : "sanitized");
        else if (strcmp(*words, "PRINTED") == 0)
            strings_add(command, "%s", last_lines(building->messages[PLAIN], 1));
        else
            strings_add(command, "%s",
                        !strcmp(*words, "SOURCE")  ? building->source.text
                        : !strcmp(*words, "CLASS") ? building->main_class.text
                                                   : *words);
}

// Both variants build side by side.
static bool build_once(struct building *building) {
    const struct language *language = building->program->language;
    struct process processes[VARIANTS] = {{0}};
    int logs[VARIANTS] = {-1, -1};
    for (int variant = PLAIN; variant <= (int)language->has_sanitizers; variant++) {
        int log = logs[variant] = output_file(building->trouble);
        struct command command = {
            .folder = building->program->folder.text,
            .out = log,
            .err = log,
            .limits = {.wall_seconds = BUILD_SECONDS, .output_bytes = MESSAGE_MAX}};
        spell(building, language->build, (enum variant)variant, &command.arguments);
        if (variant == SANITIZED)
            strings_add_all(&command.arguments, sanitizer_flags);
        strings_add(&command.environment, "TMPDIR=%s", command.folder);
        if (log >= 0)
            process_start(&processes[variant], &command, building->trouble);
        command_free(&command);
    }
    for (int variant = PLAIN; variant < VARIANTS; variant++) {
        if (processes[variant].keeper) {
            building->endings[variant] = process_wait_or_stop(&processes[variant], 0);
            free(building->messages[variant]);
            building->messages[variant] = must_have(read_tail(logs[variant], MESSAGE_MAX, NULL));
        }
        if (logs[variant] >= 0)
            close(logs[variant]);
    }
    return building->trouble->code == EXIT_CLEAN &&
           (!stop_requested() || broken(building->trouble, "stopped during the build"));
}

// The copy has no byte-order mark, and is UTF-8 even if its comments were not: javac takes no
// other.
static bool copy_source(struct building *building, const char *name) {
    size_t size = 0;
    char *text = read_file(building->given, SIZE_MAX, &size);
    if (!text)
        return bad_input(building->trouble, "%s: cannot read: %s", building->given,
                         strerror(errno));
    size_t mark = starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    struct draft copy;
    print_as_utf8(draft_open(&copy), text + mark, size - mark);
    free(text);
    building->source = path_of("%s", name);
    return write_draft(path_of("%s/%s", building->program->folder.text, name).text, &copy,
                       WRITE_DISPOSABLE, building->trouble);
}

static char *excerpt_of(const char *message) {
    struct draft draft;
    print_excerpt(draft_open(&draft), message, message ? strlen(message) : 0, MESSAGE_LINES);
    return draft_close(&draft);
}

static bool refuse_build(const struct building *building) {
    char *excerpt = excerpt_of(building->messages[PLAIN]);
    excerpt[*excerpt ? strlen(excerpt) - 1 : 0] = '\0';
    bad_input(building->trouble, "%s does not compile; %s %s:\n%s", building->given,
              building->program->language->build[0], describe_ending(building->endings[PLAIN]).text,
              excerpt);
    free(excerpt);
    return false;
}

static bool build(struct building *building) {
    struct program *program = building->program;
    const struct language *language = program->language;
    struct path wanted;
    if ((language->copy_name && !copy_source(building, language->copy_name)) ||
        !build_once(building))
        return false;
    if (language->copy_name && java_wanted_name(building->messages[PLAIN], &wanted) &&
        !(copy_source(building, wanted.text) && build_once(building)))
        return false;
    if (!ended_well(building->endings[PLAIN]))
        return refuse_build(building);
    for (const char *const *word = language->run; *word; word++)
        if (strcmp(*word, "CLASS") == 0 &&
            !java_main_class(path_of("%s/program", program->folder.text).text,
                             &building->main_class))
            return bad_input(building->trouble, "%s: no class has a main method", building->given);
    spell(building, language->run, PLAIN, &program->commands[PLAIN]);
    if (ended_well(building->endings[SANITIZED]))
        spell(building, language->run, SANITIZED, &program->commands[SANITIZED]);
    else if (language->has_sanitizers)
        program->sanitizer_failure = excerpt_of(building->messages[SANITIZED]);
    return true;
}

static bool refuse_suffix(const char *source, struct trouble *trouble) {
    struct draft known;
    draft_open(&known);
    for (const struct language *language = languages; language->name; language++)
        fprintf(known.out, " %s", language->suffixes[0]);
    char *suffixes = draft_close(&known);
    bad_input(trouble, "%s: the name ends in none of%s. To run any command, put it after --",
              source, suffixes);
    free(suffixes);
    return false;
}

bool program_of_source(struct program *program, const char *source, struct trouble *trouble) {
    const struct language *language = language_of(source);
    *program = (struct program){.language = language};
    if (access(source, R_OK) != 0 || is_folder(source))
        return bad_input(trouble, "%s: cannot read: %s", source,
                         strerror(is_folder(source) ? EISDIR : errno));
    if (!language)
        return refuse_suffix(source, trouble);
    const char *tools[] = {language->build[0], language->run[0]};
    struct path found;
    for (int i = 0; i < 2; i++)
        if (islower((unsigned char)*tools[i]) && !find_program(tools[i], &found))
            return broken(trouble,
                          "%s needs %s, which is not on PATH. Install it: apt-get install %s",
                          language->name, tools[i], language->package);
    struct building building = {program, source, path_absolute(source), .trouble = trouble};
    bool ok = make_temporary_folder(&program->folder, trouble) && build(&building);
    for (int variant = PLAIN; variant < VARIANTS; variant++)
        free(building.messages[variant]);
    return ok;
}

void program_of_command(struct program *program, char *const *words) {
    *program = (struct program){.language = &any_language};
    strings_add_all(&program->commands[PLAIN], (const char *const *)words);
}

void program_free(struct program *program) {
    for (int variant = PLAIN; variant < VARIANTS; variant++)
        strings_free(&program->commands[variant]);
    free(program->sanitizer_failure);
    if (*program->folder.text)
        remove_tree(program->folder.text);
}
