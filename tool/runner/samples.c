#include "tool/runner/samples.h"
#include "fuzz/puzzles/rules/load.h"
#include "puzzles/parse.h"
#include "tool/runner/rules_file.h"

// Each engine runs them all at each start.
enum { SAMPLES_MAX = 1000 };

bool start_from(const GPtrArray *boards, GError **error) {
    if (!rules_file())
        return true;
    g_autoptr(GString) bytes = g_string_new("");
    for (size_t i = 0, count = MIN(boards->len, SAMPLES_MAX); i < count; i++) {
        const ts_board *board = boards->pdata[i * boards->len / count];
        if (rules_of(board)->is_legal(board))
            g_string_append_len(bytes, (const char *)board, (gssize)board_bytes(board));
    }
    const char *path = joined(rules_file()->modules[PLAIN], SAMPLES_SUFFIX);
    if (!write_file(path, bytes->str, bytes->len, WRITE_DISPOSABLE, error))
        return false;
    load_samples();
    return true;
}

int hold_to_answers(const char *path, const struct problem *problem, const GPtrArray *boards,
                    GError **error) {
    const struct puzzle *puzzle = puzzle_of(boards->pdata[0]);
    g_autoptr(GPtrArray) wrong = strings_new();
    check_stored_answers(path, problem, boards, wrong, error);
    FOR_EACH (const char *, sentence, wrong)
        if (sentence && puzzle->file)
            bad_input(error, "%s: either these rules or %s is wrong, so nothing was done.\n%s%s",
                      puzzle->file, path, sentence,
                      puzzle->problems->cases ? "" : "\n" ONLY_ONE_NUMBER);
        else if (sentence)
            bad_input(error, "%s: its stored answer is wrong, so nothing was done.\n%s", path,
                      sentence);
    return *error ? -1 : (int)wrong->len;
}

static bool read_sample(const char *path, const struct puzzle *puzzle, GPtrArray *all,
                        GError **error) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle, error);
    if (!boards || hold_to_answers(path, NULL, boards, error) < 0)
        return false;
    FOR_EACH (const ts_board *, board, boards)
        if (!puzzle->rules->is_legal(board))
            return bad_input(error,
                             "%s has a board that is not legal, so it is no sample; 'twinsolve "
                             "validate' says why",
                             path);
    g_ptr_array_extend_and_steal(all, g_steal_pointer(&boards));
    return true;
}

// The usual folder may also hold the tests of a built-in puzzle.
static bool is_of_built_in_puzzle(const char *path, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) own = read_boards(path, &puzzle, NULL);
    size_t size = 0;
    g_autofree char *text = own ? NULL : read_file(path, &size, NULL);
    bool is_whole = false;
    for (int p = 0; text && !is_whole && p < PUZZLE_COUNT; p++) {
        const struct rules *rules = library_solvers[p].rules;
        LOCAL_BOARD(board, rules);
        struct reader *reader = must_have(reader_of_memory(text, size));
        while (parse_board(reader, rules, ACCEPT_VALID, board))
            continue;
        is_whole = !reader->refused;
        reader_free(reader);
    }
    return is_whole;
}

static bool read_samples(const char *source, bool is_named, const struct puzzle *puzzle,
                         GPtrArray *boards, GError **error) {
    if (!is_folder(source))
        return read_sample(source, puzzle, boards, error);
    g_autoptr(GPtrArray) paths = strings_new();
    bool ok = find_files(source, ".in", paths, error);
    FOR_EACH_WHILE (const char *, path, paths, ok)
        ok = (!is_named && is_of_built_in_puzzle(path, puzzle)) ||
             read_sample(path, puzzle, boards, error);
    return ok;
}

bool take_samples(const GPtrArray *paths, const struct puzzle *puzzle, GError **error) {
    if (!puzzle || !puzzle->sample)
        return paths->len == 0 || bad_input(error, "--samples goes with a file of rules. A "
                                                   "built-in puzzle starts from its corpus.");
    g_autoptr(GPtrArray) boards = boards_new();
    FOR_EACH (const char *, path, paths) {
        guint before = boards->len;
        if (!read_samples(path, true, puzzle, boards, error))
            return false;
        if (boards->len == before)
            return bad_input(error, "%s has no .in file, so it has no sample", path);
    }
    if (paths->len == 0 && is_folder(SAMPLES_FOLDER) &&
        !read_samples(SAMPLES_FOLDER, false, puzzle, boards, error)) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        return bad_input(error,
                         "%s\nThe boards in " SAMPLES_FOLDER
                         "/ are taken as samples of %s, unless --samples names others.",
                         cause->message, puzzle->file);
    }
    if (boards->len > SAMPLES_MAX)
        fprintf(stderr, "Starting from %s of the %s, evenly spread.\n", with_commas(SAMPLES_MAX),
                counted(boards->len, "sample"));
    if (boards->len > 0 && !(start_from(boards, error) && try_rules(error)))
        return false;
    // With no board to start from, the command ends here, before it has written anything.
    LOCAL_BOARD(plainest, puzzle->rules);
    puzzle->decode(NULL, 0, plainest);
    return true;
}

GPtrArray *sample_boards(const struct puzzle *puzzle) {
    GPtrArray *boards = boards_new();
    LOCAL_BOARD(board, puzzle->rules);
    for (int i = 0; puzzle->sample && puzzle->sample(i, board); i++)
        g_ptr_array_add(boards, board_duplicate(board));
    return boards;
}
