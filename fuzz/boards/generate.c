#include "fuzz/boards/generate.h"

// In the units of a survey's work.
enum { FIRST_WORK = 5000000, WORK_A_BOARD = 200000 };
// Known features are forgotten after this many boards, so the easy ones come round again.
enum { NOVELTY_SPAN = 1024 };

struct generator generator_new(const struct puzzle *puzzle, uint64_t seed) {
    struct generator generator = {.puzzle = puzzle,
                                  .random = random_seeded(seed),
                                  .board = board_new(puzzle->rules),
                                  .archive = must_allocate(1, archive_size(puzzle->rules))};
    for (int i = 0; puzzle->sample && puzzle->sample(i, generator.board); i++)
        archive_add(generator.archive, FROM_ENGINE, generator.board);
    generator.archive->work = 0;
    return generator;
}

void generator_free(struct generator *generator) {
    free(generator->board);
    free(generator->archive);
}

// Where boards are seldom legal or within a budget, the plainest stands in now and then.
static void find_next(struct generator *generator, ts_board *board) {
    enum { MOST_TRIES = 4096 };
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (generator->progress)
            ++*generator->progress;
        archive_next(generator->archive, &generator->random, false, board);
        if (archive_try(generator->archive, board) && rules_of(board)->is_legal(board))
            return;
    }
    generator->puzzle->decode(NULL, 0, board);
    archive_add(generator->archive, FROM_SMALL, board);
}

const ts_board *generate_next(struct generator *generator) {
    find_next(generator, generator->board);
    return generator->board;
}

// Of the archive's next few hundred boards, the one with the most features that no earlier one had.
// Far past the limit a program can be wrong in most ways and still print -1, so those come last.
const ts_board *generate_guided(struct generator *generator, int limit) {
    const struct archive *archive = generator->archive;
    LOCAL_BOARD(board, generator->puzzle->rules);
    if (generator->made++ % NOVELTY_SPAN == 0)
        generator->known = (struct feature_set){0};
    struct feature_set chosen = {0};
    int most = -1;
    int ties = 0;
    for (uint64_t end = archive->work + (archive->work ? WORK_A_BOARD : FIRST_WORK);
         archive->work < end;) {
        find_next(generator, board);
        int fresh = archive->features.answer - 1 > limit
                        ? 0
                        : 1 + features_count_new(&archive->features.set, &generator->known);
        ties = fresh > most ? 1 : ties + (fresh == most);
        if (fresh < most || !random_one_in(&generator->random, ties))
            continue;
        most = fresh;
        chosen = archive->features.set;
        board_copy(generator->board, board);
    }
    features_merge(&generator->known, &chosen);
    return generator->board;
}
