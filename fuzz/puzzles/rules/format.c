// One pass of the user's ts_puzzle_format(). Parsing, printing and repair differ only in where the
// values come from.
#include "fuzz/puzzles/rules/rules.h"

#include <dlfcn.h>

// The struct that a pass fills. Room follows it, so that a field past its end can be told from a
// local variable.
static unsigned char *filled;
static uint64_t *is_set; // a bit for each of its bytes

int key_count(void) {
    return (int)(loaded.facts.board_size + loaded.values_room);
}

static struct pass *pass_at(ts_format *format, int line) {
    guard.line = line;
    return (struct pass *)format;
}

void refuse_board(struct pass *pass, const char *rule) {
    pass->refusal = rule;
    pass->refusal_line = guard.line;
    longjmp(pass->out, 1);
}

// The user's string may be a local one, so it is copied.
static int add_string(struct fields *fields, const char *text) {
    int size = (int)strlen(text) + 1;
    for (const char *at = text; *at; at++)
        if (*at <= ' ' || *at > '~')
            rules_fault(guard.line, "choices and pieces must be visible ASCII characters. Spaces "
                                    "and line ends go in ts_text().");
    RESERVE(fields->strings, fields->strings_room, fields->strings_size + size);
    memcpy(fields->strings + fields->strings_size, text, (size_t)size);
    fields->strings_size += size;
    return fields->strings_size - size;
}

static int key_of(struct pass *pass, const void *value, size_t size) {
    size_t offset = (uintptr_t)value - (uintptr_t)filled;
    if (offset >= loaded.facts.board_size + ROOM_PAST_END) {
        if (loaded.is_on_trial && dladdr(value, &(Dl_info){0}))
            rules_fault(guard.line, "this value is a global or static variable. All that the "
                                    "rules and a solver know of a board must be in its struct.");
        return (int)loaded.facts.board_size + pass->locals++;
    }
    if (offset + size > loaded.facts.board_size || is_set[offset / 64] >> offset % 64 & 1)
        rules_fault(guard.line,
                    "this value %s. Is its array large enough for the bounds, and is its index "
                    "right?",
                    offset < loaded.facts.board_size ? "was set before"
                                                     : "lies past the end of struct ts_puzzle");
    is_set[offset / 64] |= UINT64_C(1) << offset % 64;
    pass->last_key = (int)offset;
    return (int)offset;
}

static size_t length_of_number(int number) {
    size_t length = number < 0 ? 2 : 1;
    while (number /= 10)
        length++;
    return length;
}

static int add_field(struct pass *pass, struct field field, const char *name) {
    struct fields *fields = pass->fields;
    if (fields->count == (int)loaded.values_room)
        rules_fault(guard.line, "the format reads far more values than struct ts_puzzle can "
                                "hold. Does one of its loops never end?");
    if (field.least > field.most)
        refuse_board(pass, "the values before it leave nothing that this one can be");
    field.row = pass->row;
    field.column = pass->column++;
    pass->supply(pass, &field, name);
    RESERVE(fields->items, fields->room, fields->count + 1);
    fields->items[fields->count++] = field;
    fields->text_length += field.choices < 0 ? length_of_number(field.value) : 1;
    guard.steps++;
    return field.value;
}

static void take_number(ts_format *format, int *value, int least, int most, const char *name,
                        int line) {
    struct pass *pass = pass_at(format, line);
    struct field field = {.least = least, .most = most, .choices = -1, .pieces = -1};
    field.key = key_of(pass, value, sizeof *value);
    *value = add_field(pass, field, name);
}

static void take_character(ts_format *format, char *value, const char *choices, int line) {
    struct pass *pass = pass_at(format, line);
    struct fields *fields = pass->fields;
    const struct field *last = fields->count ? &fields->items[fields->count - 1] : NULL;
    struct field field = {.pieces = pass->pieces, .key = key_of(pass, value, 1)};
    bool is_as_last = last && last->choices >= 0 && !strcmp(choices_of(fields, last), choices);
    field.choices = is_as_last ? last->choices : add_string(fields, choices);
    field.most = is_as_last ? last->most : (int)strlen(choices) - 1;
    *value = (char)add_field(pass, field, NULL);
}

static void take_text(ts_format *format, const char *text, int line) {
    struct pass *pass = pass_at(format, line);
    if (pass->take_text)
        pass->take_text(pass, text);
    pass->fields->text_length += strlen(text);
    if (strchr(text, '\n')) {
        pass->row += pass->column > 0;
        pass->column = 0;
    }
}

// Pieces are counted by the fields that follow them, so they must have some.
static void end_pieces(struct pass *pass) {
    const struct fields *fields = pass->fields;
    int last = fields->count - 1;
    while (last >= 0 && fields->items[last].choices < 0)
        last--;
    if (pass->pieces >= 0 && (last < 0 || fields->items[last].pieces != pass->pieces))
        refuse_board(pass, "no ts_char() follows ts_pieces(), which must come before the cells");
}

static void take_pieces(ts_format *format, const char *pieces, int line) {
    struct pass *pass = pass_at(format, line);
    end_pieces(pass);
    pass->pieces = *pieces ? add_string(pass->fields, pieces) : -1;
}

static void take_rule(ts_format *format, bool holds, const char *rule, int line) {
    static char copy[200];
    struct pass *pass = pass_at(format, line);
    if (holds)
        return;
    snprintf(copy, sizeof copy, "%s", rule);
    refuse_board(pass, copy);
}

