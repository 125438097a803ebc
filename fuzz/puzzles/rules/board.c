#include "fuzz/puzzles/rules/board.h"
#include "fuzz/puzzles/rules/guard.h"

struct listing {
    struct pass pass;
    const ts_board *board;
    const unsigned char *at;
    void (*see)(void *context, int place, const struct field *field); // or NULL
};

static void supply_stored(struct pass *pass, struct field *field) {
    struct listing *listing = (struct listing *)pass;
    if (pass->count == rules_board(listing->board)->count)
        refuse_board(pass, "too many values");
    field->value = unpack_value(&listing->at, field->kind);
    if (!allows(field, field->value))
        refuse_board(pass, "out of range");
    if (listing->see)
        listing->see(pass->context, pass->count, field);
}

static void run_listing(struct listing *listing, const ts_board *board) {
    struct pass *pass = &listing->pass;
    listing->board = board;
    listing->at = rules_board(board)->values;
    pass->supply = supply_stored;
    if (!run_format(pass) || pass->count != rules_board(board)->count)
        rules_fault(pass->refusal_line,
                    "ts_puzzle_format() does something else when it is given the same values "
                    "again. It must keep nothing from one call to the next.");
    pass->layout->board = rules_board(board)->hash;
}

void list_fields(const ts_board *board, struct fields *fields) {
    run_listing(&(struct listing){.pass.fields = fields}, board);
}

void see_fields(const ts_board *board,
                void (*see)(void *context, int place, const struct field *field), void *context) {
    run_listing(&(struct listing){.pass.context = context, .see = see}, board);
}

static const void *fill(struct layout *layout, const ts_board *board) {
    if (layout->board != rules_board(board)->hash)
        run_listing(&(struct listing){.pass.layout = layout}, board);
    return layout->bytes;
}

const struct ts_puzzle *users_struct(const ts_board *board) {
    const struct ts_puzzle *laid_out = rules_board(board)->laid_out;
    return laid_out ? laid_out : fill(&usual_layout, board);
}

const void *lay_out_struct(ts_board *board, size_t place) {
    static struct layout *places;
    static size_t count;
    if (place >= count) {
        struct layout *more = must_allocate(2 * (place + 1), sizeof *places);
        if (places)
            memcpy(more, places, count * sizeof *places);
        free(places);
        places = more;
        count = 2 * (place + 1);
    }
    return ((struct rules_board *)board)->laid_out = fill(&places[place], board);
}

static struct layout lent;
static uint64_t hash_when_lent;

const void *lend_struct(const ts_board *board) {
    fill(&lent, board);
    hash_when_lent = hash_of_layout(&lent);
    return lent.bytes;
}

bool is_struct_as_lent(const ts_board *) {
    bool is_same = hash_of_layout(&lent) == hash_when_lent;
    lent.board = is_same ? lent.board : 0;
    return is_same;
}

struct printing {
    char *at, *end;
};

static void print_text(struct printing *printing, const char *text) {
    for (; *text; text++) {
        if (printing->at == printing->end)
            rules_fault(guard.line, "the board's text is more than %zu bytes long",
                        loaded.rules.text_size - 2);
        *printing->at++ = *text;
    }
}

static void print_fixed_text(struct pass *pass, const char *text) {
    print_text(pass->context, text);
}

static void print_value(void *printing, int, const struct field *field) {
    char text[16] = "";
    char *start = &text[sizeof text - 1];
    if (field->kind == CHARACTER)
        *--start = (char)field->value;
    // By hand, since a board may have a million numbers.
    for (long rest = labs(field->value); field->kind == NUMBER && (rest > 0 || !*start); rest /= 10)
        *--start = (char)('0' + rest % 10);
    if (field->value < 0)
        *--start = '-';
    print_text(printing, start);
}

size_t rules_print(const ts_board *board, char *text) {
    struct printing printing = {text, text + loaded.rules.text_size - 2};
    run_listing(&(struct listing){.pass = {.take_text = print_fixed_text, .context = &printing},
                                  .see = print_value},
                board);
    if (printing.at == text || printing.at[-1] != '\n')
        *printing.at++ = '\n';
    *printing.at = '\0';
    return (size_t)(printing.at - text);
}

// The values that each name has had, by the address of the name.
struct measuring {
    struct field largest[2 * REACH_SIZES];
    int count;
};

static void note_value(void *context, int, const struct field *field) {
    struct measuring *measuring = context;
    if (field->kind == CHARACTER)
        return;
    struct field *known = measuring->largest;
    while (known < measuring->largest + measuring->count && known->text != field->text)
        known++;
    if (known == measuring->largest + 2 * REACH_SIZES)
        return;
    if (known == measuring->largest + measuring->count)
        measuring->largest[measuring->count++] = *field;
    known->value = larger(known->value, field->value);
    known->most = larger(known->most, field->most);
}

// A number with an index is a cell or an item, and no size.
void rules_measure(const ts_board *board, struct reach *reach) {
    struct measuring measuring;
    measuring.count = 0;
    see_fields(board, note_value, &measuring);
    for (const struct field *field = measuring.largest; field < measuring.largest + measuring.count;
         field++)
        if (field->kind == LENGTH || place_among(field->text, '[') < 0)
            reach_note(reach, name_of_field(field), field->value, field->most);
}
