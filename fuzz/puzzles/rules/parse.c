#include "fuzz/puzzles/rules/parse.h"
#include "fuzz/puzzles/rules/guard.h"
#include "puzzles/parse.h"

#include <ctype.h>

struct parsing {
    struct reader *reader;
    struct line rest; // of the current line
    bool has_ended;   // that line, by the format
    bool has_value;   // on that line
    char cells[128];  // the choices of the last character there, or ""
};

static void skip(struct parsing *parsing, size_t count) {
    parsing->rest = (struct line){parsing->rest.text + count, parsing->rest.length - count};
}

static struct line trimmed(struct line line) {
    while (line.length > 0 && isblank((unsigned char)*line.text))
        line = (struct line){line.text + 1, line.length - 1};
    while (line.length > 0 && isblank((unsigned char)line.text[line.length - 1]))
        line.length--;
    return line;
}

static void skip_blanks(struct parsing *parsing) {
    while (parsing->rest.length > 0 && (*parsing->rest.text == ' ' || *parsing->rest.text == '\t'))
        skip(parsing, 1);
}

[[noreturn]] static void refuse_rest(struct pass *pass, const char *what) {
    struct parsing *parsing = pass->context;
    if (trimmed(parsing->rest).length > 0)
        refuse_line(parsing->reader, trimmed(parsing->rest), what);
    else
        reader_refuse(parsing->reader, "expected %s, but the %s ends", what,
                      parsing->has_ended ? "text" : "line");
    refuse_board(pass, what);
}

// Goes on to the next line, if the format has ended this one. False at the end of the text.
static bool start_line(struct parsing *parsing, bool takes_blank) {
    if (!parsing->has_ended)
        return true;
    // Waiting for input is no hang.
    const char *function = guard.function;
    leave_rules();
    parsing->has_ended =
        !(takes_blank ? reader_any_line : reader_line)(parsing->reader, &parsing->rest);
    guard.function = function;
    parsing->rest = parsing->has_ended ? (struct line){"", 0} : parsing->reader->whole_line;
    parsing->has_value = false;
    *parsing->cells = '\0';
    return !parsing->has_ended;
}

// The next character, or 0 if the line has no more.
static char peek(struct parsing *parsing, bool takes_space) {
    start_line(parsing, false);
    if (!takes_space)
        skip_blanks(parsing);
    return (char)(parsing->rest.length > 0 ? *parsing->rest.text : 0);
}

// LeetCode names each value, as in: Input: words = ["a"], target = 2. Returns the length of such a
// label with the comma before it and the blanks around it, or 0.
static size_t label_length(struct line line) {
    const char *at = line.text;
    const char *end = line.text + line.length;
    while (at < end && (isblank((unsigned char)*at) || *at == ','))
        at++;
    at += end - at > 6 && memcmp(at, "Input:", 6) == 0 ? 6 : 0;
    while (at < end && isblank((unsigned char)*at))
        at++;
    if (at == end || !isalpha((unsigned char)*at))
        return 0;
    while (at < end && (isalnum((unsigned char)*at) || *at == '_'))
        at++;
    struct line rest = trimmed((struct line){at, (size_t)(end - at)});
    return rest.length > 0 && *rest.text == '='
               ? (size_t)(trimmed((struct line){rest.text + 1, rest.length - 1}).text - line.text)
               : 0;
}

// Its value may be on the next line.
static void skip_label(struct parsing *parsing) {
    start_line(parsing, false);
    size_t length = label_length(parsing->rest);
    if (length == 0)
        return;
    reader_note_looseness(parsing->reader);
    skip(parsing, length);
    parsing->has_ended = trimmed(parsing->rest).length == 0;
}

static void read_number(struct pass *pass, struct field *field) {
    struct parsing *parsing = pass->context;
    skip_label(parsing);
    size_t sign = peek(parsing, false) == '-';
    size_t length = sign;
    int64_t value = 0;
    const struct line *rest = &parsing->rest;
    for (; length < rest->length && isdigit((unsigned char)rest->text[length]); length++)
        value = value > INT_MAX + 1LL ? value : 10 * value + (rest->text[length] - '0');
    value = sign ? -value : value;
    if (length == sign || value < field->least || value > field->most) {
        char what[160];
        snprintf(what, sizeof what, "%.80s, a number from %d to %d", name_of_field(field),
                 field->least, field->most);
        refuse_rest(pass, what);
    }
    field->value = (int)value;
    skip(parsing, length);
    *parsing->cells = '\0';
}

// An editor may have stripped the spaces at the end of a line.
static void read_character(struct pass *pass, struct field *field) {
    struct parsing *parsing = pass->context;
    bool takes_space = allows(field, ' ');
    field->value = (unsigned char)peek(parsing, takes_space);
    if (takes_space && parsing->rest.length == 0 && !parsing->has_ended) {
        field->value = ' ';
    } else if (allows(field, field->value)) {
        skip(parsing, 1);
    } else {
        char what[200];
        snprintf(what, sizeof what, "%s\"%.100s\" as value %d of the %s%s",
                 field->text[1] ? "one of " : "", field->text, field->column + 1,
                 pass->depth > 0 && *pass->lists[pass->depth - 1].end != '\n' ? "list" : "line",
                 field->value == '\t' ? ", where a tab cannot stand for spaces" : "");
        refuse_rest(pass, what);
    }
    size_t size = 0;
    for (; field->text[size] && size + 1 < sizeof parsing->cells; size++)
        parsing->cells[size] = field->text[size];
    parsing->cells[size] = '\0';
}

