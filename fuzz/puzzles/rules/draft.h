// A *draft* is a board's values, open to change. A pass of the format makes a board of it again, or
// refuses. After a change of size the two are kept in step by rows: what the format no longer asks
// for is left out, and what the draft lacks is chosen.
#pragma once

#include "fuzz/puzzles/rules/style.h"

enum { PIECE_MAX = 12, DRAFT_SIZES = 48 };
enum way { RIGHT, DOWN, LEFT, UP, WAYS };

struct draft {
    struct fields fields; // of the board as it is
    int count;
    struct item {
        int value;
        unsigned short line;
        bool starts_row, is_left_out;
    } * items; // one for each field
    int room;
    uint64_t board; // its hash
    // The fields that might be sizes: the lists' lengths, and the first numbers of each name.
    int sizes[DRAFT_SIZES], size_count;
};

void draft_open(struct draft *draft, const ts_board *board); // which may be all zeros, or used
void draft_reset(struct draft *draft);                       // undoes every change
// False if a rule refuses it, or it has more than so many values.
bool draft_close(struct draft *draft, struct chooser *chooser, int most_values, ts_board *board);

static inline const struct field *field_at(const struct draft *draft, int place) {
    return &draft->fields.items[place];
}

// Does nothing if the field, which may be -1, cannot be that character.
void draft_set(struct draft *draft, int place, int64_t value);

// A grid may be written on one line. This gives a width at which such a line could be folded, or 0.
int fold_at(const struct draft *draft, int place, struct random *random);
int field_beside(const struct draft *draft, int place, enum way way, int fold); // or -1
// A *piece* is a few equal cells that touch. Clears the one here, and returns how many it had.
int lift_piece(struct draft *draft, int place, int fold, int cells[PIECE_MAX]);

// Adds to a size, or to each list of its kind, such as every row.
void draft_resize(struct draft *draft, int place, int by, bool is_every_list);
// A smaller size leaves out the last rows, the last columns or both. Once a draft has been closed
// so, this makes it leave out others: those so many times their own extent before. False if there
// are none such.
bool leave_out_earlier(struct draft *draft, int rows_back, int columns_back);
