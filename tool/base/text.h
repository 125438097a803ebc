// Text for people, and other people's text kept harmless.
#pragma once

#include "fuzz/boards/allocate.h"
#include "tool/base/memory.h"

// Numbers change too often to be interned. Each of these texts lasts to the end of the block.
enum { WORDS_SIZE = 48 };
#define with_commas(number) write_count((char[WORDS_SIZE]){0}, number, NULL)   // 1,234,567
#define counted(number, noun) write_count((char[WORDS_SIZE]){0}, number, noun) // 1 board, 2 boards
const char *write_count(char text[WORDS_SIZE], uint64_t number, const char *noun);
const char *duration_of(double seconds); // 3.2 s, 5 min 20 s, 4.1 days

// UTF-8 with a question mark for each control character but a tab or a line's end.
char *printable(const char *text, size_t size);
char *without_colour(const char *text); // or any other escape code of a terminal
// As g_markup_printf_escaped(), for XML and HTML, and printable too.
#define print_markup(out, ...) print_escaped(out, g_markup_printf_escaped(__VA_ARGS__))
void print_escaped(FILE *out, char *markup); // frees it
// Appends a space and one argument of a command to paste.
void append_shell_word(GString *command, const char *word);
// Only a-z, 0-9 and dashes between them, which suits any file's name.
const char *plain_name(const char *text);
// At most `lines` lines, each indented, with nothing that a terminal would act on.
const char *excerpt_of(const char *text, size_t size, int lines);
// The end of a sentence that quotes a program's log: a colon and an excerpt, or "" if it is empty.
const char *quoted_log(const char *log, int lines);
// The words, in lines of at most 80 columns that each start with `indent` spaces.
#define print_folded(out, indent, ...) fold(out, indent, g_strdup_printf(__VA_ARGS__))
void fold(FILE *out, int indent, char *words); // frees them
// Where `text` goes on after these words, however each is spaced. NULL if it starts otherwise.
const char *skip_same_words(const char *text, const char *words);
const char *last_lines(const char *text, int lines);

// Regular expressions over bytes, since a program's output need not be UTF-8.
bool matches(const char *pattern, const char *text);
const char *first_match(const char *pattern, const char *text); // its first group, or NULL
char *replace_matches(const char *pattern, const char *text, const char *replacement);
