// A file of one board keeps its name and is pinned, in named/ or findings/.
// Boards that come in bulk go to fuzzed/, each named for its rarest feature.
#include "tool/commands/corpus/change.h"
#include "tool/commands/fuzz/engines.h"
#include "tool/findings/triage.h"

#include <sys/file.h>

// One puzzle's share of the corpus.
struct shelf {
    struct collection *collection; // as it is, and then what is new
    size_t before, added, duplicates;
};

struct intake {
    const char *corpus;
    const struct problem *problem;
    const struct puzzle *puzzle;        // of that problem
    struct shelf shelves[PUZZLE_COUNT]; // by the puzzle's place
    GPtrArray *with_history; // entries that are written whether or not their board is there
    GHashTable *histories;   // the hashes of all that are there or wanted
    GHashTable *wanted;      // the entries to be written
    GPtrArray *conflicts;
    bool is_new; // the corpus's folder
};

static bool is_finding(const char *path) {
    return path_exists(with_suffix(path, ".orig"));
}

// False if the corpus has the same history already.
static bool note_history(struct intake *intake, const char *board_path) {
    const char *path = history_path_of(board_path);
    g_autofree char *text = path ? read_file(path, NULL) : NULL;
    return text && hashes_add(intake->histories, hash_bytes(text, strlen(text)));
}

// A named board is wanted even if fuzzed/ has it, since that copy could be pruned.
static void take(struct intake *intake, const ts_board *board, const char *path, bool pinned) {
    struct shelf *shelf = &intake->shelves[puzzle_of(board)->place];
    struct entry *entry = collection_add(shelf->collection, board, path);
    if (!entry) {
        entry = collection_find(shelf->collection, board);
        bool pins_it = pinned && !entry->pinned;
        shelf->duplicates += !pins_it || g_hash_table_contains(intake->wanted, entry);
        if (!pins_it)
            return;
        entry->path = intern(path);
    }
    entry->pinned = pinned;
    g_hash_table_add(intake->wanted, entry);
}

// An answer from elsewhere is evidence that `ref` alone cannot give, and `ref` may be the wrong
// one.
static void note_conflicts(struct intake *intake, const char *path, const GPtrArray *boards) {
    const char *answer_path = answer_path_of(path, 0);
    g_autoptr(GPtrArray) wrong = check_stored_answers(path, intake->problem, boards);
    FOR_EACH (const char *, sentence, wrong)
        if (sentence)
            strings_add(intake->conflicts, "%s: %s", answer_path, sentence);
}

static void take_file(struct intake *intake, const char *path, const struct puzzle *puzzle,
                      bool in_bulk) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle);
    in_bulk |= boards->len > 1 || strcmp(path, "-") == 0 ||
               (strstr(path, path_of(puzzle->name, FUZZED_FOLDER "/")) && !is_finding(path));
    // A history is a test of its own, which needs a file of its board to lie beside.
    g_autoptr(LeadUp) lead_up = NULL;
    must(lead_up_load(path, puzzle, &lead_up));
    bool is_new = lead_up && note_history(intake, path);
    if (is_new)
        g_ptr_array_add(intake->with_history, NEW(struct entry, board_duplicate(boards->pdata[0]),
                                                  intern(path), .pinned = true));
    for (guint i = is_new; i < boards->len; i++)
        take(intake, boards->pdata[i], path, !in_bulk);
    note_conflicts(intake, path, boards);
}

static void take_source(struct intake *intake, const char *source) {
    g_autoptr(GPtrArray) paths = files_of_boards(source);
    FOR_EACH (const char *, path, paths)
        take_file(intake, path, intake->puzzle, false);

    bool has_boards = paths->len > 0;
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(intake->puzzle)) {
        const char *kept = pool_path(source, puzzle);
        if (!has_entry(source, "report.json") || !path_exists(kept))
            continue;
        has_boards = true;
        take_file(intake, kept, puzzle, true);
    }
    if (!has_boards)
        bad_input("%s: no .in file and no campaign in this folder", source);
}

static bool is_free(const char *stem) {
    return !path_exists(joined(stem, ".in")) && !path_exists(joined(stem, ".out")) &&
           !path_exists(joined(stem, ".ans")) && !path_exists(joined(stem, ".history"));
}

