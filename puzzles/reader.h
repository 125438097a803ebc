// Lines of text from a file or from memory, in constant space, however the text was saved.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LINE_MAX_BYTES = 64 * 1024, READER_CHUNK = 32 * 1024 };

// Never empty, trimmed at both ends, and valid until the next line is read.
struct line {
    const char *text;
    size_t length;
};

struct reader {
    long line;       // the number of the line read last, or of the line refused
    long boards;     // how many were read
    bool refused;    // once set, nothing more is read
    char cause[256]; // why

    // Called before each read from the file, so that answers can go out before it blocks.
    void (*before_read)(void *context);
    void *context;

    int fd; // read once `memory` is used up; -1 if there is no file
    const char *memory;
    size_t memory_left;
    enum { ENCODING_UNKNOWN, ENCODING_BYTES, ENCODING_UTF16LE, ENCODING_UTF16BE } encoding;
    bool ended, after_cr, beyond_ascii;
    size_t held;       // undecoded bytes at the start of `raw`
    size_t start, end; // the unread part of `text`
    unsigned char raw[READER_CHUNK];
    char text[LINE_MAX_BYTES + 2 * READER_CHUNK];
};

// NULL when memory runs out. Release with free(); the file stays open.
struct reader *reader_of_file(int fd);
struct reader *reader_of_memory(const char *text, size_t length);

// The next line that is not blank. False at the end, or when the reader has refused its input.
bool reader_line(struct reader *reader, struct line *line);

// Records the first cause given. Always returns false.
__attribute__((format(printf, 2, 3))) bool reader_refuse(struct reader *reader, const char *format,
                                                         ...);
