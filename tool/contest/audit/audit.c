#include "tool/contest/audit/audit.h"

#include "tool/boards/corpus.h"
#include "tool/contest/judge/grade.h"

static GPtrArray *read_test(struct audit *audit, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) boards = boards_new();
    struct board_file file;
    for (const ts_board *board = board_file_open(&file, path, audit->puzzle, &error)
                                     ? board_file_next(&file, ACCEPT_LEGAL)
                                     : NULL;
         board; board = board_file_next(&file, ACCEPT_LEGAL)) {
        g_ptr_array_add(boards, board_duplicate(board));
        if (boards->len > MAX(file.cases_read, 1))
            reader_refuse(file.reader, "a second %s; a test holds one",
                          audit->problem->cases ? "input" : "board");
    }
    board_file_close(&file, &error);
    if (error)
        g_ptr_array_add(audit->illegal, g_strdup(error->message));
    return error ? NULL : g_steal_pointer(&boards);
}

static void check_answer(struct audit *audit, const char *path, const GPtrArray *boards) {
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

    if (audit->problem->print) {
        g_autofree char *right =
            expected_output(audit->problem, boards_in(boards), boards->len, fewest_moves);
        if (read_words(right, text, strlen(text)).grade != RIGHT)
            strings_add(audit->wrong_answers,
                        "%s:1: this is not what the rules print, which starts \"%.*s\"",
                        answer_path, (int)strcspn(right, "\n"), right);
        return;
    }
    const ts_board *board = boards->pdata[0];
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
    g_autoptr(GPtrArray) boards = read_test(audit, path);
    if (!boards)
        return;
    g_autofree char *exact = input_text(boards_in(boards), boards->len);
    if (!file_holds(path, exact))
        strings_add(audit->notes,
                    "%s is not in the exact format (spacing, line ends, a title or a symbol), "
                    "which solutions may rely on",
                    path);
    check_answer(audit, path, boards);
    bool is_new = false;
    for (guint i = 0; i < boards->len; i++)
        is_new |= collection_add(audit->tests, boards->pdata[i], path) != NULL;
    if (is_new)
        return;
    strings_add(audit->notes, "%s is a duplicate of %s", path,
                collection_find(audit->tests, boards->pdata[0])->path);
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
