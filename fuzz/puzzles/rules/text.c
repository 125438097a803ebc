// The format as a parser and as a printer. Blanks are free between values and blank lines are
// passed over, as in any board, but a line must end where the format's does.
#include "fuzz/puzzles/rules/rules.h"
#include "puzzles/parse.h"

#include <ctype.h>

static struct fields fields;
static long *lines; // of each of those, as it was read
static int lines_room;

struct parsing {
    struct reader *reader;
    struct line rest; // of the current line
    bool has_ended;   // that line, by the format
};

static void skip(struct parsing *parsing, size_t count) {
    struct line *rest = &parsing->rest;
    while (count < rest->length && (rest->text[count] == ' ' || rest->text[count] == '\t'))
        count++;
    *rest = (struct line){rest->text + count, rest->length - count};
}

[[noreturn]] static void refuse_rest(struct pass *pass, const char *what) {
    struct parsing *parsing = pass->context;
    if (parsing->rest.length > 0)
        refuse_line(parsing->reader, parsing->rest, what);
    else
        reader_refuse(parsing->reader, "expected %s, but the %s ends", what,
                      parsing->has_ended ? "text" : "line");
    refuse_board(pass, what);
}

// The next character, or 0 if the line has no more.
static char peek(struct parsing *parsing) {
    if (parsing->has_ended) {
        // Waiting for input is no hang.
        const char *function = guard.function;
        leave_rules();
        parsing->has_ended = !reader_line(parsing->reader, &parsing->rest);
        guard.function = function;
    }
    return (char)(parsing->rest.length > 0 ? *parsing->rest.text : 0);
}

// "rows" for &board->rows.
static const char *plain_name(const char *name) {
    const char *arrow = strstr(name, "->");
    return arrow ? arrow + 2 : name + (*name == '&');
}

static void read_number(struct pass *pass, struct field *field, const char *name) {
    struct parsing *parsing = pass->context;
    size_t sign = peek(parsing) == '-';
    size_t length = sign;
    int64_t value = 0;
    const struct line *rest = &parsing->rest;
    for (; length < rest->length && isdigit((unsigned char)rest->text[length]); length++)
        value = value > INT_MAX + 1LL ? value : 10 * value + (rest->text[length] - '0');
    value = sign ? -value : value;
    if (length == sign || value < field->least || value > field->most) {
        char what[160];
        snprintf(what, sizeof what, "%.80s, a number from %d to %d", plain_name(name), field->least,
                 field->most);
        refuse_rest(pass, what);
    }
    field->value = (int)value;
    skip(parsing, length);
}

static void read_value(struct pass *pass, struct field *field, const char *name) {
    struct parsing *parsing = pass->context;
    if (field->choices < 0) {
        read_number(pass, field, name);
    } else if (allows(pass->fields, field, peek(parsing))) {
        field->value = (unsigned char)*parsing->rest.text;
        skip(parsing, 1);
    } else {
        char what[160];
        snprintf(what, sizeof what, "%s\"%.100s\" as value %d of the line",
                 field->most ? "one of " : "", choices_of(pass->fields, field), field->column + 1);
        refuse_rest(pass, what);
    }
    RESERVE(lines, lines_room, pass->fields->count + 1);
    lines[pass->fields->count] = parsing->reader->line;
}

static void skip_note(struct parsing *parsing) {
    const char *cells = fields.count ? choices_of(&fields, &fields.items[fields.count - 1]) : NULL;
    if (fields.count > 0 && take_note(parsing->reader, parsing->rest, cells ? cells : ""))
        skip(parsing, parsing->rest.length);
}

