// Random values for a board's fields. A *style* is the odds that one board's are drawn with, so
// that boards differ in kind: small or large, sparse or dense.
#pragma once

#include "fuzz/puzzles/rules/format.h"

// The first numbers are most likely sizes, and the others cells.
enum { HEADER_FIELDS = 4 };

// Gives a value that the field allows. It is asked again if a rule has refused the first.
struct chooser {
    int (*choose)(struct chooser *chooser, const struct pass *pass, const struct field *field,
                  bool is_again);
};

struct style {
    struct chooser chooser;
    struct random *random; // or NULL for the plainest values
    int reach;             // of a number from its plainest value
    int density;           // so many cells in 16 are drawn, and the others are all alike
    int favourite;         // which value those have, from 0 for the plainest to 3
    int sizes_at_most;     // so many sizes in 4 are as large as the reach allows
    bool is_uniform;       // no number is more likely than another
};

struct style plain_style(void);
struct style uniform_style(struct random *random);
struct style random_style(struct random *random, int reach);

int any_number(struct random *random, const struct field *field); // small ones and the ends oftener
int uniform_value(struct random *random, const struct field *field);
// That character, or another if it is a piece of which the board has enough.
int within_pieces(const struct pass *pass, const struct field *field, int character);
