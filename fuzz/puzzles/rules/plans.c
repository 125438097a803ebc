#include "fuzz/puzzles/rules/plans.h"
#include "fuzz/puzzles/rules/board.h"
#include "fuzz/puzzles/rules/draft.h"
#include "fuzz/puzzles/rules/starts.h"

static struct draft draft;

struct probe {
    struct chooser chooser;
    bool has_grown;
};

static int note_growth(struct chooser *chooser, const struct pass *, const struct field *field,
                       bool) {
    ((struct probe *)chooser)->has_grown = true;
    return plainest_value(field);
}

static void add_bound(void *sum, int, const struct field *field) {
    *(int64_t *)sum += field->most;
}

static int64_t sum_of_bounds(const ts_board *board) {
    int64_t sum = 0;
    see_fields(board, add_bound, &sum);
    return sum;
}

// A number is a size if a step up or down changes how many values the board has. So is one that
// bounds others, unless it is one of many with its name.
static bool is_size(const ts_board *board, int place, bool may_be_a_bound) {
    const struct field *field = field_at(&draft, place);
    for (int other = 0; other < draft.count; other++)
        may_be_a_bound &= other == place || field_at(&draft, other)->text != field->text;
    LOCAL_BOARD(changed, &loaded.rules);
    bool is_one = field->kind == LENGTH;
    for (int by = -2; by <= 2 && !is_one; by++) {
        struct probe probe = {{note_growth}, false};
        draft_reset(&draft);
        draft_resize(&draft, place, by, false);
        bool holds = draft_close(&draft, &probe.chooser, INT_MAX, changed);
        is_one = holds ? rules_board(changed)->count != draft.count ||
                             (may_be_a_bound && sum_of_bounds(changed) != sum_of_bounds(board))
                       : probe.has_grown;
    }
    return is_one;
}

// Several sizes may be read by one call, in a loop. Each is then known by its place.
static void add_sizes(struct plan *plan, const ts_board *board, bool may_be_bounds) {
    draft_open(&draft, board);
    for (int i = 0; i < draft.size_count && plan->count < SIZES_MAX; i++) {
        const struct field *field = field_at(&draft, draft.sizes[i]);
        int place = -1;
        for (int other = 0; field->kind == NUMBER && other < draft.size_count; other++)
            if (other != i && field_at(&draft, draft.sizes[other])->text == field->text)
                place = draft.sizes[i];
        if (size_of(plan, field, draft.sizes[i]) < 0 &&
            is_size(board, draft.sizes[i], may_be_bounds))
            plan->sizes[plan->count++] = (struct size){field->text, place, INT_MAX};
    }
}

// The plainest board may have none of the items in which a further size stands, so a fuller one is
// looked at too.
struct plan small_plan(void) {
    enum { MOST_ROWS_OF_A_LAYER = 96 };
    LOCAL_BOARD(board, &loaded.rules);
    struct plan plan = {.is_small = true};
    struct drawn drawn;
    add_sizes(&plan, first_board(true), false);
    bool is_drawn = draw_board(&plan, &(struct recipe){.shape = UNIFORM}, &drawn, board);
    add_sizes(&plan, is_drawn ? board : first_board(true), true);
    find_grid(&plan, &drawn);
    plan.has_layers = plan.rows > MOST_ROWS_OF_A_LAYER && plan.count >= 3;
    find_grid(&plan, &drawn);
    return plan;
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
// at their least trades off against them, and gets a plan of its own.
int full_plans(struct plan full, struct plan plans[PLANS_MAX]) {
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
