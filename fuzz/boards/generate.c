#include "fuzz/boards/generate.h"

// In the units of a puzzle's work().
enum { FIRST_WORK = 5000000, WORK_A_BOARD = 200000, WORK_OF_A_STEP = 100 };
// Known features are forgotten after this many boards, so the easy ones come round again.
enum { NOVELTY_SPAN = 1024 };

struct generator generator_new(const struct puzzle *puzzle, uint64_t seed) {
    return (struct generator){.puzzle = puzzle,
                              .random = random_seeded(seed),
                              .board = board_new(puzzle->rules),
                              .archive = must_allocate(1, archive_size(puzzle->rules))};
}

void generator_free(struct generator *generator) {
    free(generator->board);
    free(generator->archive);
}

// Returns whether the board is legal.
static bool try_next(struct generator *generator, ts_board *board, struct features *features) {
    archive_next(generator->archive, &generator->random, false, board);
    generator->puzzle->features(board, features);
    generator->spent += (uint64_t)archive_note(generator->archive, board, features);
    if (generator->progress)
        ++*generator->progress;
    return generator->puzzle->rules->is_legal(board);
}

const ts_board *generate_longest(struct generator *generator) {
    while (!try_next(generator, generator->board, &(struct features){0}) ||
           generator->archive->source != FROM_LONGEST)
        continue;
    return generator->board;
}

// Of the archive's next few hundred boards, the one with the most features that no earlier one had.
// Far past the limit a program can be wrong in most ways and still print -1, so those come last.
const ts_board *generate_guided(struct generator *generator, int limit) {
    LOCAL_BOARD(board, generator->puzzle->rules);
    if (generator->made++ % NOVELTY_SPAN == 0)
        generator->known = (struct feature_set){0};
    struct feature_set chosen = {0};
    int most = -1;
    int ties = 0;
    for (uint64_t end = generator->spent + (generator->spent ? WORK_A_BOARD : FIRST_WORK);
         generator->spent < end || most < 0;) {
        struct features features;
        if (!try_next(generator, board, &features))
            continue;
        int fresh = features.answer - 1 > limit
                        ? 0
                        : 1 + features_count_new(&features.set, &generator->known);
        ties = fresh > most ? 1 : ties + (fresh == most);
        if (fresh < most || !random_one_in(&generator->random, ties))
            continue;
        most = fresh;
        chosen = features.set;
        board_copy(generator->board, board);
    }
    features_merge(&generator->known, &chosen);
    return generator->board;
}

static bool edit_legally(struct random *random, const ts_board *board, ts_board *edited,
                         bool keep_shape) {
    board_copy(edited, board);
    edit_repeatedly(random, edited, keep_shape, 4);
    return rules_of(board)->is_legal(edited);
}

static int distance(const struct walk *walk, const ts_board *board) {
    int answer = walk->answer_of(walk->solver, board);
    if (answer < walk->least)
        return walk->least - answer;
    return answer > walk->most ? answer - walk->most : 0;
}

bool climb_to_answer(const struct walk *walk, ts_board *board, long steps) {
    LOCAL_BOARD(edited, rules_of(board));
    // A step down by d is taken one time in odds^d. The best odds differ from puzzle to puzzle.
    int odds = 4 << 2 * random_below(walk->random, 6);
    int away = distance(walk, board);
    for (; away > 0 && steps > 0; steps--) {
        if (!edit_legally(walk->random, board, edited, walk->keep_shape))
            continue;
        int next = distance(walk, edited);
        steps -= work_of(edited) / WORK_OF_A_STEP;
        int drop = next - away;
        while (drop > 0 && random_one_in(walk->random, odds))
            drop--;
        if (drop <= 0) {
            board_copy(board, edited);
            away = next;
        }
    }
    return away == 0;
}

void walk_at_random(const struct walk *walk, ts_board *board, int steps) {
    LOCAL_BOARD(edited, rules_of(board));
    for (; steps > 0; steps--) {
        if (!edit_legally(walk->random, board, edited, walk->keep_shape))
            continue;
        if (distance(walk, edited) == 0)
            board_copy(board, edited);
        steps -= work_of(edited) / (100 * WORK_OF_A_STEP);
    }
}
