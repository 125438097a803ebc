// Text for people, and other people's text kept harmless.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct words {
    char text[48];
};

struct words with_commas(uint64_t number);               // 1,234,567
struct words counted(uint64_t number, const char *noun); // 1 board, 2 boards
struct words duration_of(double seconds);                // 3.2 s, 5 min 20 s, 4.1 days

// UTF-8 with a question mark for each control character but a tab or a line's end.
char *printable(const char *text, size_t size);
const char *without_mark(const char *text); // of byte order, which an editor may put before UTF-8
char *without_colour(const char *text);     // or any other escape code of a terminal
// As g_markup_printf_escaped(), for XML and HTML, and printable too.
G_GNUC_PRINTF(2, 3) void print_markup(FILE *out, const char *format, ...);
// Appends a space and one argument of a command to paste.
void append_shell_word(GString *command, const char *word);
// Only a-z, 0-9 and dashes between them, which suits any file's name.
char *plain_name(const char *text);
// At most `lines` lines, each indented, with nothing that a terminal would act on.
char *excerpt_of(const char *text, size_t size, int lines);
// The end of a sentence that quotes a program's log: a colon and an excerpt, or "" if it is empty.
char *quoted_log(const char *log, int lines);
// The words, in lines of at most 80 columns that each start with `indent` spaces.
G_GNUC_PRINTF(3, 4) void print_folded(FILE *out, int indent, const char *format, ...);
// Where `text` goes on after these words, however each is spaced. NULL if it starts otherwise.
const char *skip_same_words(const char *text, const char *words);
const char *last_lines(const char *text, int lines);

// Regular expressions over bytes, since a program's output need not be UTF-8.
bool matches(const char *pattern, const char *text);
char *first_match(const char *pattern, const char *text); // its first group, or NULL
char *replace_matches(const char *pattern, const char *text, const char *replacement);

// For text that is printed to a FILE but wanted in memory. Do not move it while it is open.
struct buffer {
    FILE *out;
    char *text;
    size_t size;
};

FILE *buffer_open(struct buffer *buffer);
char *buffer_close(struct buffer *buffer); // returns `text`, to be freed
