#include "puzzles/parse.h"

#include <string.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

// Quotes the start of the line, with anything that a terminal might act on replaced.
static bool refuse_pair(struct reader *reader, struct line line, const char *what) {
    char shown[41] = "";
    for (size_t i = 0; i < line.length && i < sizeof shown - 1; i++)
        shown[i] = (char)(line.text[i] >= ' ' && line.text[i] <= '~' ? line.text[i] : '?');
    return reader_refuse(
        reader, "expected %s as two whole numbers, found \"%s\"%s", what, shown,
        memchr(line.text, 0, line.length) ? "; is this UTF-16 without a byte-order mark?" : "");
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

// A signed number is no title: skipping "-1 2" would turn the next line into the header.
static bool is_title(struct line line) {
    char first = line.text[0];
    if (first == '-' || first == '+')
        return line.length == 1 || !is_digit(line.text[1]);
    return !is_digit(first) && first != '#' && !memchr(line.text, 0, line.length);
}

bool parse_board(struct reader *reader, const struct rules *rules, enum strictness strictness,
                 ts_board *board) {
    long title_line = 0;
    struct line line;
    while (reader_line(reader, &line)) {
        if (is_title(line)) {
            if (title_line == 0 && !line_is_fence(line))
                title_line = reader->line;
            continue;
        }
        if (line.text[0] == '#' && reader->boards > 0 && title_line == 0)
            return reader_refuse(reader, "a row too many, or a board without its header");
        int header[2];
        if (!parse_pair(reader, line, "the header", header) ||
            !rules->parse(reader, header, strictness, board))
            return false;
        reader->boards++;
        return true;
    }
    if (title_line > 0 && !reader->refused) {
        reader->line = title_line;
        return reader_refuse(reader, "text with no board under it");
    }
    return reader->boards == 0 && reader_refuse(reader, "no board: the input is empty");
}

static char *print_number(char *text, int number, char after) {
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
