#include "fuzz/puzzles/rules/edit.h"
#include "fuzz/puzzles/rules/draft.h"

static struct draft draft;

static bool is_free(const struct field *field) {
    return field->kind == CHARACTER ? field->text[1] : field->least < field->most;
}

static int any_field(struct random *random) {
    int place = random_below(random, draft.count);
    for (int tries = 0; tries < 8 && !is_free(field_at(&draft, place)); tries++)
        place = random_below(random, draft.count);
    return place;
}

// A field that is not plain, if there is one. Half of the time each character is as likely as any
// other, so that the one player is chosen as often as all the walls.
static int any_piece(struct random *random) {
    int start = any_field(random);
    const struct field *field = field_at(&draft, start);
    int wanted =
        field->kind == CHARACTER && random_one_in(random, 2) ? uniform_value(random, field) : 0;
    int found = -1;
    for (int i = 0; i < draft.count; i++) {
        int place = start + i < draft.count ? start + i : start + i - draft.count;
        int value = draft.items[place].value;
        if (value == plainest_value(field_at(&draft, place)) || !is_free(field_at(&draft, place)))
            continue;
        if (!wanted || value == wanted)
            return place;
        found = found < 0 ? place : found;
    }
    return found < 0 ? start : found;
}

static int64_t other_value(struct random *random, int place) {
    const struct field *field = field_at(&draft, place);
    int64_t old = draft.items[place].value;
    if (field->kind == CHARACTER)
        return uniform_value(random, field);
    int kind = random_below(random, 8);
    if (kind < 2)
        return kind ? any_number(random, field) : uniform_value(random, field);
    if (kind == 2)
        return random_one_in(random, 2) ? 2 * old + random_below(random, 2) : old / 2;
    // Numbers often have to be equal, or next to each other.
    if (kind == 3) {
        int64_t other = draft.items[any_field(random)].value;
        return other + (random_one_in(random, 2) ? random_between(random, -1, 1) : 0);
    }
    int step = kind == 4 ? random_between(random, 2, 10) : 1;
    return old == field->least || (old < field->most && random_one_in(random, 2)) ? old + step
                                                                                  : old - step;
}

static void change(struct random *random) {
    int place = any_field(random);
    draft_set(&draft, place, other_value(random, place));
}

static void swap(struct random *random) {
    int one = random_one_in(random, 2) ? any_piece(random) : any_field(random);
    int other = random_one_in(random, 3)
                    ? field_beside(&draft, one, (enum way)random_below(random, WAYS), 0)
                    : any_field(random);
    if (other < 0 || field_at(&draft, one)->kind != field_at(&draft, other)->kind)
        return;
    int held = draft.items[one].value;
    draft_set(&draft, one, draft.items[other].value);
    draft_set(&draft, other, held);
}

// A cell that is taken from a piece would leave it broken, so the rest of it may go too.
static void cover(const int *cells, int count, int64_t value, int fold, bool evicts) {
    for (int i = 0; evicts && i < count; i++)
        if (cells[i] >= 0)
            lift_piece(&draft, cells[i], fold, (int[PIECE_MAX]){0});
    for (int i = 0; i < count; i++)
        draft_set(&draft, cells[i], value);
}

// Mostly a short run, along or down. Now and then it is long, two wide, or bends.
static void paint(struct random *random) {
    enum { LONGEST = 32 };
    int place = any_field(random);
    int64_t value = other_value(random, place);
    int fold = fold_at(&draft, place, random);
    enum way way = (enum way)random_below(random, WAYS);
    int length = 2 + random_below(random, random_one_in(random, 8) ? LONGEST - 1 : 2);
    int shape = random_below(random, 8);
    int cells[2 * LONGEST];
    int count = 0;
    for (; length > 0 && place >= 0; length--) {
        cells[count++] = place;
        if (shape == 0)
            cells[count++] = field_beside(&draft, place, (way + 1) % WAYS, fold);
        place = field_beside(&draft, place, way, fold);
        way = shape == 1 ? (way + 1 + 2 * (unsigned)random_below(random, 2)) % WAYS : way;
    }
    cover(cells, count, value, fold, random_one_in(random, 3));
}

// By one cell. That has the same value, or the next, as where a piece's cells are numbered.
static void extend_piece(struct random *random) {
    int place = any_piece(random);
    const struct field *field = field_at(&draft, place);
    int value = draft.items[place].value;
    if (!random_one_in(random, 3))
        value = field->kind == CHARACTER ? field->text[place_among(field->text, value) + 1]
                                         : value + (value < field->most);
    int fold = fold_at(&draft, place, random);
    draft_set(&draft, field_beside(&draft, place, (enum way)random_below(random, WAYS), fold),
              value);
}