static const char *stem_for(const struct intake *intake, const struct entry *entry,
                            const char *reason) {
    const struct puzzle *puzzle = puzzle_of(entry->board);
    const char *kind = FUZZED_FOLDER;
    if (entry->pinned)
        kind = is_finding(entry->path) ? "findings" : "named";
    const char *folder = path_of(intake->corpus, puzzle->name, kind);
    const char *name = entry->pinned ? with_suffix(base_name(entry->path), "")
                                     : name_for(puzzle, reason, entry->answer);
    bool is_visible = *name && *name != '.';
    const char *plain = path_of(folder, name);
    if (entry->pinned && is_visible && is_free(plain))
        return plain;
    for (uint32_t number = (uint32_t)board_hash(entry->board);; number++) {
        const char *stem =
            formatted("%s/%s-%08" PRIx32, folder, is_visible ? name : "board", number);
        if (is_free(stem))
            return stem;
    }
}

// The history goes first, so that even a kill leaves no board without it.
static void store(struct intake *intake, const struct entry *entry, const char *reason,
                  bool with_history) {
    const char *stem = stem_for(intake, entry, reason);
    intake->shelves[puzzle_of(entry->board)->place].added++;
    make_folder_for(stem);
    if (with_history)
        copy_file(history_path_of(entry->path), joined(stem, ".history"), WRITE_NEW);
    save_board(stem, entry->board, NULL, WRITE_NEW);
}

static void store_new(struct intake *intake, struct collection *collection) {
    collection_find_features(collection);
    g_autofree const char **reasons = collection_reasons(collection);
    for (size_t i = 0; i < collection_count(collection); i++)
        if (g_hash_table_contains(intake->wanted, entry_at(collection, i)))
            store(intake, entry_at(collection, i), reasons[i], false);
}

// Two commands that add at once take turns. The lock ends with the process.
static void lock_corpus(const char *corpus) {
    make_folders(corpus);
    int lock = open(corpus, O_RDONLY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        broken("%s: cannot lock this folder: %s", corpus, strerror(errno));
}

static void take_all(struct intake *intake, char *const *sources) {
    g_autoptr(GPtrArray) kept = find_files(intake->corpus, ".in");
    FOR_EACH (const char *, path, kept)
        note_history(intake, path);
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(intake->puzzle)) {
        struct shelf *shelf = &intake->shelves[puzzle->place];
        shelf->collection = collection_new(puzzle);
        corpus_read(shelf->collection, intake->corpus, NULL);
        shelf->before = collection_count(shelf->collection);
    }
    while (*sources)
        take_source(intake, *sources++);
}

static void end_intake(void *context, struct error *error) {
    const struct intake *intake = context;
    if (intake->is_new && (error || intake->conflicts->len > 0))
        rmdir(intake->corpus);
    print_lines(stdout, intake->conflicts);
    if (intake->conflicts->len > 0)
        puts("Nothing was added. Either that file or ref is wrong, so find out which first.");
}

void corpus_add(const char *corpus, char *const *sources, const struct problem *problem,
                const struct puzzle *puzzle) {
    struct intake intake = {corpus,
                            problem,
                            puzzle,
                            .with_history = g_ptr_array_new(),
                            .histories = hashes_new(),
                            .wanted = g_hash_table_new(NULL, NULL),
                            .conflicts = strings_new(),
                            .is_new = !path_exists(corpus)};
    at_end(end_intake, &intake);
    lock_corpus(corpus);
    take_all(&intake, sources);
    if (intake.conflicts->len > 0)
        end_with(EXIT_FINDING);

    FOR_EACH (const struct entry *, entry, intake.with_history)
        store(&intake, entry, NULL, true);
    FOR_EACH_PUZZLE (each, puzzles_beside(puzzle))
        store_new(&intake, intake.shelves[each->place].collection);
    FOR_EACH_PUZZLE (each, puzzles_beside(puzzle)) {
        const struct shelf *shelf = &intake.shelves[each->place];
        printf("%-8s added %s, dropped %s; now %s\n", each->name, counted(shelf->added, "board"),
               counted(shelf->duplicates, "duplicate"), with_commas(shelf->before + shelf->added));
    }
    end_with(EXIT_CLEAN);
}
