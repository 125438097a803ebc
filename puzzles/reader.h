// Lines of text from a file or from memory, in bounded space, however the text was saved.
#pragma once

#include "puzzles/board.h"

#include <iconv.h>

enum { LINE_MAX_BYTES = 64 * 1024, READER_CHUNK = 32 * 1024 };

struct reader {
    long line;       // the number of the line read last, or of the line refused
    long boards;     // how many were read
    bool refused;    // once set, nothing more is read
    char cause[256]; // why

    struct line whole_line; // the last, with its blanks
    bool is_unread;

    char margin[4]; // a comment's mark that the lines of this board start with, or ""
    // The first line at which it took what only a person would paste, such as a margin, or 0.
    long loose_line;

    // Called before each read from the file, so that answers can go out before it blocks.
    void (*before_read)(void *context);
    void *context;

    int fd; // read once `memory` is used up; -1 if there is no file
    const char *memory;
    size_t memory_left;
    enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16 } encoding;
    iconv_t utf16; // open if that is the encoding
    bool ended, after_cr, beyond_ascii;
    size_t held;       // undecoded bytes at the start of `raw`
    size_t start, end; // the unread part of `text`
    unsigned char raw[READER_CHUNK];
    size_t longest_line;
    char *text; // with room for that and two chunks
};

// NULL when memory runs out. The file stays open when the reader is freed.
struct reader *reader_of_file(int fd);
struct reader *reader_of_memory(const char *text, size_t length);
void reader_restart(struct reader *reader, const char *text, size_t length); // on other memory
// Lines may have LINE_MAX_BYTES, until this allows more. Call it between lines.
void reader_allow_lines(struct reader *reader, size_t longest);
void reader_free(struct reader *reader);

// The next line that is not blank, trimmed at both ends. False at the end, or when the reader has
// refused its input.
bool reader_line(struct reader *reader, struct line *line);

bool reader_any_line(struct reader *reader, struct line *line); // the same, even if it is blank

// The line that was read last will be the next again.
static inline void reader_unread(struct reader *reader) {
    reader->is_unread = true;
    reader->line--;
}

static inline void reader_note_looseness(struct reader *reader) {
    reader->loose_line = reader->loose_line ? reader->loose_line : reader->line;
}

// Records the first cause given. Always returns false.
__attribute__((format(printf, 2, 3))) bool reader_refuse(struct reader *reader, const char *format,
                                                         ...);
