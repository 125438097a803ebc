#include "tool/base/text.h"

#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

struct words with_commas(uint64_t number) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    struct words words = {""};
    for (int i = 0, length = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            words.text[length++] = ',';
        words.text[length++] = digits[i];
    }
    return words;
}

struct words counted(uint64_t number, const char *noun) {
    struct words words = with_commas(number);
    size_t length = strlen(words.text);
    snprintf(words.text + length, sizeof words.text - length, " %s%s", noun,
             number == 1 ? "" : "s");
    return words;
}

struct words duration_of(double seconds) {
    static const double HOUR = 3600;
    static const double DAY = 24 * 3600;
    struct words words;
    if (seconds < 100)
        snprintf(words.text, sizeof words.text, "%.*f s", seconds<10, seconds> 0 ? seconds : 0);
    else if (seconds < HOUR)
        snprintf(words.text, sizeof words.text, "%d min %d s", (int)seconds / 60,
                 (int)seconds % 60);
    else if (seconds < DAY)
        snprintf(words.text, sizeof words.text, "%.1f hours", seconds / HOUR);
    else
        snprintf(words.text, sizeof words.text, "%.1f days", seconds / DAY);
    return words;
}

// The bytes of the printable UTF-8 character here, or 0 if there is none.
static size_t printable_size(const char *text, size_t room) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return (bytes[0] >= ' ' && bytes[0] != 0x7f) || bytes[0] == '\n' || bytes[0] == '\t';
    size_t size = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || size > room)
        return 0;
    unsigned code = bytes[0] & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const unsigned least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool is_character = code >= least[size] && code <= 0x10ffff && (code & 0xfffe) != 0xfffe &&
                        (code < 0xd800 || code > 0xdfff);
    return is_character ? size : 0;
}

// Returns how many bytes it took.
static size_t print_character(FILE *out, const char *text, size_t room) {
    size_t size = printable_size(text, room);
    fwrite(size ? text : "?", 1, size ? size : 1, out);
    return size ? size : 1;
}

void print_as_utf8(FILE *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end;)
        if (*text == '\r')
            fputc(*text++, out);
        else
            text += print_character(out, text, (size_t)(end - text));
}

void print_xml(FILE *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (const char *end = text + strlen(text); text < end;) {
        const char *place = strchr(special, *text);
        if (place)
            fputs(entities[place - special], out);
        text += place ? 1 : print_character(out, text, (size_t)(end - text));
    }
}

void print_shell_word(FILE *out, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (*text == '-')
        fputs("./", out);
    if (*text && text[strspn(text, plain)] == '\0') {
        fputs(text, out);
        return;
    }
    fputc('\'', out);
    for (; *text; text++)
        *text == '\'' ? fputs("'\\''", out) : fputc(*text, out);
    fputc('\'', out);
}

void print_excerpt(FILE *out, const char *text, size_t size, int lines) {
    enum { WIDTH = 200 };
    const char *end = text + size;
    for (; text < end && lines > 0; lines--) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *line_end = newline ? newline : end;
        line_end -= line_end > text && line_end[-1] == '\r';
        fputs("    ", out);
        for (int width = 0; text < line_end && width < WIDTH; width++)
            text += print_character(out, text, (size_t)(line_end - text));
        fputs(text < line_end ? " ...\n" : "\n", out);
        text = newline ? newline + 1 : end;
    }
    if (text < end)
        fputs("    ...\n", out);
}

const char *last_lines(const char *text, int lines) {
    const char *start = text + strlen(text);
    while (start > text && start[-1] == '\n')
        start--;
    for (; start > text; start--)
        if (start[-1] == '\n' && --lines == 0)
            break;
    return start;
}
