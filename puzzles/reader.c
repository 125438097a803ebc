#include "puzzles/reader.h"
#include "puzzles/words.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct reader *reader_of_file(int fd) {
    struct reader *reader = malloc(sizeof *reader);
    char *text = malloc(LINE_MAX_BYTES + 2 * READER_CHUNK);
    if (!reader || !text) {
        free(reader);
        free(text);
        return NULL;
    }
    memset(reader, 0, offsetof(struct reader, raw));
    reader->fd = fd;
    reader->longest_line = LINE_MAX_BYTES;
    reader->text = text;
    return reader;
}

void reader_allow_lines(struct reader *reader, size_t longest) {
    char *text = longest > reader->longest_line && !reader->is_unread
                     ? realloc(reader->text, longest + 2 * (size_t)READER_CHUNK)
                     : NULL;
    if (text) {
        reader->longest_line = longest;
        reader->text = text;
    }
}

struct reader *reader_of_memory(const char *text, size_t length) {
    struct reader *reader = reader_of_file(-1);
    if (reader) {
        reader->memory = text;
        reader->memory_left = length;
    }
    return reader;
}

void reader_restart(struct reader *reader, const char *text, size_t length) {
    if (reader->encoding == ENCODING_UTF16)
        iconv_close(reader->utf16);
    memset(reader, 0, offsetof(struct reader, raw));
    reader->fd = -1;
    reader->memory = text;
    reader->memory_left = length;
}

void reader_free(struct reader *reader) {
    if (!reader)
        return;
    if (reader->encoding == ENCODING_UTF16)
        iconv_close(reader->utf16);
    free(reader->text);
    free(reader);
}

bool reader_refuse(struct reader *reader, const char *format, ...) {
    if (reader->refused)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->cause, sizeof reader->cause, format, arguments);
    va_end(arguments);
    reader->refused = true;
    if (reader->line == 0)
        reader->line = 1;
    return false;
}

static size_t read_source(struct reader *reader, unsigned char *into, size_t room) {
    if (reader->fd < 0 || reader->memory_left > 0) {
        size_t count = room < reader->memory_left ? room : reader->memory_left;
        if (count > 0) {
            memcpy(into, reader->memory, count);
            reader->memory += count;
            reader->memory_left -= count;
        }
        return count;
    }
    if (reader->before_read)
        reader->before_read(reader->context);
    ssize_t count;
    do
        count = read(reader->fd, into, room);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        reader_refuse(reader, "cannot read: %s", strerror(errno));
    return count < 0 ? 0 : (size_t)count;
}

// Takes in the `count` bytes that follow the text, with CR and CRLF turned into LF.
static void take_in(struct reader *reader, size_t count) {
    const char *fresh = reader->text + reader->end;
    uint64_t all = 0;
    for (size_t i = 0; i + sizeof all <= count; i += sizeof all)
        all |= load_word(&fresh[i]);
    for (size_t i = count - count % sizeof all; i < count; i++)
        all |= (unsigned char)fresh[i];
    reader->beyond_ascii |= (all & 0x80 * EACH_BYTE) != 0;
    if (!reader->after_cr && !memchr(fresh, '\r', count)) {
        reader->end += count;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        char byte = fresh[i];
        if (byte != '\n' || !reader->after_cr)
            reader->text[reader->end++] = (char)(byte == '\r' ? '\n' : byte);
        reader->after_cr = byte == '\r';
    }
}

// Puts the bytes of `raw` after the text, as UTF-8, and returns how many that makes.
static size_t decode(struct reader *reader, size_t count) {
    char *start = reader->text + reader->end;
    if (reader->encoding != ENCODING_UTF16) {
        memcpy(start, reader->raw, count);
        return count;
    }
    char *from = (char *)reader->raw;
    char *to = start;
    size_t room = reader->longest_line + 2 * (size_t)READER_CHUNK - reader->end;
    bool failed = iconv(reader->utf16, &from, &count, &to, &room) == (size_t)-1;
    if (failed && (errno != EINVAL || reader->ended))
        reader_refuse(reader,
                      "the UTF-16 text has a broken character, or ends in the middle of one");
    memmove(reader->raw, from, count);
    reader->held = count;
    return (size_t)(to - start);
}

