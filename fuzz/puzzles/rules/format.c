#include "fuzz/puzzles/rules/format.h"
#include "fuzz/puzzles/rules/guard.h"

#include <dlfcn.h>

enum { LENGTH_BYTES = 4 };

struct layout usual_layout = {.has_room_past_end = true};

// A bit for each byte of the struct at which a value starts, and the words that may have one set.
static uint64_t *is_set;
static size_t first_set, end_set;

static struct { int wanted, left; } pieces[UCHAR_MAX + 1];

static const char BLANK_LINE[] = "a line of spaces alone is an empty line";
static char rule_text[200];

struct strings {
    struct strings *next;
    size_t size;
    char text[1 << 16];
};

bool is_piece(const struct pass *pass, int character) {
    return pass->first_of_pieces >= 0 && pieces[(unsigned char)character].wanted > 0;
}

int pieces_left(const struct pass *pass, int character) {
    return is_piece(pass, character) ? pieces[(unsigned char)character].left : 0;
}

const char *name_of_field(const struct field *field) {
    const char *arrow = strstr(field->text, "->");
    return arrow ? arrow + 2 : field->text + (*field->text == '&');
}

static struct pass *pass_at(ts_format *format, int line) {
    guard.line = line;
    guard.steps++;
    return (struct pass *)format;
}

void refuse_board(struct pass *pass, const char *rule) {
    pass->refusal = rule;
    pass->refusal_line = guard.line;
    longjmp(pass->out, 1);
}

// Seven bits to a byte, with the top bit set on all but the last. The sign is the lowest bit, so
// that -1 is as short as 1. A length always takes as many bytes, since it is known only later.
ALWAYS_INLINE size_t pack_value(unsigned char *bytes, int value, enum field_kind kind) {
    value -= kind == CHARACTER ? MIDDLE_CHARACTER : 0;
    unsigned bits = (unsigned)value << 1 ^ (unsigned)(value >> 31);
    size_t size = 0;
    for (; bits >= 0x80 || (kind == LENGTH && size + 1 < LENGTH_BYTES); bits >>= 7)
        bytes[size++] = (unsigned char)(bits | 0x80);
    bytes[size++] = (unsigned char)bits;
    return size;
}

static unsigned char *values_of(const struct pass *pass) {
    return ((struct rules_board *)pass->board)->values;
}

static bool are_same(const char *one, const char *other) {
    for (; *one && *one == *other; one++)
        other++;
    return *one == *other;
}

// The user's string may be a local one, so it is copied, unless one of the last few is the same.
static const char *keep_choices(struct fields *fields, const char *choices) {
    for (int i = fields->count - 1; i >= 0 && i >= fields->count - 3; i--)
        if (fields->items[i].kind == CHARACTER && are_same(fields->items[i].text, choices))
            return fields->items[i].text;
    size_t size = 1;
    for (; choices[size - 1]; size++)
        if (choices[size - 1] < ' ' || choices[size - 1] > '~' || size > UCHAR_MAX)
            rules_fault(guard.line, "choices must be visible ASCII characters or a space, each "
                                    "given once. Tabs and line ends go in ts_text().");
    struct strings **strings = &fields->strings;
    while (*strings && (*strings)->size + size > sizeof(*strings)->text)
        strings = &(*strings)->next;
    *strings = *strings ? *strings : must_allocate(1, sizeof **strings);
    (*strings)->size += size;
    return memcpy((*strings)->text + (*strings)->size - size, choices, size);
}

static void check_place(const struct pass *pass, const void *value, size_t size) {
    size_t offset = (uintptr_t)value - (uintptr_t)pass->layout->bytes;
    if (offset >= loaded.facts.board_size + ROOM_PAST_END) {
        if (loaded.is_on_trial && pass->count < 100 && dladdr(value, &(Dl_info){0}))
            rules_fault(guard.line, "this value is a global or static variable. All that the "
                                    "rules and a solver know of a board must be in its struct.");
        return;
    }
    if (offset + size > loaded.facts.board_size || is_set[offset / 64] >> offset % 64 & 1)
        rules_fault(guard.line,
                    "this value %s. Is its array large enough for the bounds, and is its index "
                    "right?",
                    offset < loaded.facts.board_size ? "was set before"
                                                     : "lies past the end of struct ts_puzzle");
    is_set[offset / 64] |= UINT64_C(1) << offset % 64;
    first_set = offset / 64 < first_set ? offset / 64 : first_set;
    end_set = offset / 64 >= end_set ? offset / 64 + 1 : end_set;
}

static void end_row(struct pass *pass) {
    pass->row += pass->column != 0;
    pass->column = 0;
}

