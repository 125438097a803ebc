#include "tool/commands/fuzz/coverage.h"

static const char *const COUNTS[] = {"lines", "lines_reached", "branches", "branches_taken"};
enum { LINES, LINES_REACHED, BRANCHES, BRANCHES_TAKEN };

// The counts in lcov's format.
static const struct error *export_counts(const struct selection *selection, const char *folder,
                                         const char **lcov) {
    const char *profile = path_of(folder, "merged");
    g_autoptr(GPtrArray) counts = list_starting_with(folder, "counts-");
    AUTO_COMMAND merge = command_new();
    strings_add_each(merge.arguments, llvm_program("llvm-profdata"), "merge", "-o", profile);
    strings_merge(merge.arguments, counts);
    const struct error *error = try_output_of(&merge, &(const char *){NULL});

    AUTO_COMMAND export = command_new();
    strings_add_each(export.arguments, llvm_program("llvm-cov"), "export", "-format=lcov",
                     "-skip-functions", "-instr-profile", profile, home_target("driver-coverage"));
    const struct source *source =
        source_of_part(selection) ? source_of_part(selection) : selection->choice->rules;
    if (source && source->files->len > 0 && source->modules[COVERAGE])
        strings_add(export.arguments, "-object=%s", source->modules[COVERAGE]);
    return error ? error : try_output_of(&export, lcov);
}

static void add_count(json_t *object, int which, uint64_t count) {
    set_number(object, COUNTS[which], number_in_json(object, COUNTS[which]) + count);
}

// A user's file may have changed since it was built.
static char **lines_of_source(const struct selection *selection, const char *path) {
    const char *whole = interned(g_canonicalize_filename(path, home_data("source")));
    const char *text = source_of_part(selection)
                           ? g_hash_table_lookup(source_of_part(selection)->texts, whole)
                           : NULL;
    text = text ? text : interned(try_read_file(whole, NULL));
    return g_strsplit(text ? text : "", "\n", -1);
}

// A record starts with SF:FILE. DA:LINE,COUNT is a line, and BRF and BRH count the branches.
static json_t *json_of_record(const struct selection *selection, const char *record) {
    g_auto(GStrv) entries = g_strsplit(record, "\n", -1);
    const char *path = entries[0] ? entries[0] : "";
    g_auto(GStrv) source = lines_of_source(selection, path);
    json_t *unreached = json_array();
    json_t *file =
        json_pack("{so}", "file", json_of_text(g_str_has_prefix(path, "./") ? path + 2 : path));
    for (char **entry = entries; *entry; entry++) {
        char *rest = strchr(*entry, ':');
        long number = rest ? strtol(rest + 1, &rest, 10) : 0;
        if (g_str_has_prefix(*entry, "BRF:") || g_str_has_prefix(*entry, "BRH:"))
            add_count(file, (*entry)[2] == 'F' ? BRANCHES : BRANCHES_TAKEN, (uint64_t)number);
        if (!rest || !g_str_has_prefix(*entry, "DA:"))
            continue;
        bool is_reached = strcmp(rest, ",0") != 0;
        add_count(file, LINES, 1);
        add_count(file, LINES_REACHED, is_reached);
        if (!is_reached)
            json_array_append_new(
                unreached, json_pack("{sI so}", "line", (json_int_t)number, "text",
                                     json_of_text(number > 0 && number <= g_strv_length(source)
                                                      ? source[number - 1]
                                                      : "")));
    }
    json_object_set_new(file, "unreached", unreached);
    return file;
}

// A solver may include the user's rules, which are then not under test. Nor are the boards' own
// headers. Of a derived search, no one puzzle needs every part.
static bool is_under_test(const struct selection *part, const char *path) {
    const char *real = real_path(path);
    const char *own = source_of_part(part) ? real_path(source_of_part(part)->path) : NULL;
    const struct source *rules = part->choice->rules;
    if (own && real && rules && strings_have(rules->inputs, real))
        return g_strcmp0(own, real) == 0;
    return !matches("^puzzles/.*\\.h$|/fast/derived/|/twinsolve-derived\\.c(pp)?$|"
                    "/tool/build/adapters/",
                    path);
}

static void add_counts(json_t *coverage, const struct selection *part, const char *lcov) {
    g_auto(GStrv) records = g_regex_split_simple("^SF:", lcov, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    for (char **record = records; *record; record++) {
        json_t *file = json_of_record(part, *record);
        // A file that never ran is another puzzle's, or a kernel that is not under test.
        if (number_in_json(file, COUNTS[LINES_REACHED]) > 0 &&
            is_under_test(part, text_in_json(file, "file"))) {
            for (int which = LINES; which <= BRANCHES_TAKEN; which++)
                add_count(coverage, which, number_in_json(file, COUNTS[which]));
            json_array_append(json_object_get(coverage, "files"), file);
        }
        json_decref(file);
    }
}

void measure_coverage(json_t *all, const struct selection *part, const GPtrArray *boards) {
    if (!json_object_get(all, part->puzzle->name))
        json_object_set_new(all, part->puzzle->name, json_pack("{s[]}", "files"));
    json_t *coverage = json_object_get(all, part->puzzle->name);
    uint64_t lines = number_in_json(coverage, COUNTS[LINES]);
    const struct error *error = why_no_driver(part, COVERAGE);
    error = error ? error : prepare_temporary_folders();
    if (!error) {
        const char *folder = make_temporary_folder();
        struct request request = request_on(boards, part, AS_CAMPAIGN, FIRST_DEATH);
        request.variant = COVERAGE;
        request.profile = path_of(folder, "counts-%m");
        g_autoptr(DriverRun) run = drive(&request);
        const char *lcov = NULL;
        error = run->error ? run->error : export_counts(part, folder, &lcov);
        add_counts(coverage, part, lcov ? lcov : "");
        remove_tree(folder);
    }
    if (number_in_json(coverage, COUNTS[LINES]) == lines)
        json_object_set_new(coverage, "unmeasured",
                            json_of_text(error
                                             ? error->message
                                             : "it is measured only for kernels and source files"));
}

const char *describe_coverage(const json_t *coverage) {
    if (!json_object_get(coverage, COUNTS[LINES]))
        return formatted("Coverage was not measured: %s.", text_in_json(coverage, "unmeasured"));
    int counts[G_N_ELEMENTS(COUNTS)];
    for (int which = LINES; which <= BRANCHES_TAKEN; which++)
        counts[which] = (int)number_in_json(coverage, COUNTS[which]);
    return formatted(
        "The boards kept reach %d of %d lines and %d of %d branches of the code under test%s.",
        counts[LINES_REACHED], counts[LINES], counts[BRANCHES_TAKEN], counts[BRANCHES],
        json_object_get(coverage, "unmeasured") ? " that could be measured" : "");
}

uint64_t unreached_lines(const json_t *coverage) {
    return number_in_json(coverage, COUNTS[LINES]) -
           number_in_json(coverage, COUNTS[LINES_REACHED]);
}
