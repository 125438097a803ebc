#include "tool/audit/audit.h"

#include "tool/corpus/corpus.h"
#include "tool/judge/grade.h"

#include <string.h>

static bool read_test(struct audit *audit, const char *path, ts_board *board) {
    struct trouble trouble = {0};
    struct board_file file;
    ts_board second;
    if (board_file_open(&file, path, audit->puzzle, &trouble) &&
        board_file_next(&file, ACCEPT_LEGAL, board) &&
        board_file_next(&file, ACCEPT_LEGAL, &second))
        reader_refuse(file.reader, "a second board; a test holds one");
    board_file_close(&file, &trouble);
    if (trouble.code != EXIT_CLEAN)
        strings_add(&audit->illegal, "%s", trouble.message);
    return trouble.code == EXIT_CLEAN;
}

static void check_answer(struct audit *audit, const char *path, const ts_board *board) {
    struct path answer_path = with_suffix(path, ".out");
    if (!path_exists(answer_path.text))
        answer_path = with_suffix(path, ".ans");
    if (!path_exists(answer_path.text)) {
        strings_add(&audit->unanswered, "%s has no .out or .ans", path);
        return;
    }
    struct trouble trouble = {0};
    char *text = read_lines(answer_path.text, &trouble);
    if (!text) {
        strings_add(&audit->wrong_answers, "%s", trouble.message);
        return;
    }
    int answer = ref_answer(audit->puzzle, board);
    struct reading reading =
        read_output(audit->puzzle, audit->problem, board, answer, text, strlen(text));
    free(text);
    int right = printed_number(audit->problem, within(answer, audit->problem->limit));
    if (reading.grade == WRONG_PLAY)
        strings_add(&audit->wrong_answers, "%s:2: %s", answer_path.text, reading.cause);
    else if (reading.grade != RIGHT && reading.number == NO_NUMBER)
        strings_add(&audit->wrong_answers, "%s:1: expected just the answer, which is %d",
                    answer_path.text, right);
    else if (reading.grade != RIGHT)
        strings_add(&audit->wrong_answers, "%s:1: it says %d, but the answer is %d",
                    answer_path.text, reading.number, right);
}

static void add_test(struct audit *audit, const char *path, const ts_board *board) {
    if (collection_add(&audit->tests, board, path))
        return;
    const struct specimen *first = audit->tests.items;
    while (board_hash(audit->puzzle, &first->board) != board_hash(audit->puzzle, board))
        first++;
    strings_add(&audit->duplicates, "%s is a duplicate of %s", path, first->path);
}

bool audit_run(struct audit *audit, const char *folder, struct trouble *trouble) {
    audit->tests.puzzle = audit->corpus.puzzle = audit->puzzle;
    struct strings paths = {0};
    bool ok = find_files(folder, ".in", &paths, trouble) &&
              (paths.count > 0 ||
               broken(trouble, "%s: nothing was checked: no .in file is here", folder)) &&
              corpus_load_strongest(&audit->corpus, audit->problem, trouble);
    audit->files = paths.count;
    for (size_t i = 0; ok && i < paths.count; i++) {
        ts_board board;
        if (!read_test(audit, paths.items[i], &board))
            continue;
        if (!file_holds(paths.items[i], text_of_board(&board).text))
            strings_add(&audit->untidy,
                        "%s is not in the exact format (spacing, line ends, a title or a symbol), "
                        "which solutions may rely on",
                        paths.items[i]);
        check_answer(audit, paths.items[i], &board);
        add_test(audit, paths.items[i], &board);
    }
    collection_study(&audit->tests, audit->problem);
    strings_free(&paths);
    return ok;
}

void audit_free(struct audit *audit) {
    strings_free(&audit->illegal);
    strings_free(&audit->wrong_answers);
    strings_free(&audit->duplicates);
    strings_free(&audit->unanswered);
    strings_free(&audit->untidy);
    collection_free(&audit->tests);
    collection_free(&audit->corpus);
}
