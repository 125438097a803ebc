// An ICPC package in the legacy layout, from packages/PUZZLE/. See packages/README.md.
#include "fuzz/boards/output.h"
#include "tool/contest/export/export.h"

struct packing {
    const struct export *export;
    const char *folder;
};

// A file of rules may have the name of a built-in puzzle, but not its planted bugs.
bool has_package(const struct puzzle *puzzle) {
    return puzzle->planted_bugs->name && has_entry(home_data("packages"), puzzle->name);
}

static GString *read_part(const struct packing *packing, const char *name, const char *suffix) {
    const char *part = formatted("packages/%s/%s%s", packing->export->puzzle->name, name, suffix);
    const char *path = home_data(part);
    g_autofree char *text = try_read_file(path, NULL);
    if (!text)
        broken("%s: cannot read this part of twinsolve", path);
    return g_string_new(text);
}

// Frees the text.
static void put(const struct packing *packing, const char *name, GString *text) {
    const char *path = path_of(packing->folder, name);
    g_autofree char *bytes = g_string_free(text, false);
    make_folder_for(path);
    write_text(path, bytes, WRITE_NEW);
}

// As stored, a solution answers with the fewest moves and has no limit.
static GString *solution_for(const struct packing *packing) {
    static const char *const forms[] = {[PRINT_COUNT] = "FORM = COUNT",
                                        [PRINT_POSSIBLE] = "FORM = POSSIBLE",
                                        [PRINT_COUNT_AND_PLAY] = "FORM = COUNT_AND_PLAY"};
    const struct problem *problem = packing->export->problem;
    GString *text = read_part(packing, "solution", ".c");
    if (problem->limit != NO_LIMIT)
        g_string_replace(text, "LIMIT = INT_MAX", formatted("LIMIT = %d", problem->limit), 0);
    g_string_replace(text, forms[PRINT_COUNT], forms[problem->form], 0);
    return text;
}

// The line has a planted bug's name, a piece of the solution and its replacement, between tabs.
static void put_wrong_solution(const struct packing *packing, const char *line) {
    const struct export *export = packing->export;
    g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
    const struct planted_bug *bug =
        g_strv_length(fields) == 3 ? planted_bug_named(export->puzzle, fields[0]) : NULL;
    g_autoptr(GString) text = solution_for(packing);
    if (!bug || g_string_replace(text, fields[1], fields[2], 0) == 0)
        broken("a line of mistakes.tsv does not fit the solution");
    const char *comment = formatted("// Wrong on purpose: it %s.\n// Otherwise:", bug->description);
    const char *name = formatted("submissions/wrong_answer/%s.c", bug->name);
    g_string_replace(text, "// Accepted:", comment, 0);
    if (planted_bug_applies(export->puzzle, bug, export->problem))
        put(packing, name, g_steal_pointer(&text));
}

static void put_wrong_solutions(const struct packing *packing) {
    g_autoptr(GString) table = read_part(packing, "mistakes", ".tsv");
    g_auto(GStrv) lines = g_strsplit(table->str, "\n", -1);
    for (char **line = lines; *line && **line; line++)
        put_wrong_solution(packing, *line);
}

// The same problem always gets the same UUID: a hash of its name, in the form of version 4.
static const char *uuid_of(const struct problem *problem) {
    const char *name = joined("twinsolve ", problem->name);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return formatted("%.8s-%.4s-4%.3s-8%.3s-%.12s", hash, hash + 8, hash + 12, hash + 15,
                     hash + 18);
}

static void put_statement(const struct packing *packing, bool has_checker) {
    GString *statement = read_part(packing, "statement", ".tex");
    g_autoptr(GString) question = read_part(packing, packing->export->problem->name, ".tex");
    const char *brace = strchr(statement->str, '{');
    const char *title = brace ? brace + 1 : "";
    const char *uuid = uuid_of(packing->export->problem);
    GString *settings = g_string_new("");
    // The format has no word for the MIT licence, so it is "permission". Tools try a checker on the
    // answer in the other case unless they are told that case matters.
    g_string_printf(settings,
                    "name: %.*s\nuuid: %s\nsource: twinsolve\nlicense: permission\nrights_owner: "
                    "The twinsolve authors\nvalidation: %s\nlimits:\n  memory: 512\n",
                    (int)strcspn(title, "}"), title, uuid,
                    has_checker ? "custom\nvalidator_flags: case_sensitive" : "default");
    g_string_append_printf(statement, "\n%s", question->str);
    put(packing, "problem.yaml", settings);
    put(packing, "problem_statement/problem.en.tex", statement);
}

void write_package(const struct export *export, const char *folder) {
    const struct packing *packing = &(struct packing){export, folder};
    bool has_checker = export->problem->form == PRINT_COUNT_AND_PLAY;
    put_statement(packing, has_checker);
    put(packing, "input_validators/validator.c", read_part(packing, "validator", ".c"));
    if (has_checker)
        put(packing, "output_validators/checker.c", read_part(packing, "checker", ".c"));
    put(packing, "submissions/accepted/solution.c", solution_for(packing));
    put_wrong_solutions(packing);
}
