#include "tool/base/base.h"

const char *write_count(char text[WORDS_SIZE], uint64_t number, const char *noun) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            text[length++] = ',';
        text[length++] = digits[i];
    }
    if (noun)
        snprintf(text + length, WORDS_SIZE - length, " %s%s", noun, number == 1 ? "" : "s");
    return text;
}

const char *duration_of(double seconds) {
    const double hour = 3600;
    const double day = 24 * hour;
    if (seconds < 100)
        return formatted(seconds < 10 ? "%.1f s" : "%.0f s", MAX(seconds, 0));
    if (seconds < hour)
        return formatted("%d min %d s", (int)seconds / 60, (int)seconds % 60);
    return seconds < day ? formatted("%.1f hours", seconds / hour)
                         : formatted("%.1f days", seconds / day);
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

char *without_colour(const char *text) {
    return replace_matches("\033[\\[(?;0-9]*.?", text, "");
}

void print_escaped(FILE *out, char *markup) {
    // GLib writes a control character as a reference, which XML 1.0 does not allow.
    g_autofree char *valid = printable(markup, strlen(markup));
    g_autofree char *plain =
        strstr(valid, "&#x") ? replace_matches("&#x[0-9a-f]+;", valid, "?") : NULL;
    fputs(plain ? plain : valid, out);
    g_free(markup);
}

bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

const char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? interned(g_match_info_fetch(match, 1)) : NULL;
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

const char *plain_name(const char *text) {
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
    return text_of(name);
}

const char *excerpt_of(const char *text, size_t size, int lines) {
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
    return text_of(excerpt);
}

const char *quoted_log(const char *log, int lines) {
    const char *excerpt = chomped(excerpt_of(log, strlen(log), lines));
    return joined(*excerpt ? ":\n" : "", excerpt);
}

void fold(FILE *out, int indent, char *words) {
    enum { WIDTH = 80 };
    g_autofree char *text = words;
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
