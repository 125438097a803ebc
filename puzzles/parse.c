#include "puzzles/parse.h"

#include <stdio.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_one_of(char character, const char *set) {
    return character && strchr(set, character);
}

static const char *skip(const char *at, const char *end, const char *set) {
    while (at < end && is_one_of(*at, set))
        at++;
    return at;
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

// The bytes of the digit here, which may be a full-width one (U+FF10 to U+FF19), or 0.
static size_t digit_size(const char *at, const char *end) {
    const unsigned char *bytes = (const unsigned char *)at;
    if (end - at >= 3 && bytes[0] == 0xef && bytes[1] == 0xbc && bytes[2] >= 0x90 &&
        bytes[2] <= 0x99)
        return 3;
    return at < end && is_digit(*at);
}

static const char *likely_cause(struct line line) {
    const char *end = line.text + line.length;
    if (memchr(line.text, 0, line.length))
        return "; is this UTF-16 without a byte-order mark?";
    for (const char *at = line.text; at < end; at++)
        if (digit_size(at, end) > 1)
            return "; it has full-width digits, so type them again as 0 to 9";
    return line.text[0] == '>' ? "; remove the quote marks (>) from the board's lines" : "";
}

// The bytes of the UTF-8 character here, or 0 if it is broken or a terminal might act on it.
static size_t printable_size(const unsigned char *at, size_t left) {
    size_t size = *at < 0x80   ? 1
                  : *at < 0xc2 ? 0
                  : *at < 0xe0 ? 2
                  : *at < 0xf0 ? 3
                  : *at < 0xf5 ? 4
                               : 0;
    for (size_t i = 1; i < size; i++)
        if (i == left || (at[i] & 0xc0) != 0x80)
            return 0;
    // Controls, the marks that turn text round, and the forms that are not allowed.
    unsigned pair = size > 1 ? (unsigned)at[0] << 8 | at[1] : 0;
    bool is_barred = *at < ' ' || *at == 0x7f || (pair >= 0xc280 && pair < 0xc2a0) ||
                     (pair == 0xe280 && at[2] >= 0xa8) || pair == 0xe281 ||
                     (pair >= 0xe080 && pair < 0xe0a0) || (pair >= 0xeda0 && pair < 0xee00) ||
                     (pair >= 0xf080 && pair < 0xf090) || pair >= 0xf490;
    return is_barred ? 0 : size;
}

// Quotes the start of the line.
bool refuse_line(struct reader *reader, struct line line, const char *what) {
    enum { SHOWN = 40 };
    char shown[SHOWN + 4] = "";
    for (size_t i = 0; i < line.length && i < SHOWN;) {
        size_t size = printable_size((const unsigned char *)line.text + i, line.length - i);
        memcpy(shown + i, size ? line.text + i : "?", size ? size : 1);
        i += size ? size : 1;
    }
    return reader_refuse(reader, "expected %s, found \"%s\"%s", what, shown, likely_cause(line));
}

bool take_note(struct reader *reader, struct line rest, const char *cells) {
    const char *end = rest.text + rest.length;
    const char *at = rest.text;
    bool has_mark = rest.length > 0 && (*at == '#' || (rest.length > 1 && !memcmp(at, "//", 2)));
    while (at < end && (is_one_of(*at, " \t") || is_one_of(*at, cells)))
        at++;
    bool is_note = has_mark && at < end && is_one_of(rest.text[-1], " \t");
    if (is_note)
        reader_note_looseness(reader);
    return is_note;
}

static bool refuse_pair(struct reader *reader, struct line line, const char *what) {
    char expected[64];
    snprintf(expected, sizeof expected, "%s as two whole numbers", what);
    return refuse_line(reader, line, expected);
}

bool parse_pair(struct reader *reader, struct line line, const char *what, int pair[2]) {
    const char *at = line.text;
    const char *end = at + line.length;
    for (int i = 0; i < 2; i++) {
        if (at == end || !is_digit(*at))
            return refuse_pair(reader, line, what);
        int value = 0;
        for (; at < end && is_digit(*at); at++) {
            if (value >= INT_MAX / 10)
                return reader_refuse(reader, "a number in %s is too large", what);
            value = value * 10 + (*at - '0');
        }
        pair[i] = value;
        at = skip_blanks(at, end);
        if (i == 0 && at < end && *at == ',')
            at = skip_blanks(at + 1, end);
    }
    return at == end || take_note(reader, (struct line){at, (size_t)(end - at)}, "") ||
           refuse_pair(reader, line, what);
}

static bool is_one_number(struct line line) {
    const char *end = line.text + line.length;
    const char *at = line.text + (line.text[0] == '-');
    if (at == end)
        return false;
    while (at < end && is_digit(*at))
        at++;
    return at == end;
}

bool parse_header(struct reader *reader, struct line line, int header[2]) {
    if (is_one_number(line))
        return reader_refuse(
            reader,
            "this number alone looks like %s; remove it, since a board starts with two numbers",
            reader->boards ? "an answer" : "a count of tests");
    return parse_pair(reader, line, "the header", header);
}

// Two small numbers side by side, as in "> 3 2". Those in a date or a time are joined by other
// marks.
static bool has_pair(struct line line) {
    const char *end = line.text + line.length;
    bool follows_number = false;
    for (const char *at = line.text; at < end;) {
        bool is_in_date = at - line.text >= 2 && is_one_of(at[-1], "-/:.") && is_digit(at[-2]);
        int digits = 0;
        for (; digit_size(at, end) > 0; digits++)
            at += digit_size(at, end);
        if (digits == 0) {
            follows_number = follows_number && is_one_of(*at, " \t,-|");
            at++;
            continue;
        }
        is_in_date |= end - at >= 2 && is_one_of(at[0], "-/:.") && is_digit(at[1]);
        bool is_number = digits <= 3 && !is_in_date;
        if (is_number && follows_number)
            return true;
        follows_number = is_number;
    }
    return false;
}

// Whether the line could be a row of a grid, even a quoted or a mistyped one.
static bool has_row(struct line line) {
    const char *end = line.text + line.length;
    const char *wall = memchr(line.text, '#', line.length);
    if (!wall)
        return false;
    const char *rest = skip(wall, end, "#.RBOrbo0 \t");
    bool has_two_walls = memrchr(wall, '#', (size_t)(rest - wall)) != wall;
    if (has_two_walls && skip(rest, end, "\"'`|,; ") == end)
        return true;
    const char *after_marks = skip(wall, end, "#");
    bool is_markdown_heading = after_marks < end && *after_marks == ' ';
    return wall == line.text && !is_markdown_heading;
}

// Only a line that could be no part of a board is passed over, so no board is lost in silence.
static bool is_title(struct line line) {
    const char *end = line.text + line.length;
    const char *after_sign = line.text + is_one_of(line.text[0], "+-");
    return digit_size(after_sign, end) == 0 && !has_pair(line) && !has_row(line) &&
           !memchr(line.text, 0, line.length);
}

// Such as "Output: 4".
static bool is_labelled_number(struct line line) {
    const char *end = line.text + line.length;
    const char *colon = memchr(line.text, ':', line.length);
    const char *number = colon ? skip(colon + 1, end, "* \t") : end;
    return number < end && is_one_number((struct line){number, (size_t)(end - number)});
}

static bool starts_board(const struct rules *rules, struct line line) {
    return rules->is_header ? rules->is_header(line) : is_digit(line.text[0]);
}

// A board in a comment has the comment's mark before each line. Takes that off the first, and has
// the reader do so for the others.
static struct line without_margin(struct reader *reader, const struct rules *rules,
                                  struct line line) {
    const char *end = line.text + line.length;
    const char *after = skip(line.text, end, "*/#;%");
    const char *start = skip_blanks(after, end);
    struct line rest = {start, (size_t)(end - start)};
    size_t size = (size_t)(after - line.text);
    bool is_pair = skip(start, end, "0123456789, \t") == end && has_pair(rest);
    if (size == 0 || size >= sizeof reader->margin || start == after || start == end ||
        rules->has_free_form || !(rules->is_header ? rules->is_header(rest) : is_pair))
        return line;
    // The lines under /* start with *.
    bool opens = size > 1 && line.text[0] == '/' && line.text[1] == '*';
    memcpy(reader->margin, opens ? "*" : line.text, opens ? 1 : size);
    return rest;
}

// A sample is often pasted with its output: a title, a number alone, and perhaps a play.
enum group { AT_START, UNDER_TITLE, UNDER_ANSWER };

// One rule covers whatever is pasted around a board: a line is a note, unless it could be part of
// one.
bool pass_notes(struct reader *reader, const struct rules *rules, struct line *line) {
    enum group group = AT_START;
    long title_line = 0;
    reader_allow_lines(reader, rules->text_size);
    while (reader_line(reader, line)) {
        *line = without_margin(reader, rules, *line);
        bool is_answer = group == UNDER_TITLE && is_one_number(*line);
        is_answer = is_answer || (is_labelled_number(*line) && is_title(*line));
        if (is_answer && reader->boards > 0 && !(rules->is_header && rules->is_header(*line))) {
            group = UNDER_ANSWER;
        } else if (reader->boards > 0 && group == AT_START && !rules->could_be_part &&
                   !starts_board(rules, *line) && has_row(*line)) {
            return reader_refuse(reader, "a row too many, or a board without its header");
        } else if (starts_board(rules, *line) ||
                   (rules->could_be_part ? rules->could_be_part(*line) : !is_title(*line))) {
            return true;
        } else if (group == AT_START && !line_is_fence(*line)) {
            group = UNDER_TITLE;
            title_line = reader->line;
        }
    }
    if (group == UNDER_TITLE && !reader->refused) {
        reader->line = title_line;
        reader_note_looseness(reader);
        return (reader->boards == 0 || (rules->has_free_form && !rules->could_be_part)) &&
               reader_refuse(reader, "text with no board under it");
    }
    return reader->boards == 0 && reader_refuse(reader, "no board: the input is empty");
}

bool parse_board(struct reader *reader, const struct rules *rules, enum strictness strictness,
                 ts_board *board) {
    for (struct line line; pass_notes(reader, rules, &line);) {
        bool is_header = starts_board(rules, line);
        if (*reader->margin && !rules->is_header)
            reader_note_looseness(reader);
        // If no board starts here, the puzzle still knows best what it expected.
        bool is_read = rules->parse(reader, line, strictness, board_in(board, rules));
        memset(reader->margin, 0, sizeof reader->margin);
        if (!is_header)
            return is_read && refuse_line(reader, line, "a board");
        reader->boards += is_read;
        if (is_read || reader->refused)
            return is_read;
    }
    return false;
}

char *print_number(char *text, int number, char after) {
    if (number >= 100)
        *text++ = (char)('0' + number / 100);
    if (number >= 10)
        *text++ = (char)('0' + number / 10 % 10);
    *text++ = (char)('0' + number % 10);
    *text++ = after;
    return text;
}

char *print_pair(char *text, int first, int second) {
    return print_number(print_number(text, first, ' '), second, '\n');
}
