// A file of one board keeps its name and is pinned, in named/ or findings/.
// Boards that come in bulk go to fuzzed/, each named for its rarest feature.
#include "tool/checking/triage.h"
#include "tool/corpus/change.h"

#include <inttypes.h>

struct intake {
    const char *corpus;
    const struct problem *problem;
    const struct puzzle *puzzle;                  // of that problem
    struct collection *collections[PUZZLE_COUNT]; // the corpus as it is, then what is new
    GHashTable *wanted;                           // the entries to be written
    struct corpus_change *changes;
    GPtrArray *conflicts;
    GError **error;
};

static bool is_finding(const char *path) {
    g_autofree char *original = with_suffix(path, ".orig");
    return path_exists(original);
}

// A named board is wanted even if fuzzed/ has it, since that copy could be pruned.
static void take(struct intake *intake, const ts_board *board, const char *path, bool pinned) {
    int p = puzzle_index(puzzle_of(board));
    struct entry *entry = collection_add(intake->collections[p], board, path);
    if (!entry) {
        entry = collection_find(intake->collections[p], board);
        bool pins_it = pinned && !entry->pinned;
        intake->changes[p].duplicates += !pins_it || g_hash_table_contains(intake->wanted, entry);
        if (!pins_it)
            return;
        g_free(entry->path);
        entry->path = g_strdup(path);
    }
    entry->pinned = pinned;
    g_hash_table_add(intake->wanted, entry);
}

// An answer from elsewhere is evidence that `ref` alone cannot give, and `ref` may be the wrong
// one.
static bool note_conflicts(struct intake *intake, const char *path, const GPtrArray *boards) {
    g_autofree char *answer_path = answer_path_of(path);
    g_autoptr(GPtrArray) wrong = strings_new();
    bool ok = check_stored_answers(path, intake->problem, boards, wrong, intake->error);
    for (guint i = 0; ok && i < wrong->len; i++)
        if (wrong->pdata[i])
            strings_add(intake->conflicts, "%s: %s", answer_path, (const char *)wrong->pdata[i]);
    return ok;
}

static bool take_file(struct intake *intake, const char *path, const struct puzzle *puzzle,
                      bool in_bulk) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle, intake->error);
    if (!boards)
        return false;
    g_autofree char *fuzzed = g_build_filename(puzzle->name, FUZZED_FOLDER "/", NULL);
    in_bulk |=
        boards->len > 1 || strcmp(path, "-") == 0 || (strstr(path, fuzzed) && !is_finding(path));
    for (guint i = 0; i < boards->len; i++)
        take(intake, boards->pdata[i], path, !in_bulk);
    return note_conflicts(intake, path, boards);
}

static bool take_source(struct intake *intake, const char *source) {
    if (!is_folder(source))
        return take_file(intake, source, intake->puzzle, false);
    g_autoptr(GPtrArray) paths = strings_new();
    bool ok = find_files(source, ".in", paths, intake->error);
    for (guint i = 0; ok && i < paths->len; i++)
        ok = take_file(intake, paths->pdata[i], intake->puzzle, false);

    bool has_boards = paths->len > 0;
    for (int p = 0; ok && puzzles[p] && has_entry(source, "report.json"); p++) {
        g_autofree char *kept = g_strdup_printf("%s/boards/%s.txt", source, puzzles[p]->name);
        has_boards |= path_exists(kept);
        ok = !path_exists(kept) || take_file(intake, kept, puzzles[p], true);
    }
    return ok &&
           (has_boards ||
            bad_input(intake->error, "%s: no .in file and no campaign in this folder", source));
}

static char *stem_for(const struct intake *intake, const struct entry *entry, const char *reason) {
    const struct puzzle *puzzle = puzzle_of(entry->board);
    const char *kind = FUZZED_FOLDER;
    if (entry->pinned)
        kind = is_finding(entry->path) ? "findings" : "named";
    g_autofree char *folder = g_build_filename(intake->corpus, puzzle->name, kind, NULL);
    g_autofree char *name = entry->pinned ? with_suffix(base_name(entry->path), "")
                                          : name_for(puzzle, reason, entry->answer);
    g_autofree char *board_name = g_strconcat(name, ".in", NULL);
    g_autofree char *answer_name = g_strconcat(name, ".out", NULL);

    bool is_visible = *name && *name != '.';
    if (entry->pinned && is_visible && !has_entry(folder, board_name) &&
        !has_entry(folder, answer_name))
        return g_build_filename(folder, name, NULL);
    return g_strdup_printf("%s/%s-%08" PRIx32, folder, is_visible ? name : "board",
                           (uint32_t)board_hash(entry->board));
}

static bool store_new(struct intake *intake, int p) {
    struct collection *collection = intake->collections[p];
    collection_find_features(collection);
    g_autofree const char **reasons = collection_reasons(collection);
    for (size_t i = 0; i < collection_count(collection); i++) {
        const struct entry *entry = entry_at(collection, i);
        if (!g_hash_table_contains(intake->wanted, entry))
            continue;
        g_autofree char *stem = stem_for(intake, entry, reasons[i]);
        if (!make_folder_for(stem, intake->error) ||
            !save_board(stem, entry->board, NULL, WRITE_NEW, intake->error) ||
            (entry->pinned && !copy_history(entry->path, stem, intake->error)))
            return false;
        intake->changes[p].after++;
    }
    return true;
}

bool corpus_add(const char *corpus, char *const *sources, size_t count,
                const struct problem *problem, struct corpus_change changes[PUZZLE_COUNT],
                GPtrArray *conflicts, GError **error) {
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    struct intake intake = {.corpus = corpus,
                            .problem = problem,
                            .wanted = wanted,
                            .changes = changes,
                            .conflicts = conflicts,
                            .error = error};
    if (problem)
        problem_named(problem->name, &intake.puzzle);
    bool ok = true;
    for (int p = 0; puzzles[p]; p++) {
        intake.collections[p] = collection_new(puzzles[p]);
        ok = ok && corpus_read(intake.collections[p], corpus, NULL, error);
        size_t before = collection_count(intake.collections[p]);
        changes[p] = (struct corpus_change){before, before, 0};
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = take_source(&intake, sources[i]);
    for (int p = 0; puzzles[p]; p++) {
        ok = ok && conflicts->len == 0 && store_new(&intake, p);
        collection_free(intake.collections[p]);
    }
    return ok;
}