static void remove_piece(struct random *random) {
    int place = any_piece(random);
    lift_piece(&draft, place, fold_at(&draft, place, random), (int[PIECE_MAX]){0});
}

// The field that lies from `cell` as `to` does from `from`, or -1.
static int carried(int cell, int from, int to, int fold) {
    const struct field *ends[] = {field_at(&draft, from), field_at(&draft, cell)};
    int down = fold ? ends[1]->column / fold - ends[0]->column / fold : ends[1]->row - ends[0]->row;
    int right = ends[1]->column - ends[0]->column - down * fold;
    for (int i = 0; i < abs(down); i++)
        to = field_beside(&draft, to, down > 0 ? DOWN : UP, fold);
    for (int i = 0; i < abs(right); i++)
        to = field_beside(&draft, to, right > 0 ? RIGHT : LEFT, fold);
    return to;
}

// By a step or two, or to anywhere. A copy may take another name.
static void move_or_copy(struct random *random, bool copies) {
    int from = any_piece(random);
    int fold = fold_at(&draft, from, random);
    int64_t value = draft.items[from].value;
    int cells[PIECE_MAX];
    int size = lift_piece(&draft, from, fold, cells);
    cover(cells, copies ? size : 0, value, fold, false);
    value = copies && random_one_in(random, 2) ? other_value(random, from) : value;
    int to = any_field(random);
    if (!copies && !random_one_in(random, 3)) {
        enum way way = (enum way)random_below(random, WAYS);
        to = field_beside(&draft, from, way, fold);
        to = random_one_in(random, 4) ? field_beside(&draft, to, way, fold) : to;
    }
    for (int i = 0; i < size; i++)
        cells[i] = carried(cells[i], from, to, fold);
    cover(cells, size, value, fold, random_one_in(random, 3));
}

static void move_piece(struct random *random) {
    move_or_copy(random, false);
}

static void copy_piece(struct random *random) {
    move_or_copy(random, true);
}

// A size is one field among hundreds, so it has an edit of its own.
static void resize(struct random *random) {
    if (draft.size_count == 0)
        return;
    int place = draft.sizes[random_below(random, draft.size_count)];
    int by = random_one_in(random, 4) ? -1 : 1;
    if (random_one_in(random, 4)) {
        draft_set(&draft, place, other_value(random, place));
        return;
    }
    draft_resize(&draft, place, by,
                 field_at(&draft, place)->kind == LENGTH && random_one_in(random, 2));
    if (by > 0)
        return;
    struct style plain = plain_style();
    draft_close(&draft, &plain.chooser, draft.count, NULL);
    int back =
        random_below(random, larger(smaller(field_at(&draft, place)->value, draft.count), 1));
    leave_out_earlier(&draft, back, back);
}

void rules_edit(struct random *random, ts_board *board, bool keep_shape) {
    // A kind of edit keeps its turn for a while, or the kinds that rules seldom refuse would get
    // all.
    enum { TRIES_OF_A_KIND = 16, MOST_TRIES = 200, LEAST_TRIES = 4, MOST_CALLS = 50000 };
    static void (*const edits[])(struct random *) = {
        change,     change,     change,     change,     change,       swap,         swap,
        swap,       swap,       move_piece, paint,      paint,        paint,        remove_piece,
        move_piece, move_piece, move_piece, copy_piece, extend_piece, extend_piece, resize};
    enum { EDITS = sizeof edits / sizeof *edits };
    LOCAL_BOARD(edited, &loaded.rules);
    draft_open(&draft, board);
    bool can_change = false;
    for (int place = 0; place < draft.count && !can_change; place++)
        can_change = is_free(field_at(&draft, place));
    int most_tries =
        can_change ? larger(LEAST_TRIES, smaller(MOST_TRIES, MOST_CALLS / draft.count)) : 0;
    int last = 0;
    for (int tries = 0; tries < most_tries; tries++, draft_reset(&draft)) {
        // Some rules let only two changes pass together, such as a box and its goal. A change of
        // size moves the items, so it comes last.
        last = tries % TRIES_OF_A_KIND ? last : random_below(random, EDITS);
        if (random_one_in(random, 4))
            edits[random_below(random, EDITS - 1)](random);
        edits[last](random);
        bool has_changed = false;
        for (int i = 0; i < draft.count && !has_changed; i++)
            has_changed = draft.items[i].value != field_at(&draft, i)->value;
        struct style style = random_style(random, INT_MAX);
        if (has_changed &&
            draft_close(&draft, &style.chooser, larger(USUAL_MOST_VALUES, draft.count), edited) &&
            rules_board(edited)->hash != draft.board &&
            (!keep_shape || rules_board(edited)->count == draft.count)) {
            board_copy(board, edited);
            return;
        }
    }
}
