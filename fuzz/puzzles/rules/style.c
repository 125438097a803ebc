#include "fuzz/puzzles/rules/style.h"

static int number_between(struct random *random, int64_t least, int64_t most) {
    return (int)(least + (int64_t)(random_bits(random) % (uint64_t)(most - least + 1)));
}

int uniform_value(struct random *random, const struct field *field) {
    return field->kind == CHARACTER ? field->text[random_below(random, count_choices(field))]
                                    : number_between(random, field->least, field->most);
}

static int number_within(struct random *random, const struct field *field, int64_t reach) {
    // Most numbers of a wide range are large, and small ones are as telling.
    if (reach > 32 && field->most - (int64_t)field->least > 32 && random_one_in(random, 2)) {
        int shift = 33 + random_below(random, 31);
        reach = 1 + (int64_t)(random_bits(random) >> shift) % reach;
    }
    int plainest = plainest_value(field);
    int64_t least = plainest - reach < field->least ? field->least : plainest - reach;
    int64_t most = plainest + reach > field->most ? field->most : plainest + reach;
    if (random_one_in(random, 6))
        return (int)(random_one_in(random, 3) ? least : most);
    return number_between(random, least, most);
}

int any_number(struct random *random, const struct field *field) {
    return number_within(random, field, INT_MAX);
}

// The plainest choice that is no piece, or else a piece that the board still lacks.
static int no_piece(const struct pass *pass, const struct field *field) {
    int lacking = (unsigned char)*field->text;
    for (const char *choice = field->text; *choice; choice++) {
        if (!is_piece(pass, *choice))
            return *choice;
        lacking = pieces_left(pass, lacking) > 0 ? lacking : (unsigned char)*choice;
    }
    return lacking;
}

int within_pieces(const struct pass *pass, const struct field *field, int character) {
    return is_piece(pass, character) && pieces_left(pass, character) == 0 ? no_piece(pass, field)
                                                                          : character;
}

// Pieces that were drawn as they came would all stand in the first rows, so they are placed later,
// unless there is nothing else.
static int choose_character(const struct style *style, const struct pass *pass,
                            const struct field *field, bool is_drawn) {
    int value = is_drawn ? uniform_value(style->random, field)
                         : field->text[style->favourite % count_choices(field)];
    for (int tries = 0; style->random && tries < 16 && is_piece(pass, value); tries++)
        value = uniform_value(style->random, field);
    return style->random ? value : no_piece(pass, field);
}

static int choose(struct chooser *chooser, const struct pass *pass, const struct field *field,
                  bool is_again) {
    const struct style *style = (struct style *)chooser;
    bool is_size = field->kind == LENGTH ||
                   (field->kind == NUMBER && pass->count < HEADER_FIELDS && pass->row == 0);
    bool is_drawn =
        style->random && (is_again || is_size || (style->is_uniform && field->kind == NUMBER) ||
                          random_below(style->random, 16) < style->density);
    if (field->kind == CHARACTER)
        return choose_character(style, pass, field, is_drawn);
    if (is_size && !is_again && style->sizes_at_most &&
        random_below(style->random, 4) < style->sizes_at_most)
        return (int)(field->most - (int64_t)plainest_value(field) < style->reach
                         ? field->most
                         : plainest_value(field) + style->reach);
    if (is_drawn && ((style->is_uniform && (!is_size || style->reach == INT_MAX)) ||
                     (is_again && random_one_in(style->random, 2))))
        return uniform_value(style->random, field);
    // Values that must differ need more room than the style may give.
    if (is_drawn)
        return number_within(style->random, field,
                             is_again ? larger(style->reach, pass->count) : style->reach);
    int plainest = plainest_value(field);
    return style->favourite == 1 ? field->most
                                 : plainest + (style->favourite && plainest < field->most);
}

struct style plain_style(void) {
    return (struct style){.chooser = {choose}};
}

struct style uniform_style(struct random *random) {
    return (struct style){{choose}, random, INT_MAX, .density = 16, .is_uniform = true};
}

struct style random_style(struct random *random, int reach) {
    struct style style = {{choose}, random, .reach = reach};
    style.density = random_one_in(random, 4) ? 16 : random_between(random, 1, 12);
    style.is_uniform = random_one_in(random, 3);
    style.sizes_at_most = random_below(random, 4);
    style.favourite = random_one_in(random, 4) ? random_between(random, 1, 3) : 0;
    return style;
}
