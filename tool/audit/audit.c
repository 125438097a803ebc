#include "tool/audit/audit.h"

#include "tool/boards/corpus.h"
#include "tool/judge/grade.h"

static ts_board *read_test(struct audit *audit, const char *path) {
    g_autoptr(GError) error = NULL;
    struct board_file file;
    const ts_board *first = board_file_open(&file, path, audit->puzzle, &error)
                                ? board_file_next(&file, ACCEPT_LEGAL)
                                : NULL;
    g_autofree ts_board *board = first ? board_duplicate(first) : NULL;
    if (board && board_file_next(&file, ACCEPT_LEGAL))
        reader_refuse(file.reader, "a second board; a test holds one");
    board_file_close(&file, &error);
    if (error)
        g_ptr_array_add(audit->illegal, g_strdup(error->message));
    return error ? NULL : g_steal_pointer(&board);
}

static void check_answer(struct audit *audit, const char *path, const ts_board *board) {
    g_autofree char *answer_path = answer_path_of(path);
    if (!answer_path) {
        strings_add(audit->notes, "%s has no .out or .ans", path);
        audit->unanswered++;
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *text = read_lines(answer_path, &error);
    if (!text) {
        g_ptr_array_add(audit->wrong_answers, g_strdup(error->message));
        return;
    }

    int answer = fewest_moves(board);
    struct reading reading = read_output(audit->problem, board, answer, text, strlen(text));
    int right = right_number(audit->problem, answer);
    if (reading.grade == WRONG_PLAY)
        strings_add(audit->wrong_answers, "%s:2: %s", answer_path, reading.cause);
    else if (reading.grade != RIGHT && reading.number == NO_NUMBER)
        strings_add(audit->wrong_answers, "%s:1: expected just the answer, which is %d",
                    answer_path, right);
    else if (reading.grade != RIGHT)
        strings_add(audit->wrong_answers, "%s:1: it says %d, but the answer is %d", answer_path,
                    reading.number, right);
}

static void audit_test(struct audit *audit, const char *path) {
    g_autofree ts_board *board = read_test(audit, path);
    if (!board)
        return;
    g_autofree char *exact = text_of_board(board);
    if (!file_holds(path, exact))
        strings_add(audit->notes,
                    "%s is not in the exact format (spacing, line ends, a title or a symbol), "
                    "which solutions may rely on",
                    path);
    check_answer(audit, path, board);
    if (collection_add(audit->tests, board, path))
        return;
    strings_add(audit->notes, "%s is a duplicate of %s", path,
                collection_find(audit->tests, board)->path);
    audit->duplicates++;
}

// A board under another suffix would otherwise be left out without a word.
static void note_other_tests(struct audit *audit, const char *folder) {
    g_autoptr(GPtrArray) paths = strings_new();
    find_files(folder, ".txt", paths, NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree ts_board *board = read_one_board(paths->pdata[i], audit->puzzle);
        if (board)
            strings_add(audit->notes,
                        "%s holds a board but is not audited, since a test's name ends in .in",
                        (const char *)paths->pdata[i]);
    }
}

bool audit_run(struct audit *audit, const char *folder, GError **error) {
    *audit = (struct audit){.puzzle = audit->puzzle,
                            .problem = audit->problem,
                            .illegal = strings_new(),
                            .wrong_answers = strings_new(),
                            .notes = strings_new(),
                            .tests = collection_new(audit->puzzle),
                            .corpus = collection_new(audit->puzzle)};
    g_autoptr(GPtrArray) paths = strings_new();
    if (!find_board_files(folder, audit->puzzle, paths, error))
        return false;
    note_other_tests(audit, folder);
    if (paths->len == 0)
        return broken(error, "%s: nothing was checked: no .in file is here%s", folder,
                      audit->notes->len ? "; rename the boards in .txt files to .in" : "");
    audit->files = paths->len;
    for (guint i = 0; i < paths->len; i++)
        audit_test(audit, paths->pdata[i]);
    collection_study(audit->tests, audit->problem);
    return corpus_load_strongest(audit->corpus, audit->problem, error);
}

void audit_free(struct audit *audit) {
    g_ptr_array_unref(audit->illegal);
    g_ptr_array_unref(audit->wrong_answers);
    g_ptr_array_unref(audit->notes);
    collection_free(audit->tests);
    collection_free(audit->corpus);
}