bool run_format(struct pass *pass) {
    if (!is_set)
        is_set = must_allocate(loaded.facts.board_size / 64 + 1, sizeof *is_set);
    filled = blank_struct();
    pass->calls = (ts_format){take_number, take_character, take_text, take_pieces, take_rule};
    pass->fields->count = pass->fields->strings_size = 0;
    pass->fields->text_length = 0;
    pass->row = pass->column = pass->locals = pass->last_key = 0;
    pass->pieces = -1;
    pass->refusal = NULL;
    enter_rules("ts_puzzle_format", NULL);
    // What follows a ts_require() may rely on it, so a refusal does not return to the format.
    if (setjmp(pass->out) == 0) {
        loaded.format(&pass->calls, (struct ts_puzzle *)filled);
        end_pieces(pass);
    }
    leave_rules();
    // A field that was refused has a key too.
    is_set[pass->last_key / 64] = 0;
    for (const struct field *field = pass->fields->items,
                            *end = field ? field + pass->fields->count : NULL;
         field != end; field++)
        if ((size_t)field->key < loaded.facts.board_size)
            is_set[field->key / 64] = 0;
    return !pass->refusal;
}

// Values are packed seven bits to a byte, with the top bit set on all but the last. The sign is the
// lowest bit, so that -1 is as short as 1.
void seal_board(const struct fields *fields, ts_board *board) {
    if (loaded.is_on_trial)
        refuse_pointers("ts_puzzle", filled, loaded.facts.board_size, filled);
    struct rules_board *sealed = memset(board, 0, sizeof *sealed);
    unsigned char *values = sealed->values;
    size_t size = 0;
    for (int i = 0; i < fields->count; i++) {
        if (size + 5 > loaded.values_room)
            rules_fault(0, "the format reads far more values than struct ts_puzzle can hold");
        int value = fields->items[i].value;
        unsigned bits = (unsigned)value << 1 ^ (unsigned)(value >> 31);
        for (; bits >= 0x80; bits >>= 7)
            values[size++] = (unsigned char)(bits | 0x80);
        values[size++] = (unsigned char)bits;
    }
    sealed->rules = &loaded.rules;
    sealed->hash = hash_bytes(values, size);
    sealed->count = fields->count;
    sealed->text_length = (uint32_t)fields->text_length;
    memset(values + size, 0, sizeof(uint64_t));
    sealed->size = (uint32_t)(offsetof(struct rules_board, values) + size + 7) / 8 * 8;
    note_struct(board);
}

static int unpack(const unsigned char **at) {
    unsigned bits = 0;
    for (int shift = 0; shift == 0 || (*at)[-1] >= 0x80; shift += 7)
        bits |= (*(*at)++ & 0x7fU) << shift;
    return (int)(bits >> 1 ^ -(bits & 1));
}

int first_values(const ts_board *board, int *values, int most) {
    const unsigned char *at = rules_board(board)->values;
    int count = smaller(rules_board(board)->count, most);
    for (int i = 0; i < count; i++)
        values[i] = unpack(&at);
    return count;
}

struct listing {
    struct pass pass;
    const unsigned char *at;
    int count;
    void (*see)(struct pass *pass, struct field *field, const char *name);
};

static void supply_stored(struct pass *pass, struct field *field, const char *name) {
    struct listing *listing = (struct listing *)pass;
    if (pass->fields->count == listing->count)
        refuse_board(pass, "too many values");
    field->value = unpack(&listing->at);
    if (!allows(pass->fields, field, field->value))
        refuse_board(pass, "out of range");
    if (listing->see)
        listing->see(pass, field, name);
}

void list_fields(const ts_board *board, struct fields *fields, struct pass *pass) {
    struct listing listing = {.at = rules_board(board)->values, .count = rules_board(board)->count};
    if (pass) {
        listing.pass.take_text = pass->take_text;
        listing.pass.context = pass->context;
        listing.see = pass->supply;
    }
    listing.pass.supply = supply_stored;
    static struct fields unwanted;
    listing.pass.fields = fields = fields ? fields : &unwanted;
    if (!run_format(&listing.pass) || fields->count != rules_board(board)->count)
        rules_fault(listing.pass.refusal_line,
                    "ts_puzzle_format() does something else when it is given the same values "
                    "again. It must keep nothing from one call to the next.");
    note_struct(board);
}

static bool find_in_group(const struct fields *fields, struct miscount *miscount, bool too_many) {
    const char *pieces = fields->strings + fields->items[miscount->first].pieces;
    int found[CHAR_MAX + 1] = {0};
    for (int i = miscount->first; i < miscount->end; i++)
        if (fields->items[i].choices >= 0)
            found[fields->items[i].value]++;
    for (const char *piece = pieces; *piece; piece++) {
        int wanted = 0;
        for (const char *other = pieces; *other; other++)
            wanted += *other == *piece;
        *miscount = (struct miscount){miscount->first, miscount->end, *piece, wanted,
                                      found[(unsigned char)*piece]};
        if (too_many ? miscount->found > wanted : miscount->found < wanted)
            return true;
    }
    return false;
}

bool find_miscount(const struct fields *fields, struct miscount *miscount) {
    for (int first = 0, end; first < fields->count; first = end) {
        int pieces = fields->items[first].pieces;
        for (end = first + 1; pieces >= 0 && end < fields->count; end++)
            if (fields->items[end].choices >= 0 && fields->items[end].pieces != pieces)
                break;
        *miscount = (struct miscount){.first = first, .end = end};
        if (pieces >= 0 &&
            (find_in_group(fields, miscount, true) || find_in_group(fields, miscount, false)))
            return true;
    }
    return false;
}
