// Makes `fast` of a file of rules. write_unit() writes a file that includes the rules and then
// fast/derived/derived.h, and that file is compiled in place of the rules.
#include "fuzz/puzzles/rules/load.h"
#include "tool/build/variants.h"

// The rules may have made a macro of any word, such as `rows` or `int`. The search's own macros are
// in capitals.
static void undefine_its_words(GString *text, const char *folder) {
    g_autoptr(GHashTable) words = hashes_new();
    const char *const standard[] = {"bool", "true", "false", "defined", "and", "or", "not", NULL};
    g_autoptr(GPtrArray) headers = list_starting_with(folder, "");
    FOR_EACH (const char *, name, headers) {
        g_autofree char *header = try_read_file(name, NULL);
        g_autofree char *code = replace_matches("//.*", header ? header : "", "");
        g_auto(GStrv) parts = g_regex_split_simple("\\W+", code, G_REGEX_RAW, 0);
        for (char **word = parts; *word; word++)
            if (g_ascii_islower(**word) && !g_strv_contains(standard, *word) &&
                texts_add(words, intern(*word)))
                g_string_append_printf(text, "#undef %s\n", *word);
    }
}

static void append_include(GString *text, const char *path) {
    g_string_append_printf(text, strchr(path, '"') ? "#include <%s>\n" : "#include \"%s\"\n",
                           strchr(path, '"') ? absolute_path(path) : path);
}

static void define_mask(GString *text, const char *module) {
    size_t size = 0;
    g_autofree char *mask = try_read_file(joined(module, POSITION_MASK_SUFFIX), &size);
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(text, "%s%d%s", i ? "" : "#define TS_POSITION_MASK ",
                               (unsigned char)mask[i], i + 1 < size ? "," : "\n");
}

static void write_unit(struct source *rules, const char *folder) {
    static const char *const optional[] = {"cost", "starts", "if_no_win"};
    g_autoptr(GString) text = g_string_new("");
    const char *derived = home_data("source/fast/derived");
    append_include(text, rules->rules_file);
    undefine_its_words(text, derived);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++)
        g_string_append_printf(text, "#define TS_HAS_%s %d\n",
                               interned(g_ascii_strup(optional[i], -1)),
                               source_exports(rules, joined("ts_puzzle_", optional[i])));
    define_mask(text, rules->modules[PLAIN]);
    append_include(text, path_of(derived, "derived.h"));
    rules->derived_file =
        joined(folder, "/twinsolve-derived", is_cxx_name(rules->rules_file) ? ".cpp" : ".c");
    write_text(rules->derived_file, text->str, WRITE_DISPOSABLE);
}

void build_with_derived_search(struct source *rules, unsigned variants,
                               struct build_settings *settings) {
    const char *start =
        source_exports(rules, "ts_puzzle_starts") ? "ts_puzzle_nth_start" : "ts_puzzle_start";
    if (!source_exports(rules, "ts_facts_of_puzzle_") || !source_exports(rules, "ts_puzzle_move") ||
        !source_exports(rules, start))
        return;
    describe_structs(rules->modules[PLAIN]);
    // Of several files, it needs one that has TS_PUZZLE().
    for (guint i = 0; i < rules->files->len && (i == 0 || rules->failures[PLAIN]); i++) {
        rules->rules_file = rules->files->pdata[i];
        write_unit(rules, settings->folder);
        source_build_again(rules, 1U << PLAIN | variants, settings);
    }
    if (!rules->rules_file)
        bad_input("%s: fast is compiled with the rules, so give their source", rules->path);
    const struct error *failure = rules->failures[PLAIN];
    if (failure)
        fail_with(error_new(failure->code,
                            joined("fast cannot be derived from these rules: ", failure->message)));
}
