// How good someone's folder of tests is.
#include "fuzz/boards/output.h"
#include "tool/boards/corpus.h"
#include "tool/commands/commands.h"
#include "tool/contest/judge/grade.h"

struct audit {
    const struct puzzle *puzzle;
    const struct problem *problem;
    size_t files;
    // Each is a line for a person to read.
    GPtrArray *illegal, *wrong_answers, *notes;
    size_t duplicates, unanswered; // among the notes
    struct collection *tests;      // the legal, distinct ones, studied
    struct collection *corpus;     // to point at
};

static const struct error *read_test(const struct audit *audit, const char *path,
                                     GPtrArray *boards) {
    struct board_file file;
    const struct error *error = board_file_open(&file, path, audit->puzzle);
    if (error)
        return error;
    for (const ts_board *board; (board = board_file_next(&file, ACCEPT_LEGAL));) {
        g_ptr_array_add(boards, board_duplicate(board));
        if (boards->len > MAX(file.cases_read, 1))
            reader_refuse(file.reader, "a second %s; a test holds one",
                          audit->problem->cases ? "input" : "board");
    }
    return board_file_close(&file);
}

static void check_answer(struct audit *audit, const char *answer_path, const GPtrArray *boards) {
    g_autofree char *text = NULL;
    const struct error *error = read_lines(answer_path, &text);
    if (error) {
        strings_add_each(audit->wrong_answers, error->message);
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
    g_autoptr(GPtrArray) boards = boards_new();
    const struct error *error = read_test(audit, path, boards);
    if (error) {
        strings_add_each(audit->illegal, error->message);
        return;
    }
    g_autofree char *exact = input_text(boards_in(boards), boards->len);
    if (!file_holds(path, exact))
        strings_add(audit->notes,
                    "%s is not in the exact format (spacing, line ends, a title or a symbol), "
                    "which solutions may rely on",
                    path);
    if (!answer_path_of(path, 0)) {
        strings_add(audit->notes, "%s has no .out or .ans", path);
        audit->unanswered++;
    }
    for (int which = 0; answer_path_of(path, which); which++)
        check_answer(audit, answer_path_of(path, which), boards);
    bool is_new = false;
    FOR_EACH (const ts_board *, board, boards)
        is_new |= collection_add(audit->tests, board, path) != NULL;
    if (is_new)
        return;
    strings_add(audit->notes, "%s is a duplicate of %s", path,
                collection_find(audit->tests, boards->pdata[0])->path);
    audit->duplicates++;
}

// A board under another suffix would otherwise be left out without a word.
static void note_other_tests(struct audit *audit, const char *folder) {
    g_autoptr(GPtrArray) paths = find_files(folder, ".txt");
    FOR_EACH (const char *, path, paths) {
        g_autofree ts_board *board = try_read_board(path, audit->puzzle);
        if (board)
            strings_add(audit->notes,
                        "%s holds a board but is not audited, since a test's name ends in .in",
                        path);
    }
}

// A test is NAME.in, with its answer in NAME.out or NAME.ans.
static void audit_run(struct audit *audit, const char *folder) {
    g_autoptr(GPtrArray) paths = find_files(folder, ".in");
    note_other_tests(audit, folder);
    if (paths->len == 0)
        broken("%s: nothing was checked: no .in file is here%s", folder,
               audit->notes->len ? "; rename the boards in .txt files to .in" : "");
    audit->files = paths->len;
    FOR_EACH (const char *, path, paths)
        audit_test(audit, path);
    collection_study(audit->tests, audit->problem);
    corpus_load_strongest(audit->corpus, audit->problem);
}

static int print_survivors(const struct audit *audit) {
    int bugs = 0;
    int survivors = 0;
    for (const struct planted_bug *bug = audit->puzzle->planted_bugs; bug->name; bug++) {
        if (!planted_bug_applies(audit->puzzle, bug, audit->problem))
            continue;
        bugs++;
        if (collection_exposer(audit->tests, bug, audit->problem))
            continue;
        survivors++;
        const struct entry *exposer = collection_exposer(audit->corpus, bug, audit->problem);
        printf("SURVIVES %s: %s\n    exposed by %s\n", bug->name, bug->description,
               exposer ? exposer->path : "no board of this corpus");
    }
    printf("%s: %u not legal, %s, %zu without an answer, %s.\n", counted(audit->files, "test"),
           audit->illegal->len, counted(audit->wrong_answers->len, "wrong answer"),
           audit->unanswered, counted(audit->duplicates, "duplicate"));
    if (bugs > 0)
        printf("They catch %d of the %d planted bugs that apply to %s.\n", bugs - survivors, bugs,
               audit->problem->name);
    else
        printf("%s has no planted bugs, so their strength was not measured.\n",
               audit->puzzle->name);
    return survivors;
}

void command_audit(int argc, char **argv) {
    const struct usage usage = {
        .command = "audit",
        .operands = "PROBLEM DIR",
        .about =
            "Validates the .in files under a folder, checks their .out or .ans, names duplicates,\n"
            "and shows which planted bugs survive them. Exits 2 if a test is not legal, and\n"
            "otherwise 1 if an answer is wrong or a bug survives.",
        .example = "twinsolve audit marbles-count data/secret",
        .least_operands = 2,
        .most_operands = 2,
        .flags = (const struct flag[]){{0}},
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    struct audit audit = {
        .illegal = strings_new(), .wrong_answers = strings_new(), .notes = strings_new()};
    audit.problem = problem_argument(&usage, operands.items[0], &audit.puzzle);
    audit.tests = collection_new(audit.puzzle);
    audit.corpus = collection_new(audit.puzzle);
    audit_run(&audit, operands.items[1]);
    print_lines(stderr, audit.illegal);
    print_lines(stdout, audit.wrong_answers);
    print_lines(stdout, audit.notes);
    bool has_finding = print_survivors(&audit) > 0 || audit.wrong_answers->len > 0;
    end_with(audit.illegal->len > 0 ? EXIT_USAGE : has_finding ? EXIT_FINDING : EXIT_CLEAN);
}
