// An input that holds several boards, each of which is a *case*.
#include "fuzz/boards/output.h"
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
    // The end of the input ends a list as well as the empty line that parts it from another board.
    char *text = buffer_close(&buffer);
    if (count == 1 && !problem_of(boards[0])->cases && g_str_has_suffix(text, "\n\n") &&
        rules_of(boards[0])->could_be_part && rules_of(boards[0])->has_free_form)
        text[buffer.size - 1] = '\0';
    return text;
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

// Notes are taken as they are around any board. Only a legal input must keep to the problem's most
// cases.
static bool read_count(struct board_file *file, enum strictness strictness) {
    int most = file->puzzle->problems->cases;
    struct line line;
    if (!pass_notes(file->reader, file->puzzle->rules, &line))
        return false;
    g_autofree char *text = g_strndup(line.text, line.length);
    char *end;
    long count = strtol(text, &end, 10);
    size_t length = (size_t)(end - text) + strspn(end, " \t");
    struct line rest = {line.text + length, line.length - length};
    if (!g_ascii_isdigit(*text) || count < 1 ||
        count > (strictness == ACCEPT_LEGAL ? most : INT_MAX) ||
        (rest.length > 0 && !take_note(file->reader, rest, "")))
        return refuse_line(file->reader, line,
                           formatted("the number of cases, from 1 to %d", most));
    file->cases_left = (size_t)count;
    file->cases_read = 0;
    return true;
}

static bool is_end_mark(struct reader *reader, struct line line, const char *end) {
    g_autofree char *text = g_strndup(line.text, line.length);
    const char *rest = *end ? skip_same_words(text, end) : NULL;
    size_t length = rest ? (size_t)(rest - text) + strspn(rest, " \t") : 0;
    return rest && (!text[length] ||
                    take_note(reader, (struct line){line.text + length, line.length - length}, ""));
}

// Another input may follow the end of one. The mark may look like a note, so it is looked for
// first.
static bool pass_end_marks(struct board_file *file, enum strictness strictness) {
    const struct problem *problem = file->puzzle->problems;
    struct reader *reader = file->reader;
    for (struct line line; reader_line(reader, &line); file->cases_read = 0) {
        if (is_end_mark(reader, line, problem->end))
            continue;
        reader_unread(reader);
        if (!pass_notes(reader, file->puzzle->rules, &line))
            break;
        if (is_end_mark(reader, line, problem->end))
            continue;
        if (strictness == ACCEPT_LEGAL && file->cases_read == (size_t)problem->cases)
            return reader_refuse(reader, "an input holds at most %d cases", problem->cases);
        reader_unread(reader);
        return true;
    }
    if (strictness == ACCEPT_LEGAL && *problem->end && file->cases_read > 0)
        reader_refuse(reader, "expected the line \"%s\", but the text ends", problem->end);
    return reader->boards == 0 && reader_refuse(reader, "no board: the input is empty");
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
