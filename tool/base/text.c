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
        snprintf(words.text, sizeof words.text, seconds < 10 ? "%.1f s" : "%.0f s",
                 MAX(seconds, 0));
    else if (seconds < HOUR)
        snprintf(words.text, sizeof words.text, "%d min %d s", (int)seconds / 60,
                 (int)seconds % 60);
    else if (seconds < DAY)
        snprintf(words.text, sizeof words.text, "%.1f hours", seconds / HOUR);
    else
        snprintf(words.text, sizeof words.text, "%.1f days", seconds / DAY);
    return words;
}

char *printable(const char *text, size_t size) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    GString *kept = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_spacing = character == '\n' || character == '\t';
        bool is_barred_from_xml = character == 0xfffe || character == 0xffff;
        g_string_append_unichar(
            kept,
            is_barred_from_xml || (g_unichar_iscntrl(character) && !is_spacing) ? '?' : character);
    }
    return g_string_free(kept, false);
}

const char *without_mark(const char *text) {
    return g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
}

char *without_colour(const char *text) {
    return replace_matches("\033[\\[(?;0-9]*.?", text, "");
}

void print_markup(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    // GLib writes a control character as a reference, which XML 1.0 does not allow.
    g_autofree char *valid = printable(markup, strlen(markup));
    g_autofree char *plain =
        strstr(valid, "&#x") ? replace_matches("&#x[0-9a-f]+;", valid, "?") : NULL;
    fputs(plain ? plain : valid, out);
}

bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *replace_matches(const char *pattern, const char *text, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

void append_shell_word(GString *command, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    bool is_plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./")];
    g_string_append_printf(command, "%s%s", command->len ? " " : "", is_plain ? word : quoted);
}

char *plain_name(const char *text) {
    enum { LONGEST = 96 };
    GString *name = g_string_new("");
    for (const char *at = text; *at; at++)
        if (g_ascii_isalnum(*at)) {
            if (name->len > 0 && !g_ascii_isalnum(at[-1]))
                g_string_append_c(name, '-');
            g_string_append_c(name, g_ascii_tolower(*at));
        }
    if (name->len > LONGEST)
        g_string_erase(name, LONGEST / 2, (gssize)(name->len - LONGEST));
    return g_string_free(name, false);
}

char *excerpt_of(const char *text, size_t size, int lines) {
    enum { WIDTH = 200 };
    GString *excerpt = g_string_new("");
    const char *end = text + size;
    for (; text < end && lines > 0; lines--) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        size_t length = (size_t)((newline ? newline : end) - text);
        length -= length > 0 && text[length - 1] == '\r';
        g_autofree char *line = printable(text, MIN(length, WIDTH));
        g_string_append_printf(excerpt, "    %s%s\n", line, length > WIDTH ? " ..." : "");
        text = newline ? newline + 1 : end;
    }
    if (text < end)
        g_string_append(excerpt, "    ...\n");
    return g_string_free(excerpt, false);
}

char *quoted_log(const char *log, int lines) {
    g_autofree char *excerpt = g_strchomp(excerpt_of(log, strlen(log), lines));
    return g_strconcat(*excerpt ? ":\n" : "", excerpt, NULL);
}

void print_folded(FILE *out, int indent, const char *format, ...) {
    enum { WIDTH = 80 };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    int column = 0;
    for (const char *word = text; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column > 0 && column + 1 + length > WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%.*s", column ? 1 : indent, "", length, word);
        word += length;
    }
    fputc('\n', out);
}

FILE *buffer_open(struct buffer *buffer) {
    buffer->out = open_memstream(&buffer->text, &buffer->size);
    if (!buffer->out)
        g_error("out of memory");
    return buffer->out;
}

char *buffer_close(struct buffer *buffer) {
    if (fclose(buffer->out) != 0)
        g_error("out of memory");
    return buffer->text;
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

const char *skip_same_words(const char *text, const char *words) {
    static const char SPACES[] = " \t\r\n";
    for (words += strspn(words, SPACES); *words; words += strspn(words, SPACES)) {
        text += strspn(text, SPACES);
        size_t length = strcspn(words, SPACES);
        if (strcspn(text, SPACES) != length || memcmp(text, words, length) != 0)
            return NULL;
        text += length;
        words += length;
    }
    return text;
}
