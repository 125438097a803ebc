#include "fuzz/puzzles/rules/recipe.h"
#include "fuzz/puzzles/rules/board.h"
#include "fuzz/puzzles/rules/draft.h"
#include "fuzz/puzzles/rules/make.h"

enum {
    SMALL_SIDE = 24, // of a small grid
    SMALL_LAYER = 4, // the same if it has layers, and as much again for each later size
    MANY_REFUSALS = 64,
};

struct drawing {
    struct chooser chooser;
    const struct plan *plan;
    const struct recipe *recipe; // or NULL for plain values
    struct random random;
    struct making making;
    struct drawn *drawn;
    // For find_grid(): the run of rows of one length that the last field is in, and the largest.
    struct plan run, largest;
    int count, row, column;
};

static int value_at(const struct pass *pass, const struct field *field, uint32_t share) {
    if (field->kind != CHARACTER)
        return (
            int)(field->least +
                 (int64_t)(((uint64_t)((int64_t)field->most - field->least) + 1) * share >> 32));
    int count = count_choices(field);
    int place = (int)((uint64_t)count * share >> 32);
    // Pieces are placed apart.
    for (int tries = 0; tries < count && is_piece(pass, field->text[place]); tries++)
        place = (place + 1) % count;
    return field->text[place];
}

int size_of(const struct plan *plan, const struct field *field, int place) {
    for (int i = 0; field->kind != CHARACTER && i < plan->count; i++)
        if (plan->sizes[i].name == field->text &&
            (plan->sizes[i].place < 0 || plan->sizes[i].place == place))
            return i;
    return -1;
}

// A small side is odd if the full one is, so that a corridor ends in the same corner. The sides of
// a small grid with layers all differ, so that they can be told apart.
static int value_of_size(const struct plan *plan, const struct field *field, int size) {
    int side = plan->has_layers ? SMALL_LAYER * (size + 1) : SMALL_SIDE;
    int wanted =
        smaller(plan->sizes[size].wanted, plan->is_small ? side + (field->most & 3) : INT_MAX);
    return larger(field->least, smaller(field->most, wanted));
}

// A grid in three dimensions is written layer by layer. Any other is one layer.
static int rows_of_layer(const struct drawing *drawing) {
    int rows = drawing->drawn->sizes[drawing->recipe->layer_size];
    return drawing->plan->has_layers && rows > 0 && drawing->plan->rows % rows == 0
               ? rows
               : drawing->plan->rows;
}

// The corridor goes through every other layer, forward and then backward. This is where it leaves
// such a layer, or ends.
static bool is_way_out(const struct drawing *drawing, int layer, int row, int column) {
    int last_row = (rows_of_layer(drawing) - 1) / 2 * 2;
    if (layer % 4 >= 2)
        return row == 0 && column == 0;
    bool is_on_right = last_row % 4 == 0 || !drawing->plan->has_layers;
    return row == last_row && column == (is_on_right ? drawing->plan->columns - 1 : 0);
}

// The even rows are open, and joined at one end and then at the other.
static bool is_in_corridor(const struct drawing *drawing, int layer, int row, int column) {
    if (layer % 2)
        return is_way_out(drawing, layer, row, column);
    return row % 2 == 0 || column == (row % 4 == 1 ? drawing->plan->columns - 1 : 0);
}

// A piece that the board still lacks, if it has pieces.
static int mark_for(const struct pass *pass, const struct field *field, uint32_t share) {
    char pieces[UCHAR_MAX + 1];
    uint64_t count = 0;
    for (const char *choice = field->text;
         field->kind == CHARACTER && *choice && count <= UCHAR_MAX; choice++)
        if (pieces_left(pass, *choice) > 0)
            pieces[count++] = *choice;
    return count ? pieces[count * share >> 32] : value_at(pass, field, share);
}

