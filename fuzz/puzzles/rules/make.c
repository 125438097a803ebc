// Random legal boards, each of which is a repair with no proposed values.
#include "fuzz/puzzles/rules/rules.h"

bool rules_is_legal(const ts_board *board) {
    return !loaded.facts.always_wins || search_of(board).answer != NO_WIN;
}

// The plainest board, or else the first that chance finds. It stands in whenever a repair fails.
static const ts_board *first_board(void) {
    enum { TRIES = 300, TRIES_FOR_A_WIN = 3000 };
    static ts_board *first;
    if (first)
        return first;
    LOCAL_BOARD(board, &loaded.rules);
    struct random random = random_seeded(0);
    struct style style = {0};
    for (int tries = 0, lost = 0;; tries++) {
        bool fits = repair(NULL, 0, BY_KEY, &style, board);
        if (fits && rules_is_legal(board))
            return first = board_duplicate(board);
        lost += fits;
        if (lost == TRIES_FOR_A_WIN)
            rules_fault(0, "TS_PUZZLE() has .always_wins, but no play wins on any of %d boards",
                        lost);
        int line;
        const char *rule = last_broken_rule(&line);
        if (tries == TRIES && lost == 0)
            rules_fault(line,
                        "no board was found that fits the format, in %d tries. The last broke "
                        "this: %s\nIf few random boards keep that rule, put it in the bounds of "
                        "ts_int() or in ts_pieces(), or require it of each value as it is read.",
                        TRIES, rule);
        style = random_style(&random, 1 << tries % 31 / (tries < TRIES / 2 || lost ? 6 : 1));
    }
}

int usual_most_fields(void) {
    return larger(16384, 2 * rules_board(first_board())->count);
}

// A board that is too large is tried again with smaller numbers, and one that cannot be won with
// more plain cells.
static void make_in_style(struct style style, ts_board *board) {
    for (int failures = 0, retries = 0; failures < 8 && retries < 24;) {
        bool fits = repair(NULL, 0, BY_KEY, &style, board);
        if (fits && rules_is_legal(board))
            return;
        if (fits && !(style.is_uniform && retries < 16)) {
            style.density = style.density * 2 / 3;
            style.favourite = retries % 2 ? 0 : random_between(style.random, 0, 3);
        } else if (!fits && was_too_large()) {
            style.reach = smaller(style.reach, style.most_fields) / 4 + 1;
        }
        retries++;
        failures += !fits && !was_too_large();
    }
    board_copy(board, first_board());
    for (int edits = 0; edits < 8; edits++)
        rules_edit(style.random, board, false);
}

static void make_within(struct random *random, int reach, ts_board *board) {
    int most_fields = usual_most_fields();
    struct style style = random_style(random, reach);
    style.most_fields = most_fields;
    make_in_style(style, board);
}

void rules_small(struct random *random, ts_board *board) {
    int reach = random_one_in(random, 4)
                    ? random_between(random, 6, random_one_in(random, 4) ? 40 : 12)
                    : random_between(random, 1, 5);
    make_within(random, reach, board);
}

void rules_extreme(struct random *random, ts_board *board) {
    static const int reaches[] = {4, 10, 30, 100, 1000, 30000, INT_MAX, INT_MAX};
    make_within(random, reaches[random_below(random, sizeof reaches / sizeof *reaches)], board);
}

void rules_uniform(struct random *random, ts_board *board) {
    make_in_style(
        (struct style){.random = random, .reach = INT_MAX, .density = 16, .is_uniform = true},
        board);
}

void rules_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    struct random random = random_seeded(hash_bytes(bytes, size));
    if (size == 0)
        board_copy(board, first_board());
    else
        rules_small(&random, board);
}
