// Boards at the full bounds, which no engine reaches by edits. They find a queue that is too short,
// a distance that overflows and a program that is too slow.
//
// The format's lines show which values are a grid, and which are its sizes. A *recipe* draws a
// shape in that grid with two of a cell's values. Many recipes are tried on a small grid, and those
// whose search is the largest, the widest and the longest are then drawn at full size.
#include "fuzz/puzzles/rules/rules.h"

enum {
    SIZES_MAX = 6,   // so many values at the start may be sizes
    SMALL_SIDE = 24, // of the small grid
    SMALL_LAYER = 4, // the same if it has layers, and as much again for each later size
    RECIPES = 4000,
    MOST_WORK = 60000000, // of trying them
    KEPT_FOR_EACH = 3,
};

// CHAIN counts up from line to line, which in a list of edges is a corridor too.
enum shape { EMPTY, SPARSE, DENSE, UNIFORM, CORRIDOR, CHAIN, SHAPES };
enum measure { POSITIONS, WIDEST, LONGEST, MEASURES };

struct grid {
    bool is_size[SIZES_MAX];
    bool is_small, has_layers;
    int first_row, rows, columns; // its lines of the text; `rows` is 0 if there is no grid
};

struct recipe {
    enum shape shape;
    uint64_t seed;
    // Each is a place among a cell's values, as a share of 2^32. The marks are for the two ends of
    // the corridor, where a start or a goal makes the longest play.
    uint32_t floor, wall, marks[2];
    bool has_marks[2];
    int layer_size; // which of the sizes may be the rows of one layer, in three dimensions
    int measures[MEASURES];
};

struct drawing {
    const struct grid *grid;
    const struct recipe *recipe; // or NULL, to learn the grid
    struct random random;
    int sizes[SIZES_MAX]; // as drawn
};

static int value_at(const struct fields *fields, const struct field *field, uint32_t share) {
    int64_t place = (int64_t)(((uint64_t)((int64_t)field->most - field->least) + 1) * share >> 32);
    const char *choices = choices_of(fields, field);
    if (!choices)
        return (int)(field->least + place);
    // Pieces are placed apart.
    for (int tries = 0; tries <= field->most && is_piece(fields, field, choices[place]); tries++)
        place = (place + 1) % (field->most + 1);
    return choices[place];
}

// A small side is odd if the full one is, so that a corridor ends in the same corner. The sides of
// a small grid with layers all differ, so that they can be told apart.
static int size_for(const struct grid *grid, const struct field *field, int index) {
    int side = grid->has_layers ? SMALL_LAYER * (index + 1) : SMALL_SIDE;
    return grid->is_small ? smaller(field->most, side + (field->most & 3)) : field->most;
}

// A grid in three dimensions is written layer by layer. Any other is one layer.
static int rows_of_layer(const struct drawing *drawing) {
    int rows = drawing->sizes[drawing->recipe->layer_size];
    return drawing->grid->has_layers && rows > 0 && drawing->grid->rows % rows == 0
               ? rows
               : drawing->grid->rows;
}

// The corridor goes through every other layer, forward and then backward. This is where it leaves
// such a layer, or ends.
static bool is_way_out(const struct drawing *drawing, int layer, int row, int column) {
    int last_row = (rows_of_layer(drawing) - 1) / 2 * 2;
    if (layer % 4 >= 2)
        return row == 0 && column == 0;
    bool is_on_right = last_row % 4 == 0 || !drawing->grid->has_layers;
    return row == last_row && column == (is_on_right ? drawing->grid->columns - 1 : 0);
}

// The even rows are open, and joined at one end and then at the other.
static bool is_in_corridor(const struct drawing *drawing, int layer, int row, int column) {
    if (layer % 2)
        return is_way_out(drawing, layer, row, column);
    return row % 2 == 0 || column == (row % 4 == 1 ? drawing->grid->columns - 1 : 0);
}

static int mark_for(const struct drawing *drawing, const struct fields *fields,
                    const struct field *field, int end) {
    const char *pieces = field->pieces >= 0 ? fields->strings + field->pieces : "";
    uint32_t share = drawing->recipe->marks[end];
    return *pieces ? pieces[strlen(pieces) * share >> 32] : value_at(fields, field, share);
}

