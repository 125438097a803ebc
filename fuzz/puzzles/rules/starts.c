#include "fuzz/puzzles/rules/starts.h"
#include "fuzz/boards/budget.h"
#include "fuzz/puzzles/rules/drop.h"
#include "fuzz/puzzles/rules/edit.h"
#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/guard.h"
#include "fuzz/puzzles/rules/make.h"

#define ADD_A_SAMPLE                                                                               \
    "Add a sample, which is one board in a file such as test/1.in, or name one with --samples."

enum { PATIENCE = 100, MOST_CALLS = 200000 };

static struct {
    const void **boards; // as another process wrote them
    int count, room;
} samples;

void load_samples(void) {
    size_t size = 0;
    const char *bytes = map_beside_module(SAMPLES_SUFFIX, &size);
    samples.count = 0;
    for (size_t at = 0; bytes && at < size; at += bytes_used_by(bytes + at, &loaded.rules)) {
        RESERVE(samples.boards, samples.room, samples.count + 1);
        samples.boards[samples.count++] = bytes + at;
    }
}

bool rules_sample(int index, ts_board *board) {
    if (index >= samples.count)
        return false;
    const void *sample = samples.boards[index];
    board_in(memcpy(board, sample, bytes_used_by(sample, &loaded.rules)), &loaded.rules);
    ((struct rules_board *)board)->laid_out = NULL;
    return true;
}

static struct making making_in(struct style *style, struct random *random, int most_values) {
    return (struct making){&style->chooser, random, most_values, PATIENCE,
                           .most_calls = MOST_CALLS};
}

// The sample with the fewest values.
static bool take_sample(ts_board *board) {
    int least = 0;
    for (int i = 1; i < samples.count; i++)
        if (rules_board(samples.boards[i])->count < rules_board(samples.boards[least])->count)
            least = i;
    return rules_sample(least, board);
}

// The budget grows with the work that has gone in vain, until it is none.
static bool find_first_board(ts_board *board, bool is_needed) {
    enum { TRIES = 300, TRIES_FOR_A_WIN = 3000, TRIES_AT_A_BUDGET = 16, LAST_BUDGET = 1 << 18 };
    struct random random = random_seeded(0);
    struct making making = {};
    int budget = 4096;
    int lost = 0;
    for (int tries = 0, dear = 0; lost < TRIES_FOR_A_WIN && (tries < TRIES || lost + dear > 0);
         tries++) {
        struct style style =
            tries == 0
                ? plain_style()
                : random_style(&random, 1 << tries % 31 / (tries < TRIES / 2 || lost ? 6 : 1));
        making = making_in(&style, &random, 0);
        making.patience = tries == 0 ? 0 : (is_needed ? 10 : 1) * PATIENCE;
        bool is_made = make_board(&making, board);
        if ((is_made && is_usable(board, budget)) || take_sample(board))
            return true;
        bool is_dear = is_made && rules_survey(board, budget).answer == OVER_BUDGET;
        lost += is_made && !is_dear;
        if (is_dear && ++dear % TRIES_AT_A_BUDGET == 0)
            budget = budget < LAST_BUDGET ? 8 * budget : NO_BUDGET;
        if (budget == NO_BUDGET && !is_needed)
            return false;
    }
    if (is_needed && lost)
        rules_fault(0,
                    "TS_PUZZLE() has .always_wins, but no play wins on any of %d random "
                    "boards. " ADD_A_SAMPLE,
                    lost);
    if (is_needed)
        rules_fault(making.rule_line,
                    "no board was found that fits the format, in %d tries. The last broke this: "
                    "%s\n" ADD_A_SAMPLE,
                    TRIES, making.rule);
    return false;
}

const ts_board *first_board(bool is_needed) {
    static ts_board *first;
    LOCAL_BOARD(board, &loaded.rules);
    if (!first && find_first_board(board, is_needed))
        first = board_duplicate(board);
    return first;
}

static void edit_a_sample(struct random *random, ts_board *board) {
    if (!rules_sample(random_below(random, samples.count), board))
        board_copy(board, first_board(true));
    uint64_t before = rules_board(board)->hash;
    if (!random_one_in(random, 3))
        drop_pieces(random, board);
    if (rules_board(board)->hash != before)
        return;
    for (int edits = 1 << random_below(random, 6); edits > 0; edits--)
        rules_edit(random, board, false);
}

// A board that is too large is tried again with smaller numbers.
static void make_within(struct random *random, int reach, ts_board *board) {
    int most_values = larger(USUAL_MOST_VALUES, 2 * rules_board(first_board(true))->count);
    struct style style = random_style(random, reach);
    for (int tries = 0; tries < 8; tries++) {
        struct making making = making_in(&style, random, most_values);
        if (make_board(&making, board))
            return;
        if (!making.is_too_large && (tries > 0 || samples.count > 0))
            break;
        style.reach = smaller(style.reach, most_values) / 4 + 1;
    }
    edit_a_sample(random, board);
}

void rules_small(struct random *random, ts_board *board) {
    int most = random_one_in(random, 4) ? 40 : 12;
    make_within(random,
                random_one_in(random, 4) ? random_between(random, 6, most)
                                         : random_between(random, 1, 5),
                board);
}

void rules_extreme(struct random *random, ts_board *board) {
    static const int reaches[] = {4, 10, 30, 100, 1000, 30000, INT_MAX, INT_MAX};
    if (random_one_in(random, samples.count > 0 ? 2 : 6))
        edit_a_sample(random, board);
    else
        make_within(random, reaches[random_below(random, sizeof reaches / sizeof *reaches)], board);
}

// Where few such boards are legal, a board of any style stands in.
void rules_uniform(struct random *random, ts_board *board) {
    enum { TRIES = 16 };
    struct style style = uniform_style(random);
    for (int tries = 0; tries < TRIES; tries++) {
        struct making making = making_in(&style, random, 0);
        if (make_board(&making, board) &&
            (!loaded.facts.always_wins || is_usable(board, USUAL_BUDGET)))
            return;
    }
    make_usable(rules_extreme, random, USUAL_BUDGET, board);
}

void rules_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    struct random random = random_seeded(hash_bytes(bytes, size));
    if (size == 0)
        board_copy(board, first_board(true));
    else
        make_cheap_board(&random, board);
}
