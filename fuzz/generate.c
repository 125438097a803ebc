#include "fuzz/generate.h"

#include <stdlib.h>

enum {
    CLIMB_STEPS = 1500,
    WALK_STEPS = 3,
    // After each this many boards a climb yields one board more, so long runs stay quick.
    THRIFT = 512,
    // Known features are forgotten after this many boards, so the easy ones come round again.
    NOVELTY_SPAN = 1024,
};

void generator_start(struct generator *generator, const struct puzzle *puzzle, int limit,
                     uint64_t seed) {
    *generator =
        (struct generator){.puzzle = puzzle, .limit = limit, .random = random_seeded(seed)};
}

static struct aim draw_aim(struct generator *generator) {
    struct random *random = &generator->random;
    const struct puzzle *puzzle = generator->puzzle;
    int measures = 0;
    while (puzzle->measure_names[measures])
        measures++;
    struct aim aim = {.answer = AIM_NONE, .measure = AIM_NONE};
    aim.keep_shape = random_one_in(random, 2);
    aim.novelty = random_one_in(random, 2);
    if (!aim.novelty || random_one_in(random, 4))
        aim.measure = random_below(random, measures);
    if (generator->limit != UNLIMITED && random_one_in(random, 2))
        aim.answer = generator->limit + random_between(random, -1, 1);
    else if (generator->limit != UNLIMITED && !random_one_in(random, 4))
        aim.answer = random_between(random, 0, generator->limit);
    else if (random_one_in(random, 2))
        aim.answer = random_edgy(random, 0, puzzle->long_answer, 8);
    if (aim.answer == 0)
        aim.answer = NO_WIN;
    return aim;
}

static int score(const struct generator *generator, const ts_board *board) {
    struct aim aim = generator->aim;
    struct survey survey;
    generator->puzzle->survey(board, &survey);
    int points = aim.measure == AIM_NONE ? 0 : survey.measures[aim.measure];
    if (aim.novelty)
        points += 2 * features_count_new(&survey.features, &generator->known);
    // On a board that cannot be won, little that a search does decides the answer.
    int miss = aim.answer == AIM_NONE ? survey.answer == NO_WIN
               : aim.answer == NO_WIN ? survey.answer != NO_WIN
                                      : abs(survey.answer - aim.answer);
    return points - 10000 * miss;
}

static bool edit_legally(const struct puzzle *puzzle, struct random *random, const ts_board *board,
                         ts_board *edited, bool keep_shape) {
    *edited = *board;
    do
        puzzle->edit(random, edited, keep_shape);
    while (random_one_in(random, 4));
    return puzzle->rules->is_legal(edited);
}

static void climb(struct generator *generator, int steps) {
    int best = score(generator, &generator->board);
    for (int step = 0; step < steps; step++) {
        ts_board edited;
        if (!edit_legally(generator->puzzle, &generator->random, &generator->board, &edited,
                          generator->aim.keep_shape))
            continue;
        int points = score(generator, &edited);
        if (points >= best) {
            best = points;
            generator->board = edited;
        }
    }
}

void generate_aimed(struct generator *generator, ts_board *board) {
    const struct puzzle *puzzle = generator->puzzle;
    if (generator->made % NOVELTY_SPAN == 0)
        generator->known = (struct features){0};
    if (generator->boards_left == 0) {
        generator->boards_left = 1 + generator->made / THRIFT;
        generator->aim = draw_aim(generator);
        puzzle->sketch(&generator->random, &generator->board);
        climb(generator, CLIMB_STEPS >> random_below(&generator->random, 4));
    } else {
        // A walk from the summit. It keeps only the answer, so that it rarely stands still.
        generator->aim = (struct aim){generator->aim.answer, AIM_NONE, false, false};
        uint64_t before = board_hash(puzzle, &generator->board);
        for (int tries = 0; tries < 16 && board_hash(puzzle, &generator->board) == before; tries++)
            climb(generator, WALK_STEPS);
    }
    struct survey survey;
    puzzle->survey(&generator->board, &survey);
    features_merge(&generator->known, &survey.features);
    generator->boards_left--;
    generator->made++;
    *board = generator->board;
}

static int distance(ts_workspace *fast, const ts_board *board, int least, int most) {
    int answer = ts_solve(fast, board, TS_NO_LIMIT, NULL).moves;
    return answer < least ? least - answer : answer > most ? answer - most : 0;
}

bool climb_to_answer(const struct puzzle *puzzle, struct random *random, ts_workspace *fast,
                     ts_board *board, int least, int most, long steps, bool keep_shape) {
    // A step down by d is taken one time in odds^d. The best odds differ from puzzle to puzzle.
    int odds = 4 << 2 * random_below(random, 6);
    int away = distance(fast, board, least, most);
    for (; away > 0 && steps > 0; steps--) {
        ts_board edited;
        if (!edit_legally(puzzle, random, board, &edited, keep_shape))
            continue;
        int next = distance(fast, &edited, least, most);
        int drop = next - away;
        while (drop > 0 && random_one_in(random, odds))
            drop--;
        if (drop <= 0) {
            *board = edited;
            away = next;
        }
    }
    return away == 0;
}

void wander(const struct puzzle *puzzle, struct random *random, ts_workspace *fast, ts_board *board,
            int least, int most, int steps, bool keep_shape) {
    for (; steps > 0; steps--) {
        ts_board edited;
        if (edit_legally(puzzle, random, board, &edited, keep_shape) &&
            distance(fast, &edited, least, most) == 0)
            *board = edited;
    }
}