static int draw_cell(struct drawing *drawing, const struct pass *pass, const struct field *field) {
    const struct recipe *recipe = drawing->recipe;
    const struct plan *plan = drawing->plan;
    int row = field->row - plan->first_row;
    if (recipe->has_marks[0] && row == 0 && field->column == 0)
        return mark_for(pass, field, recipe->marks[0]);
    int rows = rows_of_layer(drawing);
    int layer = row / rows;
    if (recipe->has_marks[1] && layer == (plan->rows / rows - 1) / 2 * 2 &&
        is_way_out(drawing, layer, row % rows, field->column))
        return mark_for(pass, field, recipe->marks[1]);
    if (recipe->shape == UNIFORM)
        return value_at(pass, field, (uint32_t)random_bits(&drawing->random));
    if (recipe->shape == CHAIN && field->kind == NUMBER)
        return field->least + (int)((plan->rows > 1 ? row + field->column : field->column) %
                                    ((int64_t)field->most - field->least + 1));
    bool is_wall = recipe->shape == CORRIDOR
                       ? !is_in_corridor(drawing, layer, row % rows, field->column)
                   : recipe->shape == SPARSE
                       ? random_one_in(&drawing->random, 16)
                       : recipe->shape == DENSE && random_below(&drawing->random, 10) < 3;
    return value_at(pass, field, is_wall ? recipe->wall : recipe->floor);
}

// Any other value is at an end of its range, in the middle, or anywhere. It does not depend on what
// was drawn before it, so it means the same at both sizes.
static int draw_other(const struct drawing *drawing, const struct pass *pass,
                      const struct field *field) {
    const struct plan *plan = drawing->plan;
    int row = field->row - (plan->rows && field->row > plan->first_row ? plan->rows : 0);
    uint64_t bits =
        scramble(drawing->recipe->seed + (uint64_t)row * 1009 + (uint64_t)field->column);
    const uint32_t shares[] = {0, 0, UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX / 2};
    return value_at(pass, field, bits % 8 < 6 ? shares[bits % 8] : (uint32_t)(bits >> 32));
}

// The grid is the run of rows of one length that has the most values, if those are more than a few.
static void end_row(struct drawing *drawing) {
    enum { FEW = 8 };
    struct plan *run = &drawing->run;
    if (drawing->column + 1 != run->columns || drawing->row != run->first_row + run->rows) {
        run->first_row = drawing->row;
        run->rows = 0;
        run->columns = drawing->column + 1;
    }
    if (++run->rows * run->columns >
        larger(drawing->largest.rows * drawing->largest.columns, FEW)) {
        drawing->largest.first_row = run->first_row;
        drawing->largest.rows = run->rows;
        drawing->largest.columns = run->columns;
    }
}

static void follow_rows(struct drawing *drawing, const struct pass *pass,
                        const struct field *field) {
    if (pass->count < drawing->count)
        return;
    if (field->row != drawing->row)
        end_row(drawing);
    drawing->count = pass->count + 1;
    drawing->row = field->row;
    drawing->column = field->column;
}

// A shape that is refused again and again, as where items must differ, gives way to chance.
static int choose(struct chooser *chooser, const struct pass *pass, const struct field *field,
                  bool is_again) {
    struct drawing *drawing = (struct drawing *)chooser;
    const struct plan *plan = drawing->plan;
    if (!drawing->recipe)
        follow_rows(drawing, pass, field);
    int size = size_of(plan, field, pass->count);
    if (size >= 0)
        return drawing->drawn->sizes[size] = value_of_size(plan, field, size);
    if (is_again || drawing->making.refusals > MANY_REFUSALS)
        return value_at(pass, field, (uint32_t)random_bits(&drawing->random));
    if (!drawing->recipe)
        return field->kind == CHARACTER ? value_at(pass, field, 0) : plainest_value(field);
    bool is_cell = field->row >= plan->first_row && field->row < plan->first_row + plan->rows;
    return is_cell ? draw_cell(drawing, pass, field) : draw_other(drawing, pass, field);
}

