// An ICPC package in the legacy layout, from packages/PUZZLE/. See packages/README.md.
#include "fuzz/answer.h"
#include "tool/base/home.h"
#include "tool/export/export.h"

#include <errno.h>
#include <string.h>

struct packing {
    const struct export *export;
    const char *folder;
    struct trouble *trouble;
};

// Frees the text, and returns it with every `old` replaced.
static char *replace(char *text, const char *old, const char *new) {
    struct draft draft;
    draft_open(&draft);
    const char *rest = text;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old))
        fprintf(draft.out, "%.*s%s", (int)(found - rest), rest, new);
    fputs(rest, draft.out);
    free(text);
    return draft_close(&draft);
}

static char *read_part(const struct packing *packing, const char *name) {
    struct path path =
        path_of("%s/%s/%s", home_data("packages").text, packing->export->puzzle->name, name);
    char *text = read_file(path.text, SIZE_MAX, NULL);
    if (!text)
        broken(packing->trouble, "%s: cannot read: %s", path.text, strerror(errno));
    return text;
}

// Frees the text, which is NULL after trouble.
static bool put(const struct packing *packing, const char *name, char *text) {
    struct path path = path_of("%s/%s", packing->folder, name);
    bool ok = text && make_folder_for(path.text, packing->trouble) &&
              write_text(path.text, text, WRITE_NEW, packing->trouble);
    free(text);
    return ok;
}

// As stored, a solution answers with the fewest moves and has no limit.
static char *solution_for(const struct packing *packing) {
    static const char *const forms[] = {[PRINT_COUNT] = "COUNT",
                                        [PRINT_POSSIBLE] = "POSSIBLE",
                                        [PRINT_COUNT_AND_PLAY] = "COUNT_AND_PLAY"};
    const struct problem *problem = packing->export->problem;
    char *text = read_part(packing, "solution.c");
    if (text && problem->limit != UNLIMITED)
        text = replace(text, "LIMIT = INT_MAX", path_of("LIMIT = %d", problem->limit).text);
    return text ? replace(text, "FORM = COUNT", path_of("FORM = %s", forms[problem->form]).text)
                : NULL;
}

// Each line is a planted bug's name, a piece of the solution and its replacement, between tabs.
static bool put_wrong_solutions(const struct packing *packing) {
    const struct export *export = packing->export;
    char *table = read_part(packing, "mistakes.tsv");
    bool ok = table;
    char *rest = table;
    for (char *line; ok && (line = strsep(&rest, "\n")) && *line;) {
        const struct mutant *mutant = mutant_named(export->puzzle, strsep(&line, "\t"));
        const char *right = strsep(&line, "\t");
        char *text = solution_for(packing);
        ok = text && ((mutant && line && strstr(text, right)) ||
                      broken(packing->trouble, "a line of mistakes.tsv does not fit the solution"));
        if (ok && line && mutant && mutant_applies(export->puzzle, mutant, export->problem))
            ok = put(
                packing, path_of("submissions/wrong_answer/%s.c", mutant->name).text,
                replace(replace(text, right, line), "// Accepted:",
                        path_of("// Wrong on purpose: it %s.\n// Otherwise:", mutant->description)
                            .text));
        else
            free(text);
    }
    free(table);
    return ok;
}

static bool put_statement(const struct packing *packing, bool has_checker) {
    char *statement = read_part(packing, "statement.tex");
    char *question = read_part(packing, path_of("%s.tex", packing->export->problem->name).text);
    const char *title = statement ? strchr(statement, '{') : NULL;
    bool ok = title && question;
    struct draft settings;
    struct draft whole;
    if (ok) {
        fprintf(draft_open(&settings),
                "name: %.*s\nsource: twinsolve\nvalidation: %s\nlimits:\n  memory: 512\n",
                (int)strcspn(title + 1, "}"), title + 1, has_checker ? "custom" : "default");
        ok = put(packing, "problem.yaml", draft_close(&settings));
    }
    if (ok) {
        fprintf(draft_open(&whole), "%s\n%s", statement, question);
        ok = put(packing, "problem_statement/problem.en.tex", draft_close(&whole));
    }
    free(statement);
    free(question);
    return ok;
}

bool write_package(const struct export *export, const char *folder, struct trouble *trouble) {
    const struct packing *packing = &(struct packing){export, folder, trouble};
    bool has_checker = export->problem->form == PRINT_COUNT_AND_PLAY;
    return put_statement(packing, has_checker) &&
           put(packing, "input_validators/validator.c", read_part(packing, "validator.c")) &&
           (!has_checker ||
            put(packing, "output_validators/checker.c", read_part(packing, "checker.c"))) &&
           put(packing, "submissions/accepted/solution.c", solution_for(packing)) &&
           put_wrong_solutions(packing);
}
