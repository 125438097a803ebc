// One *pass* of the user's ts_puzzle_format(). Parsing, printing, making and editing differ only in
// where its values come from.
#pragma once

#include "fuzz/puzzles/rules/layout.h"

#include <setjmp.h>

// A board is kept as the values that the format was given, so a small one is small under any
// bounds. The user's struct is made of them only for a call.
struct rules_board {
    const struct rules *rules;
    const struct ts_puzzle *laid_out; // NULL, except in a benchmark
    uint64_t hash;                    // of the values
    int count;                        // of them
    uint32_t size, text_length;       // of this, with the values, and of the board's text
    unsigned char values[];           // packed
};

static inline const struct rules_board *rules_board(const ts_board *board) {
    return (const struct rules_board *)board;
}

// A list's length is a value like any size. It comes before the items, and is not in the text.
enum field_kind : char { NUMBER, CHARACTER, LENGTH };

// One call of ts_int() or ts_char(), or the first of ts_more() for a list.
struct field {
    int value, least, most; // a character has no bounds
    // A row ends with a line of the text, and where a list starts or ends. A length has column -1.
    int row, column;
    unsigned short line; // of its call
    enum field_kind kind;
    bool is_piece;    // by ts_pieces()
    const char *text; // a character's choices, or else its name in the source
};

struct fields {
    struct field *items;
    int count, room;
    struct strings *strings; // copies of the choices
};

// As ts_more() was last told.
struct list {
    int count, least, most;
    const char *separator, *end;
    int length, place; // as supplied, and its place among the fields
    size_t packed_at;
};

enum { LISTS_DEEP = 8 };

struct pass {
    ts_format calls;
    // Each may end the pass with refuse_board(). The first must set a value that is allowed.
    void (*supply)(struct pass *pass, struct field *field);
    void (*take_text)(struct pass *pass, const char *text); // or NULL
    // Or NULL. It decides in place of a length, and takes the separator or the end.
    bool (*goes_on)(struct pass *pass, const struct list *list);
    void *context;
    struct layout *layout; // or NULL for the usual one
    ts_board *board;       // gets the values, and is whole if the pass holds; or NULL
    struct fields *fields; // gets the fields, or NULL
    // That each value has a place of its own in the struct. Boards that are read or made show that,
    // so their edits need not.
    bool checks_places;

    const char *refusal; // the rule that the values broke
    int refusal_line;
    int lacking_piece; // if that is the rule, or else 0
    int pieces_placed;
    int count, row, column;
    int ruled[2]; // the count at the latest ts_require(), and at the last one with fewer values
    int first_of_pieces; // the field at which they were last asked for, or -1
    int depth;
    struct list lists[LISTS_DEEP];
    size_t packed, text_length;
    bool is_line_blank, has_space_cell; // so far, of the current line
    jmp_buf out;
};

// It holds the board of the last pass that names no other.
extern struct layout usual_layout;

int64_t work_of_passes(void);       // so far, in the units of a survey
bool run_format(struct pass *pass); // whether the values kept every rule
[[noreturn]] void refuse_board(struct pass *pass, const char *rule);

// Characters are packed less this, so that each takes one byte.
enum { MIDDLE_CHARACTER = 64 };

// Gives the next of a board's packed values.
static inline int unpack_value(const unsigned char **at, enum field_kind kind) {
    unsigned bits = *(*at)++;
    for (int shift = 7; (*at)[-1] >= 0x80; shift += 7)
        bits = (bits & ~(1U << shift)) | (unsigned)*(*at)++ << shift;
    return (int)(bits >> 1 ^ -(bits & 1)) + (kind == CHARACTER ? MIDDLE_CHARACTER : 0);
}

// Of the current ts_pieces(): whether it names this character, and how many more it asks for.
bool is_piece(const struct pass *pass, int character);
int pieces_left(const struct pass *pass, int character);

// Not by strchr(), which is slow under the sanitizers. -1 if it is none of the choices.
static inline int place_among(const char *choices, int character) {
    for (int place = 0; choices[place]; place++)
        if (choices[place] == character)
            return place;
    return -1;
}

static inline int count_choices(const struct field *field) {
    int count = 1;
    while (field->text[count])
        count++;
    return count;
}

static inline bool allows(const struct field *field, int value) {
    return field->kind == CHARACTER ? place_among(field->text, value) >= 0
                                    : field->least <= value && value <= field->most;
}

// The first choice, or the number that is nearest to 0.
static inline int plainest_value(const struct field *field) {
    return field->kind == CHARACTER ? *field->text : larger(field->least, smaller(field->most, 0));
}

// As "rows" for &board->rows.
const char *name_of_field(const struct field *field);