static void read_text(struct pass *pass, const char *text) {
    struct parsing *parsing = pass->context;
    for (; *text; text++) {
        if (*text == '\n' && pass->column)
            skip_note(parsing);
        if (*text == '\n' && parsing->rest.length > 0 && (pass->row || pass->column))
            refuse_rest(pass, "the end of the line");
        parsing->has_ended |= *text == '\n' && parsing->rest.length == 0;
        if (isspace((unsigned char)*text))
            continue;
        if (peek(parsing) != *text) {
            char what[64];
            snprintf(what, sizeof what, "\"%.*s\"", smaller((int)strcspn(text, "\n"), 40), text);
            refuse_rest(pass, what);
        }
        skip(parsing, 1);
    }
}

// The line of the piece that is one too many, or else of the last cell.
static bool refuse_miscount(const struct parsing *parsing, struct miscount miscount) {
    int at = miscount.first;
    for (int seen = 0; at < miscount.end - 1; at++) {
        seen += fields.items[at].choices >= 0 && fields.items[at].value == miscount.piece;
        if (seen > miscount.wanted)
            break;
    }
    parsing->reader->line = lines[at];
    return reader_refuse(parsing->reader, "the board must have %d of '%c', but it has %d",
                         miscount.wanted, miscount.piece, miscount.found);
}

// The rules may rely on every promise of the format, so a board that breaks one is not even valid.
bool rules_parse(struct reader *reader, struct line header, enum strictness strictness,
                 ts_board *board) {
    struct parsing parsing = {.reader = reader, .rest = header};
    struct pass pass = {
        .supply = read_value, .take_text = read_text, .context = &parsing, .fields = &fields};
    struct miscount miscount;
    if (!run_format(&pass))
        return reader_refuse(reader, "%s", pass.refusal);
    skip_note(&parsing);
    if (parsing.rest.length > 0)
        return refuse_line(reader, parsing.rest, "the end of the board");
    if (find_miscount(&fields, &miscount))
        return refuse_miscount(&parsing, miscount);
    seal_board(&fields, board);
    return strictness == ACCEPT_VALID || rules_is_legal(board) ||
           reader_refuse(reader, "no play wins, but the problem promises that one does");
}

// The characters that a board can start with are those that the format's first call takes.
static void note_first_value(struct pass *pass, struct field *field, const char *) {
    snprintf(pass->context, CHAR_MAX, "%s",
             field->choices < 0 ? "-0123456789" : choices_of(pass->fields, field));
    refuse_board(pass, "");
}

static void note_first_text(struct pass *pass, const char *text) {
    *(char *)pass->context = text[strspn(text, " \t\r\n")];
    if (*(char *)pass->context)
        refuse_board(pass, "");
}

bool rules_is_header(struct line line) {
    static char firsts[CHAR_MAX];
    if (!*firsts)
        run_format(&(struct pass){.supply = note_first_value,
                                  .take_text = note_first_text,
                                  .context = firsts,
                                  .fields = &fields});
    return *line.text && strchr(firsts, *line.text);
}

struct printing {
    char *at, *end;
};

static void print_text(struct pass *pass, const char *text) {
    struct printing *printing = pass->context;
    for (; *text; text++) {
        if (printing->at == printing->end)
            rules_fault(guard.line, "the board's text is more than %zu bytes long",
                        loaded.rules.text_size - 2);
        *printing->at++ = *text;
    }
}

static void print_value(struct pass *pass, struct field *field, const char *) {
    char text[16] = "";
    char *start = &text[sizeof text - 1];
    if (field->choices >= 0) {
        *--start = (char)field->value;
    } else {
        // By hand, since a board may have a million numbers.
        for (long rest = labs(field->value); rest > 0 || !*start; rest /= 10)
            *--start = (char)('0' + rest % 10);
        if (field->value < 0)
            *--start = '-';
    }
    print_text(pass, start);
}

size_t rules_print(const ts_board *board, char *text) {
    struct printing printing = {text, text + loaded.rules.text_size - 2};
    list_fields(
        board, &fields,
        &(struct pass){.supply = print_value, .take_text = print_text, .context = &printing});
    if (printing.at == text || printing.at[-1] != '\n')
        *printing.at++ = '\n';
    *printing.at = '\0';
    return (size_t)(printing.at - text);
}
