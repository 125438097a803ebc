// An input that holds several boards, each of which is a *case*.
#include "fuzz/boards/answer.h"
#include "puzzles/parse.h"
#include "tool/boards/board_file.h"

static const struct problem *problem_of(const ts_board *board) {
    return puzzle_of(board)->problems;
}

char *input_text(const ts_board *const *boards, size_t count) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < count; i++) {
        const struct problem *problem = problem_of(boards[i]);
        size_t most = (size_t)problem->cases;
        if (most && !problem->end && i % most == 0)
            fprintf(out, "%zu\n", MIN(most, count - i));
        print_board(out, boards[i]);
        if (most && problem->end && *problem->end && (i + 1 == count || (i + 1) % most == 0))
            fprintf(out, "%s\n", problem->end);
    }
    return buffer_close(&buffer);
}

const char *label_of_case(const struct problem *problem, size_t index) {
    if (!problem->label)
        return "";
    GString *label = g_string_new(problem->label);
    g_string_replace(label, "%d", formatted("%zu", index + 1), 0);
    g_string_replace(label, "%%", "%", 0);
    return text_of(label);
}

char *expected_output(const struct problem *problem, const ts_board *const *boards, size_t count,
                      int (*answer_of)(const ts_board *board)) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *output = right_output(problem, boards[i], answer_of(boards[i]));
        g_string_append_printf(text, "%s%s", label_of_case(problem, i), output);
    }
    return g_string_free(text, false);
}

// A title may stand above the count. Only a legal input must keep to the problem's most cases.
static bool read_count(struct board_file *file, enum strictness strictness) {
    int most = file->puzzle->problems->cases;
    for (struct line line; reader_line(file->reader, &line);) {
        g_autofree char *text = g_strndup(line.text, line.length);
        const char *what = formatted("the number of cases, from 1 to %d", most);
        guint64 count = 0;
        if (g_ascii_string_to_unsigned(
                text, 10, 1, strictness == ACCEPT_LEGAL ? (guint64)most : INT_MAX, &count, NULL)) {
            file->cases_left = (size_t)count;
            file->cases_read = 0;
            return true;
        }
        if (file->reader->boards > 0 || file->puzzle->rules->is_header(line))
            return refuse_line(file->reader, line, what);
        reader_note_looseness(file->reader);
    }
    return file->reader->boards == 0 && reader_refuse(file->reader, "no board: the input is empty");
}

// Another input may follow the end of one.
static bool pass_end_marks(struct board_file *file, enum strictness strictness) {
    const struct problem *problem = file->puzzle->problems;
    for (struct line line; reader_line(file->reader, &line); file->cases_read = 0) {
        g_autofree char *text = g_strndup(line.text, line.length);
        const char *rest = *problem->end ? skip_same_words(text, problem->end) : NULL;
        if (rest && !*rest)
            continue;
        if (strictness == ACCEPT_LEGAL && file->cases_read == (size_t)problem->cases)
            return reader_refuse(file->reader, "an input holds at most %d cases", problem->cases);
        reader_unread(file->reader, line);
        return true;
    }
    if (strictness == ACCEPT_LEGAL && *problem->end && file->cases_read > 0)
        reader_refuse(file->reader, "expected the line \"%s\", but the text ends", problem->end);
    return file->reader->boards == 0 && reader_refuse(file->reader, "no board: the input is empty");
}

bool read_case(struct board_file *file, enum strictness strictness) {
    bool is_counted = !file->puzzle->problems->end;
    reader_allow_lines(file->reader, file->puzzle->rules->text_size);
    if (is_counted ? file->cases_left == 0 && !read_count(file, strictness)
                   : !pass_end_marks(file, strictness))
        return false;
    if (!parse_board(file->reader, file->puzzle->rules, strictness, file->board))
        return reader_refuse(file->reader, "expected case %zu, but the text ends",
                             file->cases_read + 1);
    file->cases_left -= is_counted;
    file->cases_read++;
    return true;
}
