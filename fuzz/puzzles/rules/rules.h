// The parts of the adapter. None of it can be used by two threads.
#pragma once

#include "api/twinsolve_puzzle.h"
#include "fast/derived/search.h"
#include "fuzz/puzzles/rules/load.h"
#include "puzzles/reader.h"

#include <setjmp.h>

extern struct loaded_rules {
    struct ts_facts_ facts;
    void (*format)(ts_format *format, struct ts_puzzle *board);
    ts_outcome (*move)(const struct ts_puzzle *board, struct ts_position *at, char move);
    void (*search)(struct ts_search *search); // derived from them
    // Each of these may be NULL.
    ts_outcome (*start)(const struct ts_puzzle *board, struct ts_position *at);
    int (*starts)(const struct ts_puzzle *board);
    ts_outcome (*nth_start)(const struct ts_puzzle *board, struct ts_position *at, int n);
    int (*cost)(const struct ts_puzzle *board, const struct ts_position *from, char move,
                const struct ts_position *to);
    int (*if_no_win)(const struct ts_puzzle *board, int farthest, int reached);
    void (*print)(FILE *out, const struct ts_puzzle *board, int moves);

    struct rules rules;
    const char *plain_module;
    const unsigned char *position_mask, *board_mask; // see load.h; NULL if there is no padding
    size_t values_room;                              // bytes that hold the values of any board
    int most_positions;
    bool is_on_trial; // so checks that are slow are made too
    void (*on_fault)(const char *text);
} loaded;

// A board is kept as the values that the format was given, so a small one is small under any
// bounds. The user's struct is made of them only for a call, by a pass of the format that starts
// from zeros.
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

// ---- layout.c: memory for the user's struct.

// Zeroed, and followed by so many spare bytes. A pass of the format fills it, and then says of
// which board it is.
enum { ROOM_PAST_END = 64 << 10 };
unsigned char *blank_struct(void);
void note_struct(const ts_board *board);
const struct ts_puzzle *users_struct(const ts_board *board); // until the next pass

const void *lay_out_struct(ts_board *board, size_t place);
const void *lend_struct(const ts_board *board);
bool is_struct_as_lent(const ts_board *board);

// ---- guard.c: a crash or a hang in the user's code is a fault of the rules, and of no solver.

extern struct guard {
    const char *volatile function; // of the user's, while it runs
    const ts_board *volatile board;
    volatile int line;       // of the format's latest call
    volatile unsigned steps; // grows while all is well
    struct ts_search search; // whose progress counts too
    volatile bool is_in_fast;
} guard;

void enter_rules(const char *function, const ts_board *board); // which may be NULL
static inline void leave_rules(void) {
    guard.function = NULL;
}
// `line` is that of the rules' file, or 0. The current board is added.
[[noreturn, gnu::format(printf, 2, 3)]] void rules_fault(int line, const char *format, ...);

// ---- format.c: one pass of ts_puzzle_format(), with its values from any source.

// One call of ts_int() or ts_char().
struct field {
    int value, least, most; // a character's value is itself, and its bounds are those of an index
    int choices;            // where they start among the strings, or -1 for a number
    int pieces;             // likewise for the pieces that it counts toward, or -1
    int key;                // its offset in the struct; past that, a number for a local variable
    int row, column;        // its line among those that have fields, and its place in that line
    bool is_pinned;         // by an edit, so a repair changes others first
};

struct fields {
    struct field *items;
    int count, room;
    size_t text_length;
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
    int pieces, row, column, locals, last_key;
    jmp_buf out;
};

// Whether the values kept every ts_require(). Their pieces are not yet counted.
bool run_format(struct pass *pass);
[[noreturn]] void refuse_board(struct pass *pass, const char *rule);
void seal_board(const struct fields *fields, ts_board *board); // what the last pass made
// A pass over a finished board. Both may be NULL. The `supply` of `pass` sees each value.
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