// Text is UTF-8 unless it starts with the byte-order mark of UTF-16.
static void choose_encoding(struct reader *reader, size_t count) {
    reader->encoding = ENCODING_UTF8;
    if (count < 2 ||
        (memcmp(reader->raw, "\xff\xfe", 2) != 0 && memcmp(reader->raw, "\xfe\xff", 2) != 0))
        return;
    reader->utf16 = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)reader->utf16 == -1)
        reader_refuse(reader, "cannot read UTF-16: %s", strerror(errno));
    else
        reader->encoding = ENCODING_UTF16;
}

static void refill(struct reader *reader) {
    memmove(reader->text, reader->text + reader->start, reader->end - reader->start);
    reader->end -= reader->start;
    reader->start = 0;

    size_t fresh = read_source(reader, reader->raw + reader->held, READER_CHUNK - reader->held);
    size_t count = reader->held + fresh;
    reader->ended = fresh == 0;
    reader->held = 0;
    if (reader->encoding == ENCODING_UNKNOWN && count < 2 && !reader->ended) {
        reader->held = count;
        return;
    }
    if (reader->encoding == ENCODING_UNKNOWN)
        choose_encoding(reader, count);
    take_in(reader, decode(reader, count));
}

// Turns the spaces of web pages and Korean keyboards into plain ones, and drops the marks that take
// no room at the start of a line. Returns the new length.
static size_t flatten_spaces(char *text, size_t length) {
    enum { UNSEEN = 2 };
    static const char *const spaces[] = {
        "\xef\xbb\xbf", // byte-order mark
        "\xe2\x80\x8b", // zero-width space
        "\xc2\xa0",     // no-break space
        "\xe2\x80\x87", // figure space
        "\xe2\x80\xaf", // narrow no-break space
        "\xe3\x80\x80", // ideographic space
    };
    size_t kept = 0;
    for (size_t i = 0, size; i < length; i += size) {
        // On its own this byte is the no-break space of older code pages. After another that is not
        // ASCII, it is a part of some character.
        bool is_old_space = text[i] == '\xa0' && (kept == 0 || !(text[kept - 1] & 0x80));
        char byte = (char)(is_old_space ? ' ' : text[i]);
        size = 1;
        for (size_t s = 0; byte & 0x80 && s < sizeof spaces / sizeof *spaces; s++)
            if (strlen(spaces[s]) <= length - i &&
                !memcmp(text + i, spaces[s], strlen(spaces[s]))) {
                size = strlen(spaces[s]);
                byte = s < UNSEEN && kept == 0 ? '\0' : ' ';
            }
        text[kept] = byte;
        kept += byte || size == 1;
    }
    return kept;
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static bool read_whole_line(struct reader *reader) {
    while (!reader->refused) {
        char *text = reader->text + reader->start;
        size_t unread = reader->end - reader->start;
        const char *newline = memchr(text, '\n', unread);
        size_t length = newline ? (size_t)(newline - text) : unread;
        if (length > reader->longest_line) {
            reader->line++;
            return reader_refuse(reader, "the line is longer than %zu KiB",
                                 reader->longest_line >> 10);
        }
        if (!newline && !reader->ended) {
            refill(reader);
            continue;
        }
        reader->start += length + (newline != NULL);
        reader->whole_line =
            (struct line){text, reader->beyond_ascii ? flatten_spaces(text, length) : length};
        return unread > 0;
    }
    return false;
}

bool reader_any_line(struct reader *reader, struct line *line) {
    if (!reader->is_unread && !read_whole_line(reader))
        return false;
    reader->is_unread = false;
    reader->line++;
    const char *text = reader->whole_line.text;
    size_t length = reader->whole_line.length;
    while (length > 0 && is_blank(text[length - 1]))
        length--;
    for (; length > 0 && is_blank(*text); length--)
        text++;
    size_t mark = *reader->margin ? strlen(reader->margin) : 0;
    if (mark && mark <= length && !memcmp(text, reader->margin, mark) &&
        (mark == length || is_blank(text[mark])))
        for (text += mark, length -= mark; length > 0 && is_blank(*text); length--)
            text++;
    *line = (struct line){text, length};
    return !reader->refused;
}

bool reader_line(struct reader *reader, struct line *line) {
    while (reader_any_line(reader, line))
        if (line->length > 0)
            return true;
    return false;
}