static int draw_cell(struct drawing *drawing, const struct fields *fields,
                     const struct field *field) {
    const struct recipe *recipe = drawing->recipe;
    const struct grid *grid = drawing->grid;
    int row = field->row - grid->first_row;
    if (recipe->has_marks[0] && row == 0 && field->column == 0)
        return mark_for(drawing, fields, field, 0);
    int rows = rows_of_layer(drawing);
    int layer = row / rows;
    if (recipe->has_marks[1] && layer == (grid->rows / rows - 1) / 2 * 2 &&
        is_way_out(drawing, layer, row % rows, field->column))
        return mark_for(drawing, fields, field, 1);
    if (recipe->shape == UNIFORM)
        return value_at(fields, field, (uint32_t)random_bits(&drawing->random));
    if (recipe->shape == CHAIN && field->choices < 0)
        return field->least + (int)((grid->rows > 1 ? row + field->column : field->column) %
                                    ((int64_t)field->most - field->least + 1));
    bool is_wall = recipe->shape == CORRIDOR
                       ? !is_in_corridor(drawing, layer, row % rows, field->column)
                   : recipe->shape == SPARSE
                       ? random_one_in(&drawing->random, 16)
                       : recipe->shape == DENSE && random_below(&drawing->random, 10) < 3;
    return value_at(fields, field, is_wall ? recipe->wall : recipe->floor);
}

// Any other value is at an end of its range, in the middle, or anywhere. It does not depend on what
// was drawn before it, so it means the same at both sizes.
static int draw_other(const struct drawing *drawing, const struct fields *fields,
                      const struct field *field) {
    const struct grid *grid = drawing->grid;
    int row = field->row - (grid->rows && field->row > grid->first_row ? grid->rows : 0);
    uint64_t bits =
        scramble(drawing->recipe->seed + (uint64_t)row * 1009 + (uint64_t)field->column);
    const uint32_t shares[] = {0,
                               0,
                               UINT32_MAX,
                               UINT32_MAX,
                               UINT32_MAX,
                               UINT32_MAX / 2,
                               (uint32_t)(bits >> 32),
                               (uint32_t)(bits >> 32)};
    return value_at(fields, field, shares[bits % 8]);
}

static int draw(void *context, const struct fields *fields, const struct field *field) {
    struct drawing *drawing = context;
    const struct grid *grid = drawing->grid;
    if (fields->count < SIZES_MAX && grid->is_size[fields->count] && field->choices < 0)
        return drawing->sizes[fields->count] = size_for(grid, field, fields->count);
    if (!drawing->recipe)
        return plainest_value(fields, field);
    bool is_cell = field->row >= grid->first_row && field->row < grid->first_row + grid->rows;
    return is_cell ? draw_cell(drawing, fields, field) : draw_other(drawing, fields, field);
}

static bool make_board(const struct grid *grid, const struct recipe *recipe, ts_board *board) {
    struct drawing drawing = {grid, recipe, random_seeded(recipe ? recipe->seed : 0), {0}};
    struct random random = drawing.random;
    struct style style = {.random = &random, .reach = INT_MAX, .density = 16};
    return repair_drawing(draw, &drawing, &style, board);
}

// The grid is the run of lines of one length that has the most values, if those are more than a
// few. Returns how many values the board has. Plain cells may break a rule, but still show the
// lines.
static int learn_lines(struct grid *grid, ts_board *board) {
    enum { FEW = 8 };
    make_board(grid, NULL, board);
    const struct fields fields = fields_of_last_repair();
    grid->rows = grid->columns = 0;
    for (int i = 0, first_row = 0, rows = 0, columns = 0; i < fields.count; i++) {
        const struct field *field = &fields.items[i];
        if (i + 1 < fields.count && field[1].row == field->row)
            continue;
        if (field->column + 1 != columns || field->row != first_row + rows) {
            first_row = field->row;
            rows = 0;
            columns = field->column + 1;
        }
        if (++rows * columns > larger(grid->rows * grid->columns, FEW)) {
            grid->first_row = first_row;
            grid->rows = rows;
            grid->columns = columns;
        }
    }
    return fields.count;
}