static void add_text(struct pass *pass, const char *text, bool is_taken) {
    if (pass->take_text && !is_taken)
        pass->take_text(pass, text);
    for (; *text; text++) {
        pass->text_length++;
        if (*text == '\n' && pass->has_space_cell && pass->is_line_blank)
            refuse_board(pass, BLANK_LINE);
        if (*text == '\n') {
            end_row(pass);
            pass->has_space_cell = false;
        }
        pass->is_line_blank = *text == '\n' || (pass->is_line_blank && *text == ' ');
    }
}

ALWAYS_INLINE int add_field(struct pass *pass, struct field *field) {
    if (pass->packed + 2 * sizeof(uint64_t) > loaded.values_room)
        rules_fault(guard.line, "the format reads far more values than struct ts_puzzle can "
                                "hold. Does one of its loops never end?");
    if (field->kind == CHARACTER ? !*field->text : field->least > field->most)
        refuse_board(pass, "the values before it leave nothing that this one can be");
    field->line = (unsigned short)guard.line;
    field->row = pass->row;
    field->column = field->kind == LENGTH ? -1 : larger(pass->column, 0);
    if (field->kind != LENGTH || !pass->goes_on)
        pass->supply(pass, field);
    pass->column = field->kind == LENGTH ? -1 : field->column + 1;
    pass->count++;
    if (pass->board)
        pass->packed += pack_value(values_of(pass) + pass->packed, field->value, field->kind);
    struct fields *fields = pass->fields;
    if (fields) {
        field->is_piece = field->kind == CHARACTER && is_piece(pass, field->value);
        field->text = field->kind == CHARACTER ? keep_choices(fields, field->text) : field->text;
        RESERVE(fields->items, fields->room, fields->count + 1);
        fields->items[fields->count++] = *field;
    }
    return field->value;
}

static void take_number(ts_format *format, int *value, int least, int most, const char *name,
                        int line) {
    struct pass *pass = pass_at(format, line);
    if (pass->checks_places)
        check_place(pass, value, sizeof *value);
    *value = add_field(pass,
                       &(struct field){.least = least, .most = most, .kind = NUMBER, .text = name});
    pass->is_line_blank = false;
    pass->text_length += *value <= 0;
    for (int rest = *value; rest != 0; rest /= 10)
        pass->text_length++;
}

static void take_character(ts_format *format, char *value, const char *choices, int line) {
    struct pass *pass = pass_at(format, line);
    if (pass->checks_places)
        check_place(pass, value, 1);
    int character = add_field(pass, &(struct field){.kind = CHARACTER, .text = choices});
    *value = (char)character;
    pass->text_length++;
    pass->has_space_cell |= character == ' ';
    pass->is_line_blank &= character == ' ';
    pass->pieces_placed += is_piece(pass, character);
    if (!is_piece(pass, character) || pieces[character].left-- > 0)
        return;
    snprintf(rule_text, sizeof rule_text, "the board must have %d of '%c', but it has %d by here",
             pieces[character].wanted, character, pieces[character].wanted + 1);
    refuse_board(pass, rule_text);
}

static void take_text(ts_format *format, const char *text, int line) {
    add_text(pass_at(format, line), text, false);
}

static struct list *open_list(struct pass *pass, int least, int most, const char *name) {
    if (pass->depth == LISTS_DEEP)
        rules_fault(guard.line,
                    "lists nest more than %d deep. Does a loop stop before its ts_more() is false?",
                    LISTS_DEEP);
    struct list *list = &pass->lists[pass->depth++];
    *list = (struct list){.place = pass->count, .packed_at = pass->packed};
    end_row(pass);
    list->length = add_field(
        pass,
        &(struct field){.least = larger(least, 0), .most = most, .kind = LENGTH, .text = name});
    return list;
}

static void close_list(struct pass *pass, const struct list *list) {
    if (pass->board)
        pack_value(values_of(pass) + list->packed_at, list->count, LENGTH);
    if (pass->fields)
        pass->fields->items[list->place].value = list->count;
    pass->depth--;
    end_row(pass);
}

static bool take_more(ts_format *format, int count, int least, int most, const char *separator,
                      const char *end, const char *name, int line) {
    struct pass *pass = pass_at(format, line);
    if (count != 0 && (pass->depth == 0 || count != pass->lists[pass->depth - 1].count + 1))
        rules_fault(line,
                    "ts_more() is given a count of %d. A list's count must start at 0, and go "
                    "up by one with each item.",
                    count);
    struct list *list =
        count == 0 ? open_list(pass, least, most, name) : &pass->lists[pass->depth - 1];
    *list = (struct list){count, least,        most,        separator,
                          end,   list->length, list->place, list->packed_at};
    bool goes_on = pass->goes_on ? pass->goes_on(pass, list)
                                 : count < least || count < smaller(list->length, most);
    // An empty line, after the end of the current one.
    const char *ending = *end ? end : pass->is_line_blank ? "\n" : "\n\n";
    add_text(pass, goes_on ? (count ? separator : "") : ending, pass->goes_on);
    if (!goes_on)
        close_list(pass, list);
    return goes_on;
}

