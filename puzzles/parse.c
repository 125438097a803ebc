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

// Quotes the start of the line, with anything that a terminal might act on replaced.
bool refuse_line(struct reader *reader, struct line line, const char *what) {
    char shown[41] = "";
    for (size_t i = 0; i < line.length && i < sizeof shown - 1; i++)
        shown[i] = (char)(line.text[i] >= ' ' && line.text[i] <= '~' ? line.text[i] : '?');
    return reader_refuse(reader, "expected %s, found \"%s\"%s", what, shown, likely_cause(line));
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
    return at == end || refuse_pair(reader, line, what);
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

// A sample is often pasted with its output: a title, a number alone, and perhaps a play.
enum stage { AT_START, UNDER_TITLE, UNDER_ANSWER };

bool parse_board(struct reader *reader, const struct rules *rules, enum strictness strictness,
                 ts_board *board) {
    enum stage stage = AT_START;
    long title_line = 0;
    struct line line;
    while (reader_line(reader, &line)) {
        bool is_answer = stage == UNDER_TITLE && is_one_number(line);
        is_answer = is_answer || (is_labelled_number(line) && is_title(line));
        if (is_answer && reader->boards > 0 && !(rules->is_header && rules->is_header(line))) {
            stage = UNDER_ANSWER;
        } else if (rules->is_header ? rules->is_header(line) : is_digit(line.text[0])) {
            bool is_read = rules->parse(reader, line, strictness, board_in(board, rules));
            reader->boards += is_read;
            return is_read;
        } else if (reader->boards > 0 && stage == AT_START && has_row(line)) {
            return reader_refuse(reader, "a row too many, or a board without its header");
        } else if (!is_title(line)) {
            // The puzzle knows best what it expected here.
            return rules->parse(reader, line, strictness, board_in(board, rules)) &&
                   refuse_line(reader, line, "a board");
        } else if (stage == AT_START && !line_is_fence(line)) {
            stage = UNDER_TITLE;
            title_line = reader->line;
        }
    }
    if (stage == UNDER_TITLE && !reader->refused) {
        reader->line = title_line;
        return reader_refuse(reader, "text with no board under it");
    }
    return reader->boards == 0 && reader_refuse(reader, "no board: the input is empty");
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
