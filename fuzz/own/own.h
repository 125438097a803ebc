// The parts of the adapter. None of it can be used by two threads.
#pragma once

#include "api/twinsolve_puzzle.h"
#include "fuzz/own/load.h"
#include "puzzles/reader.h"

#include <setjmp.h>

enum { BOARD_BYTES_MAX = 64 << 10, POSITION_BYTES_MAX = 1 << 10, POSITIONS_MAX = 1 << 20 };

extern struct own_rules {
    struct ts_facts_ facts;
    void (*format)(ts_format *format, struct ts_puzzle *board);
    ts_outcome (*start)(const struct ts_puzzle *board, struct ts_position *at);
    ts_outcome (*move)(const struct ts_puzzle *board, struct ts_position *at, char move);
    void (*print)(FILE *out, const struct ts_puzzle *board, int moves); // or NULL

    struct rules rules;
    size_t values_room; // bytes of a board that hold its values
    bool is_on_trial;   // so checks that are slow are made too
    void (*on_fault)(const char *text);
} own;

// The values that the format was given are kept beside the struct that it made of them. So each
// pass of the format can start from zeros, as a parser does, and it may change what it has read.
struct own_board {
    const struct rules *rules;
    uint64_t hash;                            // of the values
    int count;                                // of them
    _Alignas(uint64_t) unsigned char bytes[]; // the user's struct, and then the values, packed
};

static inline const struct own_board *own_board(const ts_board *board) {
    return (const struct own_board *)board;
}

static inline const struct ts_puzzle *users_struct(const ts_board *board) {
    return (const struct ts_puzzle *)own_board(board)->bytes;
}

// ---- guard.c: a crash or a hang in the user's code is a fault of the rules, and of no solver.

extern struct guard {
    const char *volatile function; // of the user's, while it runs
    const ts_board *volatile board;
    volatile int line;       // of the format's latest call
    volatile unsigned steps; // grows while all is well
} guard;

void enter_rules(const char *function, const ts_board *board); // which may be NULL
static inline void leave_rules(void) {
    guard.function = NULL;
}
// `line` is that of the rules' file, or 0. The board in hand is added.
__attribute__((format(printf, 2, 3))) _Noreturn void rules_fault(int line, const char *format, ...);

// ---- format.c: one pass of ts_puzzle_format(), with its values from any source.

// One call of ts_int() or ts_char().
struct field {
    int value, least, most; // a character's value is itself, and its bounds are those of an index
    int choices;            // where they start among the strings, or -1 for a number
    int pieces;             // likewise for the pieces that it counts toward, or -1
    int key;                // its offset in the struct; past that, a number for a local variable
    int row, column;        // its line in the board's text, and its place among that line's fields
    bool is_pinned;         // by an edit, so a repair changes others first
};

struct fields {
    struct field *items;
    int count;
    char *strings;
    int strings_size, strings_room;
};

struct pass {
    ts_format calls;
    // Each may end the pass with refuse_board(). The first must set a value that is in range.
    void (*supply)(struct pass *pass, struct field *field, const char *name);
    void (*take_text)(struct pass *pass, const char *text); // or NULL
    void *context;
    struct fields *fields; // gets those of this pass

    const char *refusal; // the rule that the values broke
    int refusal_line;
    int pieces, row, column, locals;
    jmp_buf out;
};

// Whether the values kept every ts_require(). Their pieces are not yet counted.
bool run_format(struct pass *pass);
_Noreturn void refuse_board(struct pass *pass, const char *rule);
void seal_board(const struct fields *fields, ts_board *board); // what the last pass made
// A pass over a finished board. `pass` may be NULL, or have a `supply` that sees each value.
void list_fields(const ts_board *board, struct fields *fields, struct pass *pass);
int first_values(const ts_board *board, int *values, int most); // returns how many
int key_count(void);

static inline const char *choices_of(const struct fields *fields, const struct field *field) {
    return field->choices < 0 ? NULL : fields->strings + field->choices;
}

static inline bool allows(const struct fields *fields, const struct field *field, int value) {
    if (field->choices < 0)
        return field->least <= value && value <= field->most;
    return value > ' ' && value <= '~' && strchr(choices_of(fields, field), value);
}

static inline bool is_piece(const struct fields *fields, const struct field *field, int value) {
    return field->pieces >= 0 && strchr(fields->strings + field->pieces, value);
}

// The first choice, or the number that is nearest to 0.
static inline int plainest_value(const struct fields *fields, const struct field *field) {
    return field->choices < 0 ? larger(field->least, smaller(field->most, 0))
                              : *choices_of(fields, field);
}

// A piece that stands too often or too seldom among the fields from `first` to just before `end`.
struct miscount {
    int first, end;
    char piece;
    int wanted, found;
};

// The first with too many, or else the first with too few. False if there is neither.
bool find_miscount(const struct fields *fields, struct miscount *miscount);

// ---- trial.c

// A fault of the rules if this struct of theirs points into itself, the board or their module.
void refuse_pointers(const char *name, const void *memory, size_t size, const void *board);

// ---- text.c

bool own_is_header(struct line line);
bool own_parse(struct reader *reader, struct line header, enum strictness strictness,
               ts_board *board);
size_t own_print(const ts_board *board, char *text);

// ---- repair.c: from any wishes to a legal board.

// How a field gets a value if none is wished for.
struct style {
    struct random *random; // or NULL for the plainest value each time
    int reach;             // a number is at most this far from its plainest
    int density;           // in sixteenths: how many fields past the first few are drawn at all
    int favourite;         // the others: 0 for the plainest value, or else this index or the most
    bool is_uniform;
};

struct style random_style(struct random *random, int reach);
int draw_value(const struct style *style, const struct fields *fields, const struct field *field);

// A field takes the value that is wished for it, if that is in range. By its key, a cell keeps its
// value when the grid grows; by order, the fields close up when some are taken out.
enum matching { BY_KEY, BY_ORDER };
// False, with the board as it was, if no legal board was found near the wishes.
bool repair(const struct field *wishes, int count, enum matching matching,
            const struct style *style, ts_board *board);

struct fields fields_of_last_repair(void); // even one that failed

void own_decode(const uint8_t *bytes, size_t size, ts_board *board);
void own_small(struct random *random, ts_board *board);
void own_sketch(struct random *random, ts_board *board);
void own_uniform(struct random *random, ts_board *board);

// ---- edit.c and simpler.c

void own_edit(struct random *random, ts_board *board, bool keep_shape);
void own_cross(struct random *random, ts_board *board, const ts_board *other);
enum candidate own_simpler(const ts_board *board, int index, ts_board *simpler);

// ---- search.c, ref.c and features.c

// Positions get numbers in the order in which they are first met, from 0.
void forget_positions(void);
int positions_met(void);
enum outcome start_position(const ts_board *board, struct ts_position *at);
enum outcome move_position(const ts_board *board, struct ts_position *at, char move);
int number_of_position(const struct ts_position *at);
// A copy to make a move on, or zeros for -1. It lasts until the next call.
struct ts_position *position_numbered(int number);

struct search {
    uint64_t board; // its hash
    int answer, positions, levels, widest;
};

struct search search_of(const ts_board *board); // from memory, if it was searched lately
int own_textbook(const ts_board *board);
int own_textbook_play(const ts_board *board, char *play);

extern const struct ref own_ref;
extern const struct feature_family own_families[];
extern const char *const own_measure_names[];
void own_features(const ts_board *board, struct features *features);
int own_work(const ts_board *board);