bool rules_is_header(struct line line);
bool rules_parse(struct reader *reader, struct line header, enum strictness strictness,
                 ts_board *board);
size_t rules_print(const ts_board *board, char *text);

// ---- repair.c: from any proposed values to a legal board.

// How a field gets a value if none is proposed.
struct style {
    struct random *random; // or NULL for the plainest value each time
    int reach;             // a number is at most this far from its plainest
    int density;           // in sixteenths: how many fields past the first few are drawn at all
    int favourite;         // the others: 0 for the plainest value, or else this index or the most
    bool is_uniform;
    int most_fields; // or 0 for any number
};

struct style random_style(struct random *random, int reach);
int draw_value(const struct style *style, const struct fields *fields, const struct field *field);

// A field takes the value that is proposed for it, if that is in range. By its key, a cell keeps
// its value when the grid grows; by order, the fields close up when some are taken out.
enum matching { BY_KEY, BY_ORDER };
// False, with the board as it was, if no legal board was found near the proposals.
bool repair(const struct field *proposals, int count, enum matching matching,
            const struct style *style, ts_board *board);

struct fields fields_of_last_repair(void); // even one that failed
bool was_too_large(void);                  // for the style's `most_fields`
// The rule that the last repair could not keep, and its line.
const char *last_broken_rule(int *line);
// The same as repair(), where each field is first offered this function's value.
bool repair_drawing(int (*draw)(void *context, const struct fields *fields,
                                const struct field *field),
                    void *context, const struct style *style, ts_board *board);

// ---- make.c and large.c: legal boards.

int usual_most_fields(void); // engines and edits stay within so many, and leave the rest to large.c
bool rules_is_legal(const ts_board *board);
int rules_large(ts_board *boards[LARGE_BOARDS_MAX]);
void rules_decode(const uint8_t *bytes, size_t size, ts_board *board);
void rules_small(struct random *random, ts_board *board);
void rules_extreme(struct random *random, ts_board *board);
void rules_uniform(struct random *random, ts_board *board);

// ---- edit.c and simpler.c

void rules_edit(struct random *random, ts_board *board, bool keep_shape);
enum candidate rules_simpler(const ts_board *board, int index, ts_board *simpler);

// ---- calls.c: the user's functions, with their results checked. The first call enters the rules.

int count_starts(const ts_board *board);
enum outcome start_position(int number, struct ts_position *at); // which it zeroes
enum outcome move_position(const struct ts_position *from, char move, struct ts_position *to,
                           int *cost);
int answer_with_no_win(int farthest, int reached);
int checked_answer(int answer); // of ts_puzzle_if_no_win()
[[noreturn]] void give_up(enum ts_obstacle obstacle, int value);

// Room for any position.
typedef struct {
    alignas(64) unsigned char bytes[POSITION_BYTES_MAX];
} any_position;

// ---- textbook.c, fast.c, play.c and features.c

int rules_textbook(const ts_board *board);
// What the first of the shortest plays costs, with the moves tried from the one at `first` on,
// forward or backward. -1 if a short search meets no win.
int cost_of_shortest_play(const ts_board *board, int first, bool is_backward);

struct search {
    uint64_t board; // its hash
    int answer, positions, levels, widest;
};

int rules_fast(const ts_board *board, char *play);
struct search search_of(const ts_board *board); // from memory, if `fast` has searched it lately

// With several starts, a play opens with the number of its own and a space. The moves are written
// from play + START_ROOM on, and this then puts them in their place. With no start, there is no
// play.
enum { START_ROOM = 16 };
void finish_play(char *play, int start);
void rules_explain_play(const ts_board *board, const char *play, int answer, char *cause,
                        size_t room);
void rules_list_moves(FILE *out, const ts_board *board, const char *play);

extern const struct ref rules_ref;
extern const struct feature_family rules_families[];
void rules_features(const ts_board *board, struct features *features);
int rules_work(const ts_board *board);
