// The answers that are stored beside a file of boards.
#include "fuzz/boards/output.h"
#include "fuzz/boards/play.h"
#include "tool/boards/board_file.h"

const char *answer_path_of(const char *path, int which) {
    const char *const suffixes[] = {".ans", ".out"};
    for (size_t i = 0; g_str_has_suffix(path, ".in") && i < G_N_ELEMENTS(suffixes); i++) {
        const char *answer_path = with_suffix(path, suffixes[i]);
        if (path_exists(answer_path) && which-- == 0)
            return answer_path;
    }
    return NULL;
}

static char *lines_of(struct reader *reader) {
    GString *text = g_string_new("");
    for (struct line line; reader_line(reader, &line);)
        g_string_append_printf(text, "%.*s\n", (int)line.length, line.text);
    return g_string_free(text, false);
}

const struct error *read_lines(const char *path, char **text) {
    struct board_file file;
    const struct error *error = text_file_open(&file, path);
    if (error)
        return error;
    *text = lines_of(file.reader);
    return board_file_close(&file);
}

// The reader mends what an editor may have done to a file, so the rules' output goes through it
// too.
static char *as_if_stored(const char *output) {
    struct reader *reader = must_have(reader_of_memory(output, strlen(output)));
    char *text = lines_of(reader);
    reader_free(reader);
    return text;
}

static char *next_line(struct reader *reader) {
    struct line line;
    return reader_line(reader, &line) ? printable(line.text, line.length) : NULL;
}

static const char *why_wrong(const struct problem *problem, const ts_board *board, int stored,
                             const char *play) {
    int answer = fewest_moves(board);
    int expected = problem ? right_number(problem, answer) : answer;
    if (stored == expected) {
        bool is_right = !play || (answer != NO_WIN && play_wins_in(board, play, answer));
        return is_right ? NULL
                        : formatted("The stored play, \"%.60s\", does not win in exactly %d.", play,
                                    stored);
    }
    const char *sentence =
        formatted("The stored answer is %d, but ref gives %d.", stored, expected);
    for (const struct problem *other = puzzle_of(board)->problems; other->name; other++)
        if (stored == right_number(other, answer))
            return formatted(
                "%s That is the output of %s; if these are its tests, say --problem %s.", sentence,
                other->name, other->name);
    return sentence;
}

bool is_a_winning_play(const char *output, const ts_board *board, int answer) {
    g_autofree char *play = replace_matches("[\\s,\"\\[\\]]", output, "");
    return answer > 0 && !matches("^-?\\d*$", play) && play_wins_in(board, play, answer);
}

// A puzzle's own output may be anything, so it is compared word by word.
static void check_stored_words(const char *answer_path, const GPtrArray *boards, GPtrArray *wrong) {
    g_autofree char *stored = NULL;
    must(read_lines(answer_path, &stored));
    const char *rest = stored;
    for (guint i = 0; i < boards->len; i++) {
        const ts_board *board = boards->pdata[i];
        const struct problem *problem = puzzle_of(board)->problems;
        int answer = fewest_moves(board);
        g_autofree char *output = right_output(problem, board, answer);
        g_autofree char *printed = g_strjoin("", label_of_case(problem, i), output, NULL);
        g_autofree char *right = as_if_stored(printed);
        const char *after = skip_same_words(rest, right);
        bool is_right = after && (i + 1 < boards->len || !after[strspn(after, " \t\n")]);
        // What rules cannot describe is no wrong answer.
        if (!is_right && boards->len == 1 && (after || is_a_winning_play(rest, board, answer)))
            bad_input(
                "%s: this is a play, or more than the rules print, which is\n%s" ONLY_ONE_NUMBER,
                answer_path, excerpt_of(right, strlen(right), 4));
        if (!is_right) {
            size_t size = i + 1 < boards->len ? strcspn(rest, "\n") : strlen(rest);
            strings_add(wrong, "The stored output is\n%sbut the rules give\n%s",
                        excerpt_of(rest, size, 4), chomped(excerpt_of(right, strlen(right), 4)));
            break;
        }
        g_ptr_array_add(wrong, NULL);
        rest = after + strspn(after, " \t\n");
    }
}

static const struct problem *problem_of_folder(const char *path, const struct puzzle *puzzle) {
    const char *real = real_path(folder_of(path));
    const struct puzzle *owner = NULL;
    const struct problem *problem = real ? problem_named(base_name(real), &owner) : NULL;
    return owner == puzzle ? problem : NULL;
}

static void check_stored_numbers(const char *answer_path, const struct problem *problem,
                                 const GPtrArray *boards, GPtrArray *wrong) {
    const struct puzzle *puzzle = puzzle_of(boards->pdata[0]);
    problem = problem ? problem : problem_of_folder(answer_path, puzzle);
    struct board_file file;
    must(text_file_open(&file, answer_path));
    g_autofree char *line = next_line(file.reader);
    for (guint i = 0; i < boards->len && !file.reader->refused; i++) {
        gint64 stored = 0;
        if (!line)
            reader_refuse(file.reader, "no answer for board %u", i + 1);
        else if (!g_ascii_string_to_signed(line, 10, NO_WIN, INT_MAX, &stored, NULL))
            reader_refuse(file.reader, "expected the fewest moves, or -1");
        g_free(line);
        line = next_line(file.reader);

        g_autofree char *play = NULL;
        if (line && !g_ascii_isdigit(*line) && *line != '-') {
            play = line;
            line = next_line(file.reader);
        }
        g_ptr_array_add(wrong, g_strdup(why_wrong(problem, boards->pdata[i], (int)stored, play)));
    }
    if (line)
        reader_refuse(file.reader, "more answers than boards");
    must(board_file_close(&file));
}

static bool has_any(const GPtrArray *wrong) {
    bool has = false;
    FOR_EACH (const char *, sentence, wrong)
        has |= sentence != NULL;
    return has;
}

GPtrArray *check_stored_answers(const char *path, const struct problem *problem,
                                const GPtrArray *boards) {
    GPtrArray *wrong = strings_new();
    for (int which = 0; !has_any(wrong) && answer_path_of(path, which); which++) {
        const char *answer_path = answer_path_of(path, which);
        g_ptr_array_set_size(wrong, 0);
        if (puzzle_of(boards->pdata[0])->problems->print)
            check_stored_words(answer_path, boards, wrong);
        else
            check_stored_numbers(answer_path, problem, boards, wrong);
        for (guint i = 0; answer_path_of(path, 1) && i < wrong->len; i++) {
            g_autofree char *sentence = wrong->pdata[i];
            wrong->pdata[i] =
                sentence ? g_strdup_printf("In %s: %s", base_name(answer_path), sentence) : NULL;
        }
    }
    return wrong;
}
