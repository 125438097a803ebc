// Text for people, and other people's text kept harmless.
#pragma once

#include <stdint.h>
#include <stdio.h>

struct words {
    char text[48];
};

struct words with_commas(uint64_t number);               // 1,234,567
struct words counted(uint64_t number, const char *noun); // 1 board, 2 boards
struct words duration_of(double seconds);                // 3.2 s, 5 min 20 s, 4.1 days

void print_xml(FILE *out, const char *text);        // for XML and HTML, in or out of quotes
void print_shell_word(FILE *out, const char *text); // one argument of a command to paste

// With a question mark for each byte that is no part of a printable character or a line's end.
void print_as_utf8(FILE *out, const char *text, size_t size);

// At most `lines` lines, each indented, with nothing that a terminal would act on.
void print_excerpt(FILE *out, const char *text, size_t size, int lines);
const char *last_lines(const char *text, int lines);
