#include "fuzz/boards/generate.h"

#include "fuzz/boards/allocate.h"

enum {
    CLIMB_STEPS = 1500,
    WALK_STEPS = 3,
    // After each this many boards a climb yields one board more, so long runs stay quick.
    BOARDS_PER_EXTRA_WALK = 512,
    // Known features are forgotten after this many boards, so the easy ones come round again.
    NOVELTY_SPAN = 1024,
    // In the units of a puzzle's work().
    FIRST_WORK = 5000000,
    WORK_A_BOARD = 50000,
    WORK_OF_A_STEP = 100,
};

void generator_start(struct generator *generator, const struct puzzle *puzzle, int limit,
                     uint64_t seed) {
    *generator = (struct generator){.puzzle = puzzle,
                                    .limit = limit,
                                    .random = random_seeded(seed),
                                    .board = board_new(puzzle->rules)};
    if (puzzle->work)
        generator->archive = must_allocate(1, archive_size(puzzle->rules));
}

void generator_end(struct generator *generator) {
    free(generator->board);
    free(generator->archive);
}

static struct objective choose_objective(struct generator *generator) {
    struct random *random = &generator->random;
    const struct puzzle *puzzle = generator->puzzle;
    int measures = 0;
    while (puzzle->measure_names[measures])
        measures++;
    struct objective objective = {.answer = ANY_VALUE, .measure = ANY_VALUE};
    objective.keep_shape = random_one_in(random, 2);
    objective.novelty = random_one_in(random, 2);
    if (measures > 0 && (!objective.novelty || random_one_in(random, 4)))
        objective.measure = random_below(random, measures);
    if (generator->limit != NO_LIMIT && random_one_in(random, 2))
        objective.answer = generator->limit + random_between(random, -1, 1);
    else if (generator->limit != NO_LIMIT && !random_one_in(random, 4))
        objective.answer = random_between(random, 0, generator->limit);
    else if (random_one_in(random, 2))
        objective.answer = random_edgy(random, 0, puzzle->long_answer, 8);
    if (objective.answer == 0)
        objective.answer = NO_WIN;
    return objective;
}

static int score(const struct generator *generator, const ts_board *board) {
    struct objective objective = generator->objective;
    struct features features;
    generator->puzzle->features(board, &features);
    int points = objective.measure == ANY_VALUE ? 0 : features.measures[objective.measure];
    if (objective.novelty)
        points += 2 * features_count_new(&features.set, &generator->known);

    int miss = abs(features.answer - objective.answer);
    if (objective.answer == NO_WIN)
        miss = features.answer != NO_WIN;
    // On a board that cannot be won, little that a search does decides the answer.
    if (objective.answer == ANY_VALUE)
        miss = features.answer == NO_WIN;
    return points - 10000 * miss;
}

static bool edit_legally(struct random *random, const ts_board *board, ts_board *edited,
                         bool keep_shape) {
    board_copy(edited, board);
    edit_repeatedly(random, edited, keep_shape, 4);
    return rules_of(board)->is_legal(edited);
}

static void climb(struct generator *generator, int steps) {
    LOCAL_BOARD(edited, generator->puzzle->rules);
    int best = score(generator, generator->board);
    for (int step = 0; step < steps; step++) {
        if (!edit_legally(&generator->random, generator->board, edited,
                          generator->objective.keep_shape))
            continue;
        int points = score(generator, edited);
        if (points >= best) {
            best = points;
            board_copy(generator->board, edited);
        }
    }
}

const ts_board *generate_from(struct generator *generator, enum source_of_boards source) {
    struct features features;
    do {
        generator->spent += (uint64_t)archive_step(generator->archive, &generator->random,
                                                   generator->board, &features);
        if (generator->progress)
            ++*generator->progress;
    } while (generator->archive->source != source);
    return generator->board;
}

// The archive moves on between two boards, so that they differ by more than an edit.
static const ts_board *generate_by_archive(struct generator *generator) {
    for (uint64_t end = generator->spent + WORK_A_BOARD;
         generator->spent < end || generator->spent < FIRST_WORK;)
        generate_from(generator, FROM_LONGEST);
    return generate_from(generator, (enum source_of_boards)random_between(
                                        &generator->random, FROM_SMALL, FROM_MEASURE));
}

const ts_board *generate_guided(struct generator *generator) {
    const struct puzzle *puzzle = generator->puzzle;
    if (generator->archive)
        return generate_by_archive(generator);
    if (generator->made % NOVELTY_SPAN == 0)
        generator->known = (struct feature_set){0};

    if (generator->boards_left == 0) {
        generator->boards_left = 1 + generator->made / BOARDS_PER_EXTRA_WALK;
        generator->objective = choose_objective(generator);
        puzzle->make_extreme(&generator->random, generator->board);
        climb(generator, CLIMB_STEPS >> random_below(&generator->random, 4));
    } else {
        // A walk from the summit. It keeps only the answer, so that it rarely stands still.
        generator->objective =
            (struct objective){generator->objective.answer, ANY_VALUE, false, false};
        uint64_t before = board_hash(generator->board);
        for (int tries = 0; tries < 16 && board_hash(generator->board) == before; tries++)
            climb(generator, WALK_STEPS);
    }

    struct features features;
    puzzle->features(generator->board, &features);
    features_merge(&generator->known, &features.set);
    generator->boards_left--;
    generator->made++;
    return generator->board;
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
