#include "puzzles/reader.h"

#include "puzzles/words.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct reader *reader_of_file(int fd) {
    struct reader *reader = malloc(sizeof *reader);
    if (reader) {
        memset(reader, 0, offsetof(struct reader, raw));
        reader->fd = fd;
    }
    return reader;
}

struct reader *reader_of_memory(const char *text, size_t length) {
    struct reader *reader = reader_of_file(-1);
    if (reader) {
        reader->memory = text;
        reader->memory_left = length;
    }
    return reader;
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

// Appends one byte, with CR and CRLF turned into LF.
static void append(struct reader *reader, unsigned byte) {
    if (byte != '\n' || !reader->after_cr)
        reader->text[reader->end++] = (char)(byte == '\r' ? '\n' : byte);
    reader->after_cr = byte == '\r';
    reader->beyond_ascii |= byte >= 0x80;
}

static void decode_bytes(struct reader *reader, size_t count) {
    uint64_t all = 0;
    for (size_t i = 0; i + sizeof all <= count; i += sizeof all)
        all |= load_word(&reader->raw[i]);
    for (size_t i = count - count % sizeof all; i < count; i++)
        all |= reader->raw[i];
    if (!(all & 0x80 * EACH_BYTE) && !reader->after_cr && !memchr(reader->raw, '\r', count)) {
        memcpy(reader->text + reader->end, reader->raw, count);
        reader->end += count;
        return;
    }
    for (size_t i = 0; i < count; i++)
        append(reader, reader->raw[i]);
}

// To UTF-8. Surrogates can only be in a title, so they need not be paired.
static void decode_utf16(struct reader *reader, size_t count) {
    size_t high = reader->encoding == ENCODING_UTF16LE;
    for (size_t i = 0; i + 1 < count; i += 2) {
        unsigned unit = (unsigned)reader->raw[i + high] << 8 | reader->raw[i + 1 - high];
        if (unit < 0x80) {
            append(reader, unit);
            continue;
        }
        if (unit < 0x800) {
            append(reader, 0xc0 | unit >> 6);
        } else {
            append(reader, 0xe0 | unit >> 12);
            append(reader, 0x80 | (unit >> 6 & 0x3f));
        }
        append(reader, 0x80 | (unit & 0x3f));
    }
    reader->held = count % 2;
    if (reader->held)
        reader->raw[0] = reader->raw[count - 1];
    if (reader->held && reader->ended)
        reader_refuse(reader, "the UTF-16 text ends in the middle of a character");
}

static void refill(struct reader *reader) {
    memmove(reader->text, reader->text + reader->start, reader->end - reader->start);
    reader->end -= reader->start;
    reader->start = 0;

    size_t fresh = read_source(reader, reader->raw + reader->held, READER_CHUNK - reader->held);
    size_t count = reader->held + fresh;
    reader->ended = fresh == 0;
    reader->held = 0;
    if (reader->encoding == ENCODING_UNKNOWN) {
        if (count < 2 && !reader->ended) {
            reader->held = count;
            return;
        }
        reader->encoding = count < 2                             ? ENCODING_BYTES
                           : !memcmp(reader->raw, "\xff\xfe", 2) ? ENCODING_UTF16LE
                           : !memcmp(reader->raw, "\xfe\xff", 2) ? ENCODING_UTF16BE
                                                                 : ENCODING_BYTES;
    }
    if (reader->encoding == ENCODING_BYTES)
        decode_bytes(reader, count);
    else
        decode_utf16(reader, count);
}

// Overwrites byte-order marks and the spaces of web pages and Korean keyboards with plain spaces.
static void flatten_spaces(char *text, size_t length) {
    static const char *const spaces[] = {
        "\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x87", "\xe2\x80\xaf", "\xe3\x80\x80",
        "\xa0", // Windows-1252; elsewhere this byte can only be part of a title
    };
    for (size_t i = 0; i < length; i++)
        for (size_t s = 0; (unsigned char)text[i] >= 0x80 && s < sizeof spaces / sizeof *spaces;
             s++) {
            size_t size = strlen(spaces[s]);
            if (size <= length - i && !memcmp(text + i, spaces[s], size))
                memset(text + i, ' ', size);
        }
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

bool reader_line(struct reader *reader, struct line *line) {
    while (!reader->refused) {
        char *text = reader->text + reader->start;
        size_t unread = reader->end - reader->start;
        const char *newline = memchr(text, '\n', unread);
        size_t length = newline ? (size_t)(newline - text) : unread;
        if (length > LINE_MAX_BYTES) {
            reader->line++;
            return reader_refuse(reader, "the line is longer than 64 KiB");
        }
        if (!newline && !reader->ended) {
            refill(reader);
            continue;
        }
        if (unread == 0)
            break;
        reader->start += length + (newline != NULL);
        reader->line++;
        if (reader->beyond_ascii)
            flatten_spaces(text, length);
        while (length > 0 && is_blank(text[length - 1]))
            length--;
        for (; length > 0 && is_blank(*text); length--)
            text++;
        if (length > 0) {
            *line = (struct line){text, length};
            return true;
        }
    }
    return false;
}
