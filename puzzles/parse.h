// What the puzzles' text forms share: titles, fences and lines of two numbers.
#pragma once

#include "puzzles/reader.h"

// The next board. False at the end of the input, or with reader->refused set.
// An input with no board at all is refused.
bool parse_board(struct reader *reader, const struct rules *rules, enum strictness strictness,
                 ts_board *board);

// Its first step: the next line that could be a part of a board. It ends as parse_board() does.
bool pass_notes(struct reader *reader, const struct rules *rules, struct line *line);

// A header of two numbers, which is the usual form.
bool parse_header(struct reader *reader, struct line line, int header[2]);
// `what` names the line in a refusal, as in "a ladder".
bool parse_pair(struct reader *reader, struct line line, const char *what, int pair[2]);

// Whether this rest of a line, after all that belongs on it, is a note: a blank, then # or //.
// `cells` are the characters that could instead be more of a row. It tells the reader if so.
bool take_note(struct reader *reader, struct line rest, const char *cells);

// Refuses the line as "expected WHAT, found ...", with the likely cause if one shows.
bool refuse_line(struct reader *reader, struct line line, const char *what);
// Each writes numbers from 0 to 999, and returns the end of what it wrote.
char *print_number(char *text, int number, char after);
char *print_pair(char *text, int first, int second);

static inline bool line_is_fence(struct line line) {
    const char *text = line.text;
    return (text[0] == '`' || text[0] == '~') && line.length >= 3 && text[1] == text[0] &&
           text[2] == text[0];
}