// Pieces are counted by the fields that follow them, so they must have some.
static void end_pieces(struct pass *pass) {
    if (pass->first_of_pieces == pass->count)
        refuse_board(pass, "no ts_char() follows ts_pieces(), which must come before the cells");
    for (int piece = ' '; pass->first_of_pieces >= 0 && piece <= '~'; piece++) {
        if (pieces[piece].left == 0)
            continue;
        snprintf(rule_text, sizeof rule_text, "the board must have %d of '%c', but it has %d",
                 pieces[piece].wanted, piece, pieces[piece].wanted - pieces[piece].left);
        pass->lacking_piece = piece;
        refuse_board(pass, rule_text);
    }
}

static void take_pieces(ts_format *format, const char *listed, int line) {
    struct pass *pass = pass_at(format, line);
    end_pieces(pass);
    pass->first_of_pieces = *listed ? pass->count : -1;
    memset(pieces + ' ', 0, ('~' + 1 - ' ') * sizeof *pieces);
    for (const char *piece = listed; *piece; piece++) {
        if (*piece < ' ' || *piece > '~')
            rules_fault(line, "pieces must be visible ASCII characters or a space");
        pieces[(int)*piece].left = ++pieces[(int)*piece].wanted;
    }
}

static void take_rule(ts_format *format, bool holds, const char *rule, int line) {
    struct pass *pass = pass_at(format, line);
    pass->ruled[1] = pass->ruled[0] < pass->count ? pass->ruled[0] : pass->ruled[1];
    pass->ruled[0] = pass->count;
    if (holds)
        return;
    memccpy(rule_text, rule, '\0', sizeof rule_text - 1);
    refuse_board(pass, rule_text);
}

static void seal_board(const struct pass *pass) {
    if (loaded.is_on_trial && pass->count < 1000)
        refuse_pointers("ts_puzzle", pass->layout->bytes,
                        (size_t)smaller((int)loaded.facts.board_size, LEAST_PAGED),
                        pass->layout->bytes);
    struct rules_board *sealed = memset(pass->board, 0, offsetof(struct rules_board, values));
    sealed->rules = &loaded.rules;
    sealed->hash = pass->layout->board = hash_bytes(sealed->values, pass->packed);
    sealed->count = pass->count;
    sealed->text_length = (uint32_t)pass->text_length;
    memset(sealed->values + pass->packed, 0, sizeof(uint64_t));
    sealed->size = (uint32_t)(offsetof(struct rules_board, values) + pass->packed + 7) / 8 * 8;
}

static void start_pass(struct pass *pass) {
    pass->layout = pass->layout ? pass->layout : &usual_layout;
    clear_layout(pass->layout);
    if (!is_set)
        is_set = must_allocate(loaded.facts.board_size / 64 + 1, sizeof *is_set);
    if (first_set < end_set)
        memset(is_set + first_set, 0, (end_set - first_set) * sizeof *is_set);
    first_set = SIZE_MAX;
    end_set = 0;
    if (pass->fields) {
        pass->fields->count = 0;
        for (struct strings *strings = pass->fields->strings; strings; strings = strings->next)
            strings->size = 0;
    }
    pass->calls =
        (ts_format){take_number, take_character, take_text, take_pieces, take_rule, take_more};
    pass->refusal = NULL;
    pass->count = pass->row = pass->column = pass->depth = 0;
    pass->packed = pass->text_length = 0;
    pass->ruled[0] = pass->ruled[1] = 0;
    pass->first_of_pieces = -1;
    pass->lacking_piece = pass->pieces_placed = 0;
    pass->has_space_cell = false;
    pass->is_line_blank = true;
}

static int64_t values_passed;

int64_t work_of_passes(void) {
    enum { WORK_OF_A_VALUE = 3 };
    return WORK_OF_A_VALUE * values_passed;
}

bool run_format(struct pass *pass) {
    start_pass(pass);
    enter_rules("ts_puzzle_format", NULL);
    // What follows a ts_require() may rely on it, so a refusal does not return to the format.
    if (setjmp(pass->out) == 0) {
        loaded.format(&pass->calls, (struct ts_puzzle *)pass->layout->bytes);
        if (pass->depth > 0)
            rules_fault(guard.line, "a loop stops before its ts_more() is false");
        if (pass->has_space_cell && pass->is_line_blank)
            refuse_board(pass, BLANK_LINE);
        end_pieces(pass);
    }
    leave_rules();
    values_passed += pass->count;
    if (pass->board && !pass->refusal)
        seal_board(pass);
    return !pass->refusal;
}
