#include "tool/judge/board_order.h"

#include "tool/corpus/corpus.h"

// The corpus leads. Once its best boards are spent, each adds less than a fresh board would,
// so from there the two take turns.
enum { CORPUS_LEAD = 100 };

bool lineup_open(struct lineup *lineup, const struct puzzle *puzzle, const struct problem *problem,
                 const char *saved_folder, uint64_t seed, struct trouble *trouble) {
    *lineup = (struct lineup){.saved.puzzle = puzzle, .corpus.puzzle = puzzle};
    generator_start(&lineup->generator, puzzle, problem->limit, seed);
    struct strings names = {0};
    list_folder(saved_folder, &names);
    // The failures go before any other tests that are there, and the newest goes first.
    for (int is_hack = 1; is_hack >= 0; is_hack--)
        for (size_t i = 0; i < names.count; i++) {
            const char *name = names.items[is_hack ? names.count - 1 - i : i];
            if (ends_with(name, ".in") && starts_with(name, "hack-") == is_hack)
                collection_load_file(&lineup->saved, path_of("%s/%s", saved_folder, name).text,
                                     &(struct trouble){0});
        }
    strings_free(&names);
    collection_keep_legal(&lineup->saved);
    return corpus_load_strongest(&lineup->corpus, problem, trouble);
}

void lineup_next(struct lineup *lineup, ts_board *board) {
    do {
        bool is_corpus_turn = lineup->corpus_taken < CORPUS_LEAD || lineup->given % 2 == 0;
        if (lineup->saved_taken < lineup->saved.count)
            *board = lineup->saved.items[lineup->saved_taken++].board;
        else if (is_corpus_turn && lineup->corpus_taken < lineup->corpus.count)
            *board = lineup->corpus.items[lineup->corpus_taken++].board;
        else
            generate_aimed(&lineup->generator, board);
    } while (!hashes_add(&lineup->seen, board_hash(lineup->corpus.puzzle, board)));
    lineup->given++;
}

void lineup_close(struct lineup *lineup) {
    collection_free(&lineup->saved);
    collection_free(&lineup->corpus);
    hashes_free(&lineup->seen);
}