static void read_value(struct pass *pass, struct field *field) {
    (field->kind == NUMBER ? read_number : read_character)(pass, field);
    ((struct parsing *)pass->context)->has_value = true;
}

// Whether the line has no more than blanks and a note. It is then skipped.
static bool skip_end_of_line(struct parsing *parsing) {
    struct line rest = trimmed(parsing->rest);
    bool is_cell = rest.length > 0 && place_among(parsing->cells, ' ') >= 0 &&
                   place_among(parsing->cells, *rest.text) >= 0;
    bool is_end = rest.length == 0 || (parsing->has_value && !is_cell &&
                                       take_note(parsing->reader, rest, parsing->cells));
    if (is_end)
        skip(parsing, parsing->rest.length);
    return is_end;
}

static void read_text(struct pass *pass, const char *text) {
    struct parsing *parsing = pass->context;
    for (; *text; text++) {
        if (*text == '\n' && skip_end_of_line(parsing))
            parsing->has_ended = true;
        else if (*text == '\n' && pass->count > 0 &&
                 !(peek(parsing, false) == ',' && label_length(parsing->rest)))
            refuse_rest(pass, "the end of the line");
        // The spaces after this one may be cells.
        if (*text == ' ' && !parsing->has_ended && peek(parsing, true) == ' ')
            skip(parsing, 1);
        if (*text <= ' ' && *text > 0)
            continue;
        if (*text == '[' || *text == '"')
            skip_label(parsing);
        if (peek(parsing, false) != *text) {
            char what[64];
            char quote = strchr(text, '"') ? '\'' : '"';
            snprintf(what, sizeof what, "%c%.*s%c", quote, smaller((int)strcspn(text, "\n"), 40),
                     text, quote);
            refuse_rest(pass, what);
        }
        skip(parsing, 1);
    }
}

// Whether the line goes on with this text, as far as its first line end. Blanks do not count.
static bool goes_on_with(struct parsing parsing, const char *text) {
    for (; *text && *text != '\n'; text++) {
        if (isspace((unsigned char)*text))
            continue;
        if (peek(&parsing, false) != *text)
            return false;
        skip(&parsing, 1);
    }
    // "0" is not the start of "07".
    return parsing.rest.length == 0 || !isalnum((unsigned char)text[-1]) ||
           !isalnum((unsigned char)*parsing.rest.text);
}

// An empty line is used up, and a title is left for the next board.
static bool meets_empty_line(struct parsing *parsing, const struct list *list) {
    if (!parsing->has_ended && !skip_end_of_line(parsing))
        return false;
    if (!parsing->has_ended && !strchr(list->separator, '\n'))
        return parsing->has_ended = true;
    parsing->has_ended = true;
    if (!start_line(parsing, true))
        return true;
    struct line line = trimmed(parsing->rest);
    bool is_title =
        line.length > 0 && (line_is_fence(line) || (opens_with_cells() && !rules_is_header(line)));
    if (is_title)
        reader_unread(parsing->reader);
    parsing->has_ended = line.length == 0 || is_title;
    parsing->rest.length = parsing->has_ended ? 0 : parsing->rest.length;
    return parsing->has_ended;
}

// Spaces at the end of a row are cells too, as many as it has room for.
static bool meets_end_of_line(struct parsing *parsing, const struct list *list) {
    bool is_empty = parsing->has_ended && list->least == 0 && start_line(parsing, true);
    if (!is_empty && !start_line(parsing, false))
        return true;
    bool has_cells = place_among(parsing->cells, ' ') >= 0 && trimmed(parsing->rest).length == 0 &&
                     list->count < list->most &&
                     (parsing->rest.length > 0 || list->count < list->least);
    return !has_cells && skip_end_of_line(parsing);
}

static void refuse_length(struct pass *pass, const struct list *list, bool goes_on) {
    static char rule[160];
    int bound = goes_on ? list->most : list->least;
    snprintf(rule, sizeof rule, "this list is too %s %d item%s, by line %d of the rules",
             goes_on ? "long: it may have at most" : "short: it must have at least", bound,
             bound == 1 ? "" : "s", guard.line);
    refuse_board(pass, rule);
}

