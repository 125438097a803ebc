#include "tool/judge/judge.h"

#include "tool/boards/corpus.h"

// The corpus leads. Once its best boards are spent, each adds less than a fresh board would,
// so from there the two take turns.
enum { CORPUS_LEAD = 100, MOST_REPEATS = 1000, AIMED_ONE_IN = 64 };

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

static size_t size_of(const struct entry *entry) {
    return text_length(entry->board) + (size_t)larger(entry->answer, 0);
}

static int by_size(const void *one, const void *other) {
    size_t sizes[2] = {size_of(*(struct entry *const *)one),
                       size_of(*(struct entry *const *)other)};
    return (sizes[0] > sizes[1]) - (sizes[0] < sizes[1]);
}

// A program may manage only ten boards a second, so they are sifted in this process first: those
// with a new feature are kept. The smallest lead. The others follow in several passes from small to
// large, so that a short search meets every size.
static void find_strong_boards(struct generator *generator, struct collection *boards) {
    enum { WORK = 60000000, SECONDS = 2, SMALLEST = 24, PASSES = 8 };
    g_autoptr(Collection) found = collection_new(generator->puzzle);
    struct features features;
    for (double end = now() + SECONDS;
         generator->spent < WORK && now() < end && !stop_requested();) {
        generator->spent +=
            (uint64_t)drift_step(generator->drift, &generator->random, generator->board, &features);
        struct entry *entry = features_count_new(&features.set, &generator->known)
                                  ? collection_add(found, generator->board, NULL)
                                  : NULL;
        if (entry)
            entry->answer = features.answer;
        features_merge(&generator->known, &features.set);
    }
    g_ptr_array_sort(found->entries, by_size);
    size_t count = collection_count(found);
    for (size_t i = 0; i < MIN(count, SMALLEST); i++)
        collection_add(boards, entry_at(found, i)->board, NULL);
    for (size_t pass = 0; pass < PASSES; pass++)
        for (size_t i = (count + PASSES - 1 - pass) % PASSES; i < count; i += PASSES)
            collection_add(boards, entry_at(found, i)->board, NULL);
}

bool board_order_open(struct board_order *order, const struct puzzle *puzzle,
                      const struct problem *problem, const char *saved_folder, uint64_t seed,
                      GError **error) {
    *order = (struct board_order){.saved = collection_new(puzzle),
                                  .corpus = collection_new(puzzle),
                                  .seen = hashes_new(),
                                  .edited = board_new(puzzle->rules)};
    generator_start(&order->generator, puzzle, problem->limit, seed);
    if (saved_folder)
        load_saved(order->saved, saved_folder);
    if (!corpus_load_strongest(order->corpus, problem, error))
        return false;
    if (order->generator.drift)
        find_strong_boards(&order->generator, order->corpus);
    return true;
}

// A fresh one, or a few edits of a board of the corpus or of the last aimed one.
static const ts_board *cheap_board(struct board_order *order) {
    const struct puzzle *puzzle = order->generator.puzzle;
    struct random *random = &order->generator.random;
    int kept = (int)collection_count(order->corpus);
    do {
        int kind = random_below(random, 8);
        if (kind < 3 || kept == 0 || order->generator.made == 0)
            (kind == 0 && puzzle->small ? puzzle->small : puzzle->sketch)(random, order->edited);
        else
            board_copy(order->edited,
                       kind < 5
                           ? order->generator.board
                           : entry_at(order->corpus, (size_t)random_below(random, kept))->board);
        for (int edits = random_between(random, 1, 4); edits > 0; edits--)
            puzzle->edit(random, order->edited, false);
    } while (!puzzle->rules->is_legal(order->edited));
    return order->edited;
}

const ts_board *board_order_next(struct board_order *order) {
    for (int repeats = 0; repeats < MOST_REPEATS; repeats++) {
        bool is_corpus_turn = order->corpus_taken < CORPUS_LEAD || order->given % 2 == 0;
        const ts_board *board;
        if (order->saved_taken < collection_count(order->saved))
            board = entry_at(order->saved, order->saved_taken++)->board;
        else if (is_corpus_turn && order->corpus_taken < collection_count(order->corpus))
            board = entry_at(order->corpus, order->corpus_taken++)->board;
        else if (order->are_cheap && order->given % AIMED_ONE_IN != 1)
            board = cheap_board(order);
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
    free(order->edited);
    generator_end(&order->generator);
    g_hash_table_unref(order->seen);
}