// A value is a size if the board has fewer values when it alone is at its plainest.
static struct grid learn_small_grid(ts_board *board) {
    struct grid grid = {.is_small = true};
    memset(grid.is_size, true, sizeof grid.is_size);
    int count = learn_lines(&grid, board);
    for (int i = 0; i < SIZES_MAX; i++) {
        grid.is_size[i] = false;
        grid.is_size[i] = learn_lines(&grid, board) < count;
    }
    learn_lines(&grid, board);
    grid.has_layers =
        grid.rows > 4 * SMALL_SIDE && grid.is_size[0] + grid.is_size[1] + grid.is_size[2] == 3;
    learn_lines(&grid, board);
    return grid;
}

// An end of the range, its middle, or anywhere.
static uint32_t random_share(struct random *random) {
    return random_one_in(random, 3) ? (uint32_t)random_bits(random)
                                    : UINT32_MAX / 2 * (uint32_t)random_below(random, 3) + 1;
}

// A corridor has the most parts to get right, so it has three turns to each other shape's one.
static struct recipe random_recipe(struct random *random, int number) {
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

// Few random recipes have every part right, so half of them take most parts from a good one.
static void take_parts(struct random *random, struct recipe *recipe, const struct recipe *good) {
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

// Each shape has its own best for each measure, so that the boards differ. With no grid, a shape is
// only a lot among which the recipes are shared out.
static void try_recipes(const struct grid *grid, struct recipe best[MEASURES][SHAPES],
                        ts_board *board) {
    struct random random = random_seeded(0);
    for (int64_t number = 0, work = 0;
         number < RECIPES && (work < MOST_WORK || number < 2 * SHAPES); number++) {
        struct recipe recipe = random_recipe(&random, (int)number);
        const struct recipe *good = &best[random_below(&random, MEASURES)][recipe.shape];
        if (good->measures[POSITIONS] > 0 && random_one_in(&random, 2))
            take_parts(&random, &recipe, good);
        bool is_made = make_board(grid, &recipe, board);
        work += is_made ? rules_work(board) : 0;
        work += 16 * (int64_t)fields_of_last_repair().count;
        if (!is_made || !rules_is_legal(board))
            continue;
        struct search search = search_of(board);
        recipe.measures[POSITIONS] = 1 + search.positions;
        recipe.measures[WIDEST] = 1 + search.widest;
        recipe.measures[LONGEST] = 2 + search.answer;
        for (int m = 0; m < MEASURES; m++)
            if (recipe.measures[m] > best[m][recipe.shape].measures[m])
                best[m][recipe.shape] = recipe;
    }
}

// Takes it off the list. NULL if none is left.
static const struct recipe *take_best(struct recipe recipes[SHAPES], int measure) {
    struct recipe *best = recipes;
    for (int shape = 1; shape < SHAPES; shape++)
        best = recipes[shape].measures[measure] > best->measures[measure] ? &recipes[shape] : best;
    bool is_left = best->measures[measure] > 0;
    best->measures[measure] = 0;
    return is_left ? best : NULL;
}

static bool is_among(ts_board *const *boards, int count, const ts_board *board) {
    for (int i = 0; i < count; i++)
        if (rules_board(boards[i])->hash == rules_board(board)->hash)
            return true;
    return false;
}

int rules_large(ts_board *boards[LARGE_BOARDS_MAX]) {
    static_assert(KEPT_FOR_EACH * MEASURES <= LARGE_BOARDS_MAX, "room for all");
    LOCAL_BOARD(board, &loaded.rules);
    struct grid grid = learn_small_grid(board);
    struct recipe best[MEASURES][SHAPES] = {0};
    try_recipes(&grid, best, board);

    grid.is_small = false;
    learn_lines(&grid, board);
    int count = 0;
    for (int turn = 0; turn < KEPT_FOR_EACH * MEASURES; turn++) {
        int measure = MEASURES - 1 - turn % MEASURES;
        for (const struct recipe *recipe; (recipe = take_best(best[measure], measure));)
            if (make_board(&grid, recipe, board) && !is_among(boards, count, board) &&
                rules_is_legal(board)) {
                boards[count++] = board_duplicate(board);
                break;
            }
    }
    return count;
}
