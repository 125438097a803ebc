// An edit changes some of a board's fields, and a repair makes the result legal.
#include "fuzz/puzzles/rules/rules.h"

static struct fields fields;

static bool is_free(const struct field *field) {
    return field->least < field->most;
}

enum wanted { ANY_FIELD, A_NUMBER, A_PIECE };

// Any field at all, if none is as wanted.
static struct field *pick(struct random *random, enum wanted wanted) {
    struct field *picked = &fields.items[random_below(random, fields.count)];
    if (wanted == ANY_FIELD && is_free(picked))
        return picked;
    for (int i = 0, seen = 0; i < fields.count; i++) {
        struct field *field = &fields.items[i];
        bool fits = wanted == A_NUMBER  ? field->choices < 0
                    : wanted == A_PIECE ? is_piece(&fields, field, field->value)
                                        : true;
        if (fits && is_free(field) && random_one_in(random, ++seen))
            picked = field;
    }
    return picked;
}

static void set(struct field *field, int64_t value) {
    field->value = (int)(value < INT_MIN ? INT_MIN : value > INT_MAX ? INT_MAX : value);
    field->is_pinned = true;
}

static void change(struct random *random, struct field *field) {
    struct style style = {.random = random, .reach = INT_MAX};
    int64_t old = field->value;
    int kind = field->choices < 0 ? random_below(random, 6) : 0;
    int64_t step = kind <= 3 ? 1 : random_between(random, 2, 10);
    if (kind == 0)
        for (int tries = 0; tries < 4 && field->value == old; tries++)
            set(field, draw_value(&style, &fields, field));
    else if (kind == 5)
        set(field, random_one_in(random, 2) ? 2 * old + random_below(random, 2) : old / 2);
    else if (old == field->least || (old < field->most && random_one_in(random, 2)))
        set(field, old + step);
    else
        set(field, old - step);
}

static void swap(struct field *one, struct field *other) {
    int held = one->value;
    if (!allows(&fields, one, other->value) || !allows(&fields, other, held))
        return;
    set(one, other->value);
    set(other, held);
}

// The field to its right, or the one under it. NULL if there is none of its kind.
static struct field *next_to(struct field *field, bool is_down) {
    struct field *next = field + 1;
    const struct field *end = fields.items + fields.count;
    while (is_down && next < end && (next->row == field->row || next->column < field->column))
        next++;
    return next < end && (next->choices < 0) == (field->choices < 0) ? next : NULL;
}

// Along a row or a column, gives a run one value or shifts it by one place.
static void edit_run(struct random *random, bool shifts) {
    struct field *field = pick(random, ANY_FIELD);
    bool is_down = random_one_in(random, 2);
    int length = 1 + random_below(random, 2 << random_below(random, 5));
    if (!shifts)
        change(random, field);
    for (struct field *next; length-- > 0 && (next = next_to(field, is_down)); field = next)
        if (shifts)
            swap(field, next);
        else if (!is_piece(&fields, next, next->value))
            set(next, field->value);
}

static void change_some(struct random *random) {
    int kind = random_below(random, 16);
    if (kind < 8) {
        change(random, pick(random, ANY_FIELD));
    } else if (kind < 10) {
        // A size is one field among hundreds, and comes early.
        struct field *early = &fields.items[random_below(random, smaller(fields.count, 4))];
        change(random, early->choices < 0 && is_free(early) ? early : pick(random, A_NUMBER));
    } else if (kind < 13) {
        struct field *one = pick(random, kind == 10 ? ANY_FIELD : A_PIECE);
        swap(one, pick(random, ANY_FIELD));
    } else if (kind == 13) {
        int64_t value = pick(random, A_NUMBER)->value;
        struct field *to = pick(random, A_NUMBER);
        set(to, value + (to->choices < 0 && random_one_in(random, 2) ? random_between(random, -1, 1)
                                                                     : 0));
    } else {
        edit_run(random, kind == 14);
    }
}

void rules_edit(struct random *random, ts_board *board, bool keep_shape) {
    LOCAL_BOARD(edited, &loaded.rules);
    for (int tries = 0; tries < 8 && rules_board(board)->count > 0; tries++) {
        list_fields(board, &fields, NULL);
        change_some(random);
        struct style style = random_style(random, INT_MAX);
        style.most_fields = larger(usual_most_fields(), rules_board(board)->count);
        if (repair(fields.items, fields.count, BY_KEY, &style, edited) &&
            rules_board(edited)->hash != rules_board(board)->hash &&
            (!keep_shape || rules_board(edited)->count == rules_board(board)->count) &&
            rules_is_legal(edited)) {
            board_copy(board, edited);
            return;
        }
    }
}