static bool run_drawing(struct drawing *drawing, ts_board *board) {
    bool is_small = drawing->plan->is_small;
    drawing->chooser.choose = choose;
    drawing->making = (struct making){&drawing->chooser, &drawing->random, 0, is_small ? 30 : 1000,
                                      .most_calls = is_small ? 100000 : 30000000};
    *drawing->drawn = (struct drawn){};
    bool is_made = make_board(&drawing->making, board);
    drawing->drawn->calls = drawing->making.calls;
    return is_made;
}

bool draw_board(const struct plan *plan, const struct recipe *recipe, struct drawn *drawn,
                ts_board *board) {
    return run_drawing(
        &(struct drawing){
            .plan = plan, .recipe = recipe, .random = random_seeded(recipe->seed), .drawn = drawn},
        board);
}

static void note_size(void *context, int place, const struct field *field) {
    struct drawing *drawing = context;
    int size = size_of(drawing->plan, field, place);
    if (size >= 0)
        drawing->drawn->sizes[size] = larger(drawing->drawn->sizes[size], field->value);
}

// A rule may have lowered a size, so they are read from the board.
void find_grid(struct plan *plan, struct drawn *drawn) {
    LOCAL_BOARD(board, &loaded.rules);
    struct drawing drawing = {.plan = plan, .random = random_seeded(0), .drawn = drawn};
    bool is_made = run_drawing(&drawing, board);
    end_row(&drawing);
    plan->first_row = drawing.largest.first_row;
    plan->rows = drawing.largest.rows;
    plan->columns = drawing.largest.columns;
    if (!is_made)
        return;
    memset(drawn->sizes, 0, sizeof drawn->sizes);
    see_fields(board, note_size, &drawing);
}

bool grow_board(const struct plan *plan, ts_board *board) {
    static struct draft draft;
    draft_open(&draft, board);
    for (int i = 0; i < draft.count; i++) {
        int size = size_of(plan, field_at(&draft, i), i);
        if (size >= 0)
            draft_set(&draft, i, plan->sizes[size].wanted);
    }
    struct drawing drawing = {{choose}, plan, .drawn = &(struct drawn){}};
    return draft_close(&draft, &drawing.chooser, INT_MAX, board);
}

// An end of the range, its middle, or anywhere.
static uint32_t random_share(struct random *random) {
    return random_one_in(random, 3) ? (uint32_t)random_bits(random)
                                    : UINT32_MAX / 2 * (uint32_t)random_below(random, 3) + 1;
}

// A corridor has the most parts to get right, so it has three turns to each other shape's one.
struct recipe random_recipe(struct random *random, int number) {
    struct recipe recipe = {
        .shape = (enum shape)(number % (SHAPES + 2) < SHAPES ? number % (SHAPES + 2) : CORRIDOR),
        .seed = random_bits(random)};
    recipe.layer_size = random_below(random, 3);
    recipe.floor = random_share(random);
    recipe.wall = random_share(random);
    for (int end = 0; end < 2; end++) {
        recipe.marks[end] = random_share(random);
        recipe.has_marks[end] = !random_one_in(random, 3);
    }
    return recipe;
}

void take_parts(struct random *random, struct recipe *recipe, const struct recipe *good) {
    struct recipe fresh = *recipe;
    *recipe = *good;
    recipe->seed = random_one_in(random, 3) ? fresh.seed : good->seed;
    recipe->layer_size = random_one_in(random, 3) ? fresh.layer_size : good->layer_size;
    recipe->floor = random_one_in(random, 3) ? fresh.floor : good->floor;
    recipe->wall = random_one_in(random, 3) ? fresh.wall : good->wall;
    for (int end = 0; end < 2; end++)
        if (random_one_in(random, 3)) {
            recipe->marks[end] = fresh.marks[end];
            recipe->has_marks[end] = fresh.has_marks[end];
        }
}
