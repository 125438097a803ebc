#include "tool/judge/judge.h"

#include "tool/boards/corpus.h"

// The corpus leads. Once its best boards are spent, each adds less than a fresh board would,
// so from there the two take turns.
enum { CORPUS_LEAD = 100, MOST_REPEATS = 1000 };

// The failures go before any other tests that are there, and the newest goes first.
static void load_saved(struct collection *saved, const char *folder) {
    g_autoptr(GPtrArray) paths = list_starting_with(folder, "");
    for (int is_hack = 1; is_hack >= 0; is_hack--)
        for (guint i = 0; i < paths->len; i++) {
            const char *path = paths->pdata[is_hack ? paths->len - 1 - i : i];
            if (g_str_has_suffix(path, ".in") &&
                g_str_has_prefix(base_name(path), "hack-") == is_hack)
                collection_load_file(saved, path, NULL);
        }
    collection_keep_legal(saved);
}

bool board_order_open(struct board_order *order, const struct puzzle *puzzle,
                      const struct problem *problem, const char *saved_folder, uint64_t seed,
                      GError **error) {
    *order = (struct board_order){
        .saved = collection_new(puzzle), .corpus = collection_new(puzzle), .seen = hashes_new()};
    generator_start(&order->generator, puzzle, problem->limit, seed);
    if (saved_folder)
        load_saved(order->saved, saved_folder);
    return corpus_load_strongest(order->corpus, problem, error);
}

const ts_board *board_order_next(struct board_order *order) {
    for (int repeats = 0; repeats < MOST_REPEATS; repeats++) {
        bool is_corpus_turn = order->corpus_taken < CORPUS_LEAD || order->given % 2 == 0;
        const ts_board *board;
        if (order->saved_taken < collection_count(order->saved))
            board = entry_at(order->saved, order->saved_taken++)->board;
        else if (is_corpus_turn && order->corpus_taken < collection_count(order->corpus))
            board = entry_at(order->corpus, order->corpus_taken++)->board;
        else
            board = generate_aimed(&order->generator);
        if (hashes_add(order->seen, board_hash(board))) {
            order->given++;
            return board;
        }
    }
    return NULL;
}

void board_order_close(struct board_order *order) {
    collection_free(order->saved);
    collection_free(order->corpus);
    generator_end(&order->generator);
    g_hash_table_unref(order->seen);
}
