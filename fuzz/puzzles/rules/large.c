// Many recipes are tried on a small grid. Those whose search is the largest, the widest and the
// longest are then drawn at full size.
#include "fuzz/puzzles/rules/large.h"
#include "fuzz/boards/budget.h"
#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/plans.h"
#include "fuzz/puzzles/rules/starts.h"

enum {
    RECIPES = 4000,
    MOST_WORK = 60000000, // of trying them
    WORK_OF_A_CALL = 4,
    KEPT_FOR_EACH = 3,
};

enum measure { LONGEST, WIDEST, POSITIONS, MEASURES };

// For each measure, the best recipe of each shape, so that the boards differ.
struct best {
    struct recipe recipe;
    int measure; // 0 if there is none
};
typedef struct best bests[MEASURES][SHAPES];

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
    struct plan small = small_plan();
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
