#include "tool/runner/samples.h"
#include "fuzz/puzzles/rules/load.h"
#include "puzzles/parse.h"
#include "tool/runner/rules_file.h"

// Each engine runs them all at each start.
enum { SAMPLES_MAX = 1000 };

void start_from(const GPtrArray *boards) {
    if (!rules_file())
        return;
    g_autoptr(GString) bytes = g_string_new("");
    for (size_t i = 0, count = MIN(boards->len, SAMPLES_MAX); i < count; i++) {
        const ts_board *board = boards->pdata[i * boards->len / count];
        if (rules_of(board)->is_legal(board))
            g_string_append_len(bytes, (const char *)board, (gssize)board_bytes(board));
    }
    const char *path = joined(rules_file()->modules[PLAIN], SAMPLES_SUFFIX);
    must(try_write_file(path, bytes->str, bytes->len, WRITE_DISPOSABLE));
    load_samples();
}

int hold_to_answers(const char *path, const struct problem *problem, const GPtrArray *boards) {
    const struct puzzle *puzzle = puzzle_of(boards->pdata[0]);
    g_autoptr(GPtrArray) wrong = check_stored_answers(path, problem, boards);
    FOR_EACH (const char *, sentence, wrong)
        if (sentence && puzzle->file)
            bad_input("%s: either these rules or %s is wrong, so nothing was done.\n%s%s",
                      puzzle->file, path, sentence,
                      puzzle->problems->cases ? "" : "\n" ONLY_ONE_NUMBER);
        else if (sentence)
            bad_input("%s: its stored answer is wrong, so nothing was done.\n%s", path, sentence);
    return (int)wrong->len;
}

static void read_sample(const char *path, const struct puzzle *puzzle, GPtrArray *all) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle);
    hold_to_answers(path, NULL, boards);
    FOR_EACH (const ts_board *, board, boards)
        if (!puzzle->rules->is_legal(board))
            bad_input("%s has a board that is not legal, so it is no sample; 'twinsolve "
                      "validate' says why",
                      path);
    g_ptr_array_extend_and_steal(all, g_steal_pointer(&boards));
}

// The usual folder may also hold the tests of a built-in puzzle.
static bool is_of_built_in_puzzle(const char *path, const struct puzzle *puzzle) {
    g_autofree ts_board *own = try_read_board(path, puzzle);
    size_t size = 0;
    g_autofree char *text = own ? NULL : try_read_file(path, &size);
    bool is_whole = false;
    for (int p = 0; text && !is_whole && puzzles[p]; p++) {
        const struct rules *rules = puzzles[p]->rules;
        LOCAL_BOARD(board, rules);
        struct reader *reader = must_have(reader_of_memory(text, size));
        while (parse_board(reader, rules, ACCEPT_VALID, board))
            continue;
        is_whole = !reader->refused;
        reader_free(reader);
    }
    return is_whole;
}

static void read_samples(const char *source, bool is_named, const struct puzzle *puzzle,
                         GPtrArray *boards) {
    g_autoptr(GPtrArray) paths = files_of_boards(source);
    FOR_EACH (const char *, path, paths)
        if (is_named || !is_of_built_in_puzzle(path, puzzle))
            read_sample(path, puzzle, boards);
}

static void explain_usual_folder(void *rules_path, struct error *error) {
    *error = *input_error("%s\nThe boards in " SAMPLES_FOLDER
                          "/ are taken as samples of %s, unless --samples names others.",
                          error->message, (const char *)rules_path);
}

void take_samples(const GPtrArray *paths, const struct puzzle *puzzle) {
    if (!puzzle || !puzzle->file) {
        if (paths->len > 0)
            bad_input("--samples goes with a file of rules. A "
                      "built-in puzzle starts from its corpus.");
        return;
    }
    g_autoptr(GPtrArray) boards = boards_new();
    FOR_EACH (const char *, path, paths) {
        guint before = boards->len;
        read_samples(path, true, puzzle, boards);
        if (boards->len == before)
            bad_input("%s has no .in file, so it has no sample", path);
    }
    if (paths->len == 0 && is_folder(SAMPLES_FOLDER)) {
        ON_FAILURE(explain_usual_folder, (void *)puzzle->file);
        read_samples(SAMPLES_FOLDER, false, puzzle, boards);
    }
    if (boards->len > SAMPLES_MAX)
        fprintf(stderr, "Starting from %s of the %s, evenly spread.\n", with_commas(SAMPLES_MAX),
                counted(boards->len, "sample"));
    if (boards->len > 0) {
        start_from(boards);
        try_rules();
    }
    // With no board to start from, the command ends here, before it has written anything.
    LOCAL_BOARD(plainest, puzzle->rules);
    puzzle->decode(NULL, 0, plainest);
}

GPtrArray *sample_boards(const struct puzzle *puzzle) {
    GPtrArray *boards = boards_new();
    LOCAL_BOARD(board, puzzle->rules);
    for (int i = 0; puzzle->sample && puzzle->sample(i, board); i++)
        g_ptr_array_add(boards, board_duplicate(board));
    return boards;
}
