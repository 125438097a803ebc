// A file of one board keeps its name and is pinned, in named/ or findings/.
// Boards that come in bulk go to fuzzed/, each named for its rarest feature.
#include "tool/base/text.h"
#include "tool/commands/corpus/change.h"
#include "tool/findings/triage.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>

struct intake {
    const char *corpus;
    const struct problem *problem;
    const struct puzzle *puzzle;                  // of that problem
    struct collection *collections[PUZZLE_COUNT]; // the corpus as it is, then what is new
    GPtrArray *with_history; // entries that are written whether or not their board is there
    GHashTable *histories;   // the texts of all that are there or wanted
    GHashTable *wanted;      // the entries to be written
    struct corpus_change *changes;
    GPtrArray *conflicts;
    GError **error;
};

static bool is_finding(const char *path) {
    g_autofree char *original = with_suffix(path, ".orig");
    return path_exists(original);
}

// False if the corpus has the same history already.
static bool note_history(struct intake *intake, const char *board_path) {
    g_autofree char *path = history_path_of(board_path);
    char *text = path ? read_file(path, NULL, intake->error) : NULL;
    return text && g_hash_table_add(intake->histories, text);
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
    // A history is a test of its own, which needs a file of its board to lie beside.
    g_autoptr(History) history = history_load(path, puzzle, intake->error);
    bool is_new = history && note_history(intake, path);
    if (is_new) {
        struct entry entry = {board_duplicate(boards->pdata[0]), g_strdup(path), .pinned = true};
        g_ptr_array_add(intake->with_history, g_memdup2(&entry, sizeof entry));
    }
    for (guint i = is_new; i < boards->len; i++)
        take(intake, boards->pdata[i], path, !in_bulk);
    return !*intake->error && note_conflicts(intake, path, boards);
}

static bool take_source(struct intake *intake, const char *source) {
    if (!is_folder(source))
        return take_file(intake, source, intake->puzzle, false);
    g_autoptr(GPtrArray) paths = strings_new();
    bool ok = find_board_files(source, intake->puzzle, paths, intake->error);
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

static bool is_free(const char *stem) {
    const char *const suffixes[] = {".in", ".out", ".ans", ".history"};
    bool is_free = true;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(stem, suffixes[i], NULL);
        is_free &= !path_exists(path);
    }
    return is_free;
}

static char *stem_for(const struct intake *intake, const struct entry *entry, const char *reason) {
    const struct puzzle *puzzle = puzzle_of(entry->board);
    const char *kind = FUZZED_FOLDER;
    if (entry->pinned)
        kind = is_finding(entry->path) ? "findings" : "named";
    g_autofree char *folder = g_build_filename(intake->corpus, puzzle->name, kind, NULL);
    g_autofree char *name = entry->pinned ? with_suffix(base_name(entry->path), "")
                                          : name_for(puzzle, reason, entry->answer);
    bool is_visible = *name && *name != '.';
    g_autofree char *plain = g_build_filename(folder, name, NULL);
    if (entry->pinned && is_visible && is_free(plain))
        return g_steal_pointer(&plain);
    for (uint32_t number = (uint32_t)board_hash(entry->board);; number++) {
        g_autofree char *stem =
            g_strdup_printf("%s/%s-%08" PRIx32, folder, is_visible ? name : "board", number);
        if (is_free(stem))
            return g_steal_pointer(&stem);
    }
}

// The history goes first, so that even a kill leaves no board without it.
static bool store(struct intake *intake, const struct entry *entry, const char *reason,
                  bool with_history) {
    g_autofree char *stem = stem_for(intake, entry, reason);
    intake->changes[puzzle_index(puzzle_of(entry->board))].after++;
    return make_folder_for(stem, intake->error) &&
           (!with_history || copy_history(entry->path, stem, intake->error)) &&
           save_board(stem, entry->board, NULL, WRITE_NEW, intake->error);
}

static bool store_new(struct intake *intake, struct collection *collection) {
    collection_find_features(collection);
    g_autofree const char **reasons = collection_reasons(collection);
    bool ok = true;
    for (size_t i = 0; ok && i < collection_count(collection); i++)
        ok = !g_hash_table_contains(intake->wanted, entry_at(collection, i)) ||
             store(intake, entry_at(collection, i), reasons[i], false);
    return ok;
}

// Two commands that add at once take turns.
static bool lock_corpus(const char *corpus, int *lock, GError **error) {
    if (!make_folders(corpus, error))
        return false;
    *lock = open(corpus, O_RDONLY | O_CLOEXEC);
    return (*lock >= 0 && flock(*lock, LOCK_EX) == 0) ||
           broken(error, "%s: cannot lock this folder: %s", corpus, strerror(errno));
}

bool corpus_add(const char *corpus, char *const *sources, size_t count,
                const struct problem *problem, struct corpus_change changes[PUZZLE_COUNT],
                GPtrArray *conflicts, GError **error) {
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) histories = string_set_new();
    g_autoptr(GPtrArray) with_history = g_ptr_array_new_with_free_func(entry_free);
    struct intake intake = {.corpus = corpus,
                            .with_history = with_history,
                            .histories = histories,
                            .problem = problem,
                            .wanted = wanted,
                            .changes = changes,
                            .conflicts = conflicts,
                            .error = error};
    if (problem)
        problem_named(problem->name, &intake.puzzle);
    int lock = 0;
    bool is_new = !path_exists(corpus);
    g_autoptr(GPtrArray) kept = strings_new();
    bool ok = lock_corpus(corpus, &lock, error) && find_files(corpus, ".in", kept, error);
    for (guint i = 0; ok && i < kept->len; i++)
        note_history(&intake, kept->pdata[i]);
    for (int p = 0; puzzles[p]; p++) {
        intake.collections[p] = collection_new(puzzles[p]);
        ok = ok && corpus_read(intake.collections[p], corpus, NULL, error);
        size_t before = collection_count(intake.collections[p]);
        changes[p] = (struct corpus_change){before, before, 0};
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = take_source(&intake, sources[i]);
    ok = ok && conflicts->len == 0;
    for (guint i = 0; ok && i < with_history->len; i++)
        ok = store(&intake, with_history->pdata[i], NULL, true);
    for (int p = 0; puzzles[p]; p++) {
        ok = ok && store_new(&intake, intake.collections[p]);
        collection_free(intake.collections[p]);
    }
    if (!ok && is_new)
        rmdir(corpus);
    close_file(&lock);
    return ok;
}