// A list in brackets may be folded anywhere between its items. If the next line neither closes
// it nor has a separator, the fault is on this one.
static void unfold(struct pass *pass, const struct list *list, const char *mark, const char *end) {
    struct parsing *parsing = pass->context;
    if (parsing->has_ended || trimmed(parsing->rest).length > 0 || (list->count > 0 && !*mark))
        return;
    long line = parsing->reader->line;
    parsing->has_ended = true;
    if (start_line(parsing, false) &&
        (list->count == 0 || goes_on_with(*parsing, end) || goes_on_with(*parsing, mark)))
        return;
    parsing->reader->line = line;
    parsing->rest.length = 0;
    parsing->has_ended = false;
}

static void refuse_open_list(struct pass *pass, const char *separator, const char *end) {
    char what[100];
    snprintf(what, sizeof what, "\"%.*s\" to close the list%s%.*s%s",
             smaller((int)strcspn(end, "\n"), 20), end, *separator ? ", or \"" : "",
             smaller((int)strcspn(separator, "\n"), 20), separator,
             *separator ? "\" and another item" : "");
    refuse_rest(pass, what);
}

static bool list_goes_on(struct pass *pass, const struct list *list) {
    struct parsing *parsing = pass->context;
    const char *separator = list->count ? list->separator : "";
    const char *end = list->end + strspn(list->end, " ");
    // If a line ends either way, the next one tells.
    if (*separator == '\n' && *end == '\n' && end[1]) {
        read_text(pass, "\n");
        separator++;
        end++;
    }
    bool is_closed_by_text = *end && *end != '\n';
    const char *mark = separator + strspn(separator, " \n");
    if (*end == ']')
        unfold(pass, list, mark, end);
    bool has_ended = !*end ? meets_empty_line(parsing, list)
                     : !is_closed_by_text
                         ? meets_end_of_line(parsing, list)
                         : start_line(parsing, false) && goes_on_with(*parsing, end);
    if (!has_ended && is_closed_by_text && *separator != '\n' &&
        (*mark ? !goes_on_with(*parsing, mark) : !peek(parsing, true)))
        refuse_open_list(pass, mark, end);
    if (has_ended ? list->count < list->least : list->count >= list->most)
        refuse_length(pass, list, !has_ended);
    if (has_ended || *list->end || !strchr(separator, '\n'))
        read_text(pass, has_ended ? end : separator);
    // A long list is often folded after its commas.
    if (!has_ended && *mark && trimmed(parsing->rest).length == 0)
        parsing->has_ended = true;
    return !has_ended;
}

// The rules may rely on every promise of the format, so a board that breaks one is not even valid.
bool parse_values(struct reader *reader, ts_board *board) {
    struct parsing parsing = {.reader = reader, .rest = reader->whole_line};
    struct pass pass = {.supply = read_value,
                        .take_text = read_text,
                        .goes_on = list_goes_on,
                        .context = &parsing,
                        .board = board,
                        .checks_places = true};
    long first_line = reader->line;
    bool holds = run_format(&pass);
    // After an empty line, the fault is that of the board above it.
    if (!holds && !reader->refused && trimmed(reader->whole_line).length == 0)
        reader->line = first_line;
    enum { LONG_LINE = 80 };
    if (!holds && reader->whole_line.length > LONG_LINE && !parsing.has_ended)
        return reader_refuse(reader, "at character %zu: %s",
                             reader->whole_line.length - parsing.rest.length, pass.refusal);
    if (!holds)
        return reader_refuse(reader, "%s", pass.refusal);
    return skip_end_of_line(&parsing) ||
           refuse_line(reader, trimmed(parsing.rest), "the end of the board");
}

// The characters that a board can start with are those that the format's first call takes.
static struct {
    char characters[CHAR_MAX];
    bool is_known, are_cells;
} opening;

static void note_first_value(struct pass *pass, struct field *field) {
    field->value = larger(field->least, smaller(field->most, 1));
    if (field->kind == LENGTH)
        return;
    snprintf(opening.characters, CHAR_MAX, "%s",
             field->kind == NUMBER ? "-0123456789" : field->text);
    opening.are_cells = field->kind == CHARACTER && (pass->depth > 0 || allows(field, ' '));
    refuse_board(pass, "");
}

static void note_first_text(struct pass *pass, const char *text) {
    *opening.characters = text[strspn(text, " \t\r\n")];
    if (*opening.characters)
        refuse_board(pass, "");
}

bool opens_with_cells(void) {
    if (!opening.is_known)
        run_format(&(struct pass){.supply = note_first_value, .take_text = note_first_text});
    opening.is_known = true;
    return opening.are_cells;
}

// A title may start with a cell's character, and a mistyped row with any. So a line is a row if
// most of it is cells.
bool rules_is_header(struct line line) {
    size_t label =
        opens_with_cells() || !strpbrk(opening.characters, "[\"") ? 0 : label_length(line);
    if (label > 0 && label < line.length)
        return strchr(opening.characters, line.text[label]);
    if (!opens_with_cells())
        return *line.text && strchr(opening.characters, *line.text);
    int balance = 0;
    for (size_t i = 0; i < line.length; i++)
        if (!isblank((unsigned char)line.text[i]) && line.text[i] != ',')
            balance += place_among(opening.characters, line.text[i]) >= 0 ? 1 : -1;
    return balance > 0;
}
