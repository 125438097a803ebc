// Builds the user's file of rules, if the problem is one.
#include "fuzz/puzzles/rules/load.h"
#include "tool/base/compiler.h"
#include "tool/build/selection.h"

// The registry has room for one such puzzle, so a process has one.
static struct source *rules;
static struct build_settings settings = {.is_for_rules = true};

void set_rules_environment(enum variant variant, struct command *command) {
    GPtrArray *environment = command->environment;
    strings_add_each(environment, ENV_RULES, ENV_PLAIN_RULES, ENV_TESTED_RULES, ENV_TRY_RULES);
    if (!rules)
        return;
    bool is_built = rules->modules[variant] && !rules->failures[variant];
    strings_add(environment, ENV_RULES "=%s", rules->modules[is_built ? variant : PLAIN]);
    strings_add(environment, ENV_PLAIN_RULES "=%s", rules->modules[PLAIN]);
}

// An engine makes and searches far more boards than it checks, so only the `fast` that is under
// test is of the sanitized build. MemorySanitizer must see all code that runs.
void speed_up_engine(const struct selection *part, struct command *command) {
    if (!rules || part->choice->memory_folder)
        return;
    strings_add(command->environment, ENV_RULES "=%s", rules->modules[PLAIN]);
    if (!source_of_part(part) && rules->modules[SANITIZED] && !rules->failures[SANITIZED])
        strings_add(command->environment, ENV_TESTED_RULES "=%s", rules->modules[SANITIZED]);
}

const struct source *rules_file(void) {
    return rules;
}

void build_rules_with_cc_sanitizers(void) {
    if (rules)
        source_build_with_cc_sanitizers(rules, &settings);
}

// The rules get those of the solvers' flags that may shape the struct. The others could slow the
// textbook BFS, which is what the benchmark compares with.
static const char *flags_for_rules(const char *cflags, bool is_cxx) {
    GString *flags = g_string_new("-Werror=return-type");
    if (!is_cxx)
        g_string_append(flags, " -Werror=incompatible-pointer-types -Werror=int-conversion "
                               "-Werror=implicit-function-declaration");
    g_autoptr(GPtrArray) words = strings_new();
    add_words(words, cflags);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (matches("^-([IDU]|std=)", word))
            append_shell_word(flags, word);
        if (matches("^-[IDU]$", word) && i + 1 < words->len)
            append_shell_word(flags, words->pdata[++i]);
    }
    return text_of(flags);
}

void build_rules_file(const char *given, const struct solver_options *options) {
    rules = source_new(given, NULL);
    settings.cflags =
        flags_for_rules(options->cflags ? options->cflags->str : NULL, is_cxx_name(rules->path));
    settings.has_msan = g_strcmp0(options->sanitizer, "memory") == 0;
    settings.is_tried_only = options->variants == 0;
    // Their coverage is measured only where the search that is derived from them is under test.
    bool has_solver = options->solvers && options->solvers->len > 0;
    unsigned variants = (options->variants | 1U << SANITIZED) & ~(has_solver ? 1U << COVERAGE : 0);
    source_build(rules, 0, &settings);
    build_with_derived_search(rules, variants, &settings);
}
