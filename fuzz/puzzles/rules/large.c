// Many recipes are tried on a small grid. Those whose search is the largest, the widest and the
// longest are then drawn at full size. Sizes that trade off get each corner and the middle.
#include "fuzz/puzzles/rules/large.h"
#include "fuzz/boards/budget.h"
#include "fuzz/puzzles/rules/draft.h"
#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/recipe.h"
#include "fuzz/puzzles/rules/starts.h"

enum {
    RECIPES = 4000,
    MOST_WORK = 60000000, // of trying them
    WORK_OF_A_CALL = 4,
    KEPT_FOR_EACH = 3,
    PLANS_MAX = 5,
};

enum measure { LONGEST, WIDEST, POSITIONS, MEASURES };

// For each measure, the best recipe of each shape, so that the boards differ.
struct best {
    struct recipe recipe;
    int measure; // 0 if there is none
};
typedef struct best bests[MEASURES][SHAPES];

static void add_sizes(struct plan *plan, const ts_board *board) {
    static struct draft draft;
    draft_open(&draft, board);
    for (int i = 0; i < draft.size_count && plan->count < SIZES_MAX; i++) {
        const struct field *field = field_at(&draft, draft.sizes[i]);
        int place = -1;
        for (int other = 0; field->kind == NUMBER && other < draft.size_count; other++)
            if (other != i && field_at(&draft, draft.sizes[other])->text == field->text)
                place = draft.sizes[i];
        bool is_known = false;
        for (int known = 0; known < plan->count; known++)
            is_known |=
                plan->sizes[known].name == field->text &&
                (place < 0 || plan->sizes[known].place < 0 || plan->sizes[known].place == place);
        if (!is_known)
            plan->sizes[plan->count++] = (typeof(*plan->sizes)){field->text, place, INT_MAX};
    }
}

// A number is a size if the board has fewer values when it alone is at its least. The plainest
// board may have none of the items in which a further size stands, so a fuller one is looked at
// too.
static struct plan small_plan(ts_board *board) {
    enum { MOST_ROWS_OF_A_LAYER = 96 };
    struct plan plan = {.is_small = true};
    struct drawn drawn;
    add_sizes(&plan, first_board(true));
    for (int round = 0; round < 2; round++) {
        if (round > 0 && draw_board(&plan, &(struct recipe){.shape = UNIFORM}, &drawn, board))
            add_sizes(&plan, board);
        int count = find_grid(&plan, &drawn);
        for (int i = plan.count; i-- > 0;) {
            plan.sizes[i].wanted = INT_MIN;
            bool is_size = find_grid(&plan, &drawn) < count;
            plan.sizes[i].wanted = INT_MAX;
            if (!is_size)
                memmove(&plan.sizes[i], &plan.sizes[i + 1],
                        (size_t)(--plan.count - i) * sizeof *plan.sizes);
        }
    }
    find_grid(&plan, &drawn);
    plan.has_layers = plan.rows > MOST_ROWS_OF_A_LAYER && plan.count >= 3;
    find_grid(&plan, &drawn);
    return plan;
}

static void try_recipes(const struct plan *plan, bests best, ts_board *board) {
    struct random random = random_seeded(0);
    int budget = MOST_WORK / 32 / loaded.move_count;
    for (int64_t number = 0, work = 0;
         number < RECIPES && (work < MOST_WORK || number < 2 * SHAPES); number++) {
        struct recipe recipe = random_recipe(&random, (int)number);
        const struct best *good = &best[random_below(&random, MEASURES)][recipe.shape];
        if (good->measure > 0 && random_one_in(&random, 2))
            take_parts(&random, &recipe, &good->recipe);
        struct drawn drawn;
        bool is_made = draw_board(plan, &recipe, &drawn, board);
        struct survey survey = is_made ? rules_survey(board, budget) : (struct survey){};
        work += survey.work + WORK_OF_A_CALL * drawn.calls;
        if (!is_made || survey.answer == OVER_BUDGET || !rules_is_legal(board))
            continue;
        const int measures[] = {2 + survey.answer, 1 + survey.widest, 1 + survey.positions};
        for (int m = 0; m < MEASURES; m++)
            if (measures[m] > best[m][recipe.shape].measure)
                best[m][recipe.shape] = (struct best){recipe, measures[m]};
    }
}

// The largest number whose power is at most this.
static int root_of(int number, int power) {
    for (int root = 1;; root++) {
        int64_t product = 1;
        for (int i = 0; i < power && product <= number; i++)
            product *= root + 1;
        if (product > number || power == 1)
            return power == 1 ? number : root;
    }
}

// In the first plan each size is as large as those before it allow. A size that grows when they are
// at their least trades off against them, and gets a plan of its own. Returns how many there are.
static int full_plans(struct plan full, struct plan plans[PLANS_MAX]) {
    struct drawn first;
    full.is_small = false;
    find_grid(&full, &first);
    plans[0] = full;
    int count = 1;
    int last_trader = 0;
    for (int size = 1; size < full.count && count < PLANS_MAX - 1; size++) {
        struct drawn drawn;
        full.sizes[size - 1].wanted = INT_MIN;
        find_grid(&full, &drawn);
        if (drawn.sizes[size] <= first.sizes[size])
            continue;
        plans[count++] = full;
        last_trader = size;
    }
    if (count == 1)
        return count;
    // The middle of a product is its root.
    for (int size = 0; size < full.count; size++)
        full.sizes[size].wanted = size < last_trader ? root_of(first.sizes[0], count) : INT_MAX;
    find_grid(&full, &first);
    plans[count] = full;
    return count + 1;
}

struct keeping {
    ts_board **boards;
    int count;
};

static bool keep(struct keeping *kept, const ts_board *board) {
    for (int i = 0; i < kept->count; i++)
        if (rules_board(kept->boards[i])->hash == rules_board(board)->hash)
            return false;
    if (kept->count == LARGE_BOARDS_MAX || !is_usable(board, budget_for_size(board)))
        return false;
    kept->boards[kept->count++] = board_duplicate(board);
    return true;
}

// The best recipe that is left, and gives a board. It is taken off the list.
static void keep_best(struct keeping *kept, const struct plan *plan, struct best best[SHAPES],
                      ts_board *board) {
    for (bool is_kept = false; !is_kept;) {
        struct best *next = best;
        for (int shape = 1; shape < SHAPES; shape++)
            next = best[shape].measure > next->measure ? &best[shape] : next;
        if (next->measure == 0)
            return;
        next->measure = 0;
        is_kept = draw_board(plan, &next->recipe, &(struct drawn){}, board) && keep(kept, board);
    }
}

int rules_large(ts_board *boards[LARGE_BOARDS_MAX]) {
    LOCAL_BOARD(board, &loaded.rules);
    struct plan small = small_plan(board);
    bests best = {};
    try_recipes(&small, best, board);
    struct plan plans[PLANS_MAX];
    int count = full_plans(small, plans);
    struct keeping kept = {boards, 0};
    for (const struct plan *plan = plans; plan < plans + count; plan++) {
        bests left;
        memcpy(left, best, sizeof left);
        int before = kept.count;
        for (int turn = 0; turn < (count == 1 ? KEPT_FOR_EACH : 1) * MEASURES; turn++)
            keep_best(&kept, plan, left[turn % MEASURES], board);
        board_copy(board, first_board(true));
        if (kept.count == before && grow_board(plan, board))
            keep(&kept, board);
    }
    return kept.count;
}
