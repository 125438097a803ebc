// corpus_add(). A file of one board keeps its name and is pinned, in named/ or findings/.
// Boards that come in bulk go to fuzzed/, each named for its rarest feature.
#include "fuzz/answer.h"
#include "tool/corpus/corpus.h"

#include <inttypes.h>
#include <string.h>

struct intake {
    const char *corpus;
    struct collection collections[PUZZLES_MAX]; // the corpus as it is, then what is new
    struct corpus_change *changes;
    struct strings *notes;
    struct trouble *trouble;
};

static bool is_finding(const char *path) {
    return path_exists(with_suffix(path, ".orig").text);
}

// A named board is wanted even if fuzzed/ has it, since that copy could be pruned.
static void take(struct intake *intake, const struct puzzle *puzzle, const ts_board *board,
                 const char *path, bool pinned) {
    int p = puzzle_index(puzzle);
    struct collection *collection = &intake->collections[p];
    struct specimen *added = collection_add(collection, board, path);
    if (added) {
        added->pinned = pinned;
        return;
    }
    uint64_t hash = board_hash(puzzle, board);
    for (size_t i = 0; pinned && i < collection->count; i++)
        if (board_hash(puzzle, &collection->items[i].board) == hash)
            pinned = !collection->items[i].pinned;
    if (pinned)
        *APPEND(collection) =
            (struct specimen){.board = *board, .path = must_have(strdup(path)), .pinned = true};
    else
        intake->changes[p].duplicates++;
}

static bool take_file(struct intake *intake, const char *path, bool in_bulk) {
    struct board_file file;
    if (!board_file_open(&file, path, NULL, intake->trouble))
        return false;
    in_bulk |= strcmp(path, "-") == 0 ||
               (strstr(path, path_of("%s/" FUZZED_FOLDER "/", file.puzzle->name).text) &&
                !is_finding(path));
    ts_board board;
    ts_board next;
    for (bool more = board_file_next(&file, ACCEPT_VALID, &next); more;) {
        board = next;
        more = board_file_next(&file, ACCEPT_VALID, &next);
        take(intake, file.puzzle, &board, path, !in_bulk && file.reader->boards == 1);
    }
    return board_file_close(&file, intake->trouble);
}

static bool take_source(struct intake *intake, const char *source) {
    if (!is_folder(source))
        return take_file(intake, source, false);
    struct strings paths = {0};
    bool ok = find_files(source, ".in", &paths, intake->trouble);
    size_t named = paths.count;
    struct path kept = path_of("%s/boards", source);
    bool is_campaign = path_exists(path_of("%s/report.json", source).text);
    if (ok && is_campaign && is_folder(kept.text))
        ok = find_files(kept.text, ".txt", &paths, intake->trouble);
    if (ok && paths.count == 0)
        ok = bad_input(intake->trouble, "%s: no .in file and no campaign in this folder", source);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = take_file(intake, paths.items[i], i >= named);
    strings_free(&paths);
    return ok;
}

static bool is_taken(const char *stem) {
    return path_exists(path_of("%s.in", stem).text) || path_exists(path_of("%s.out", stem).text);
}

// An answer from elsewhere is evidence that `ref` alone cannot give, so a difference is worth
// saying.
static void note_other_answer(struct intake *intake, const struct specimen *specimen) {
    struct path path = with_suffix(specimen->path, ".out");
    struct trouble ignored = {0};
    struct board_file file;
    int stored;
    if (answer_file_open(&file, path.text, &ignored) && file.reader &&
        answer_file_next(&file, &stored) && stored != specimen->answer)
        strings_add(intake->notes, "%s says %d, but the fewest moves are %d, and that is stored",
                    path.text, stored, specimen->answer);
    board_file_close(&file, &ignored);
}

static bool store(struct intake *intake, const struct puzzle *puzzle,
                  const struct specimen *specimen, const char *reason) {
    const char *kind = !specimen->pinned            ? FUZZED_FOLDER
                       : is_finding(specimen->path) ? "findings"
                                                    : "named";
    struct path folder = path_of("%s/%s/%s", intake->corpus, puzzle->name, kind);
    struct path name = specimen->pinned ? with_suffix(base_name(specimen->path), "")
                                        : name_for(puzzle, reason, specimen->answer);
    struct path stem = path_of("%s/%s", folder.text, name.text);
    if (!specimen->pinned || !*name.text || *name.text == '.' || is_taken(stem.text))
        stem = path_of("%s/%s-%08" PRIx32, folder.text, *name.text > '.' ? name.text : "board",
                       (uint32_t)board_hash(puzzle, &specimen->board));
    if (specimen->pinned)
        note_other_answer(intake, specimen);
    return make_folders(folder.text, intake->trouble) &&
           save_board(stem.text, &specimen->board, specimen->answer, WRITE_NEW, intake->trouble);
}

static bool store_new(struct intake *intake, int p) {
    struct collection *collection = &intake->collections[p];
    struct corpus_change *change = &intake->changes[p];
    collection_survey(collection);
    const char **reasons = collection_reasons(collection);
    bool ok = true;
    for (change->after = change->before; ok && change->after < collection->count; change->after++)
        ok = store(intake, puzzles[p], &collection->items[change->after], reasons[change->after]);
    free(reasons);
    return ok;
}

bool corpus_add(const char *corpus, char *const *sources, size_t count,
                struct corpus_change *changes, struct strings *notes, struct trouble *trouble) {
    struct intake intake = {
        .corpus = corpus, .changes = changes, .notes = notes, .trouble = trouble};
    bool ok = true;
    for (int p = 0; ok && puzzles[p]; p++) {
        intake.collections[p].puzzle = puzzles[p];
        ok = corpus_read(&intake.collections[p], corpus, NULL, trouble);
        changes[p] = (struct corpus_change){.before = intake.collections[p].count};
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = take_source(&intake, sources[i]);
    for (int p = 0; puzzles[p]; p++) {
        ok = ok && store_new(&intake, p);
        collection_free(&intake.collections[p]);
    }
    return ok;
}
