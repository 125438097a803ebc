// Compiles fast/derived/ in one translation unit with a file of rules.
#include "tool/base/files.h"
#include "tool/base/text.h"
#include "tool/build/variants.h"

// The rules may have made a macro of any word, such as `rows` or `int`. The search's own macros are
// in capitals.
static void undefine_its_words(GString *text, const char *folder) {
    g_autoptr(GHashTable) words = string_set_new();
    const char *const standard[] = {"bool", "true", "false", "defined", "and", "or", "not", NULL};
    g_autoptr(GPtrArray) headers = list_starting_with(folder, "");
    for (guint i = 0; i < headers->len; i++) {
        g_autofree char *header = read_file(headers->pdata[i], NULL, NULL);
        g_autofree char *code = replace_matches("//.*", header ? header : "", "");
        g_auto(GStrv) parts = g_regex_split_simple("\\W+", code, G_REGEX_RAW, 0);
        for (char **word = parts; *word; word++)
            if (g_ascii_islower(**word) && !g_strv_contains(standard, *word) &&
                g_hash_table_add(words, g_strdup(*word)))
                g_string_append_printf(text, "#undef %s\n", *word);
    }
}

static void append_include(GString *text, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_string_append_printf(text, strchr(path, '"') ? "#include <%s>\n" : "#include \"%s\"\n",
                           strchr(path, '"') ? whole : path);
}

static bool write_unit(struct source *rules, const char *const *symbols, const char *folder,
                       GError **error) {
    static const char *const optional[] = {"cost", "starts", "if_no_win"};
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *derived = home_data("source/fast/derived");
    g_autofree char *header = g_build_filename(derived, "derived.h", NULL);
    append_include(text, rules->rules_file);
    undefine_its_words(text, derived);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++) {
        g_autofree char *function = g_strconcat("ts_puzzle_", optional[i], NULL);
        g_autofree char *name = g_ascii_strup(optional[i], -1);
        g_string_append_printf(text, "#define TS_HAS_%s %d\n", name,
                               g_strv_contains(symbols, function));
    }
    append_include(text, header);
    g_free(rules->derived_file);
    rules->derived_file = g_strconcat(folder, "/twinsolve-derived",
                                      is_cxx_name(rules->rules_file) ? ".cpp" : ".c", NULL);
    return write_text(rules->derived_file, text->str, WRITE_DISPOSABLE, error);
}

bool build_with_derived_search(struct source *rules, unsigned variants,
                               struct build_settings *settings, GError **error) {
    g_auto(GStrv) words = source_symbols(rules, error);
    const char *const *symbols = (const char *const *)words;
    if (!symbols || !g_strv_contains(symbols, "ts_facts_of_puzzle_") ||
        !g_strv_contains(symbols, "ts_puzzle_move") ||
        !g_strv_contains(symbols, g_strv_contains(symbols, "ts_puzzle_starts")
                                      ? "ts_puzzle_nth_start"
                                      : "ts_puzzle_start"))
        return symbols;
    // Of several files, it needs one that has TS_PUZZLE().
    for (guint i = 0; i < rules->files->len && (i == 0 || rules->failures[PLAIN]); i++) {
        rules->rules_file = rules->files->pdata[i];
        if (!write_unit(rules, symbols, settings->folder, error))
            return false;
        source_build_again(rules, 1U << PLAIN | variants, settings);
    }
    if (!rules->rules_file)
        return bad_input(error, "%s: fast is compiled with the rules, so give their source",
                         rules->path);
    if (!source_has_variant(rules, PLAIN, error)) {
        g_prefix_error(error, "fast cannot be derived from these rules: ");
        return false;
    }
    list_members_of_position(rules->modules[PLAIN]);
    return true;
}
