// A slow program gets some fifty boards, so their order is the verdict.
//
//   1. SAVED    the samples, and what failed before
//   2. TURNS    the smallest board for each turn in the output, such as the last answer inside a
//               limit; and with costs, those whose shortest play is not the cheapest
//   3. STRONG   the best of the corpus, or small boards in bulk
//   4. LARGE    boards at the full bounds
//   5.          the rest of the strong boards, in turn with fresh ones
//
// Steps 1, 2 and 4 are always tried. A built-in puzzle's corpus stands for steps 2 and 4 too.
#include "tool/boards/corpus.h"
#include "tool/contest/judge/judge.h"

// The corpus leads. Once its best boards are spent, each adds less than a fresh board would,
// so from there the two take turns.
enum { CORPUS_LEAD = 100, MOST_REPEATS = 1000, GUIDED_ONE_IN = 64 };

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

size_t size_of_entry(const struct entry *entry) {
    return text_length(entry->board) + (size_t)larger(entry->answer, 0);
}

int by_size_of_entry(const void *one, const void *other) {
    size_t sizes[2] = {size_of_entry(*(struct entry *const *)one),
                       size_of_entry(*(struct entry *const *)other)};
    return (sizes[0] > sizes[1]) - (sizes[0] < sizes[1]);
}

enum turn {
    NO_WIN_TURN,
    WIN_IN_0,
    WIN_IN_1,
    LAST_INSIDE,
    FIRST_OUTSIDE,
    FIRST_DEARER,
    TURN_COUNT = FIRST_DEARER + MOVE_ORDERS
};

struct sifting {
    const struct problem *problem;
    struct entry turns[TURN_COUNT]; // the smallest so far
    int short_plays[24];            // how many boards have been kept for each short answer
    bool has_limit;                 // on some board, a long play prints as no win
};

static bool is_at_turn(const struct sifting *sifting, const struct entry *entry,
                       unsigned dearer_orders, enum turn turn) {
    if (turn >= FIRST_DEARER)
        return dearer_orders >> (turn - FIRST_DEARER) & 1;
    if (turn < LAST_INSIDE)
        return entry->answer == (int)turn - 1;
    int inside = entry->answer - (turn == FIRST_OUTSIDE);
    return sifting->has_limit && inside >= 0 &&
           !prints_as_no_win(sifting->problem, entry->board, inside) &&
           prints_as_no_win(sifting->problem, entry->board, inside + 1);
}

static void note_turns(struct sifting *sifting, const struct entry *entry, unsigned dearer_orders) {
    enum { VERY_LONG = 1000000 };
    sifting->has_limit =
        sifting->has_limit || prints_as_no_win(sifting->problem, entry->board, VERY_LONG);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++) {
        struct entry *best = &sifting->turns[turn];
        if ((best->board && size_of_entry(best) <= size_of_entry(entry)) ||
            !is_at_turn(sifting, entry, dearer_orders, turn))
            continue;
        free(best->board);
        *best = (struct entry){.board = board_duplicate(entry->board), .answer = entry->answer};
    }
}

// A program may manage only ten boards a second, so they are sifted in this process first. Those
// with a new feature are kept, and a few more for each short play.
static void sift(struct generator *generator, struct sifting *sifting, struct collection *found) {
    enum { WORK = 60000000, SECONDS = 2, FOR_A_LIMIT = 4 };
    enum { FOR_EACH_SHORT_PLAY = 6, SMALL_BOARDS = 3000 };
    int small_boards = 0;
    g_autoptr(GHashTable) seen = hashes_new();
    double start = now();
    for (int times = 1; generator->spent < (uint64_t)times * WORK &&
                        now() < start + times * SECONDS && !stop_requested();) {
        struct features features;
        // Costly boards soon take most of the archive's work, so cheap ones have some to
        // themselves.
        bool is_small = small_boards++ < SMALL_BOARDS && generator->spent < WORK / 2;
        if (is_small)
            generator->puzzle->small(&generator->random, generator->board);
        else
            archive_next(generator->archive, &generator->random, false, generator->board);
        if (is_small && !hashes_add(seen, board_hash(generator->board)))
            continue;
        generator->puzzle->features(generator->board, &features);
        generator->archive->source = is_small ? FROM_SMALL : generator->archive->source;
        generator->spent += (uint64_t)archive_note(generator->archive, generator->board, &features);
        if (!generator->puzzle->rules->is_legal(generator->board))
            continue;
        note_turns(sifting, &(struct entry){.board = generator->board, .answer = features.answer},
                   features.dearer_orders);
        bool is_short = (size_t)features.answer < G_N_ELEMENTS(sifting->short_plays);
        struct entry *entry =
            features_count_new(&features.set, &generator->known) ||
                    (is_short && sifting->short_plays[features.answer] < FOR_EACH_SHORT_PLAY)
                ? collection_add(found, generator->board, NULL)
                : NULL;
        if (entry)
            entry->answer = features.answer;
        if (entry && is_short)
            sifting->short_plays[features.answer]++;
        features_merge(&generator->known, &features.set);
        times = sifting->has_limit &&
                        !(sifting->turns[LAST_INSIDE].board && sifting->turns[FIRST_OUTSIDE].board)
                    ? FOR_A_LIMIT
                    : 1;
    }
}

// The strong boards go from small to large in several passes, so that a short search meets every
// size.
static void find_strong_boards(struct board_order *order, const struct problem *problem) {
    enum { BOARDS_A_PASS = 14 };
    g_autoptr(Collection) found = collection_new(order->generator.puzzle);
    struct sifting sifting = {.problem = problem};
    sift(&order->generator, &sifting, found);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++) {
        if (sifting.turns[turn].board)
            collection_add(order->steps[TURNS], sifting.turns[turn].board, NULL);
        free(sifting.turns[turn].board);
    }
    g_ptr_array_sort(found->entries, by_size_of_entry);
    size_t count = collection_count(found);
    size_t passes = count / BOARDS_A_PASS + 1;
    for (size_t pass = 0; pass < passes; pass++)
        for (size_t i = (passes / 2 + pass) % passes; i < count; i += passes) {
            struct entry *added =
                collection_add(order->steps[STRONG], entry_at(found, i)->board, NULL);
            if (added)
                added->answer = entry_at(found, i)->answer;
        }
}

struct board_order *board_order_new(const struct puzzle *puzzle, const struct problem *problem,
                                    const char *saved_folder, uint64_t seed, GError **error) {
    struct board_order *order =
        lasting(NEW(struct board_order, problem, .generator = generator_new(puzzle, seed),
                    .seen = hashes_new(), .edited = board_new(puzzle->rules)));
    for (enum step step = SAVED; step < (puzzle->large ? LARGE : STEPS); step++)
        order->steps[step] = collection_new(puzzle);
    if (saved_folder)
        load_saved(order->steps[SAVED], saved_folder);
    if (saved_folder && puzzle->large)
        load_saved(order->steps[SAVED], SAMPLES_FOLDER);
    if (!corpus_load_strongest(order->steps[STRONG], problem, error))
        return NULL;
    if (puzzle->large)
        find_strong_boards(order, problem);
    return order;
}

// A fresh one, or a few edits of a board of the corpus or of the last guided one.
static const ts_board *cheap_board(struct board_order *order) {
    const struct puzzle *puzzle = order->generator.puzzle;
    struct random *random = &order->generator.random;
    int kept = (int)collection_count(order->steps[STRONG]);
    do {
        int kind = random_below(random, 8);
        if (kind < 3 || kept == 0 || order->generator.spent == 0)
            (kind == 0 && puzzle->small ? puzzle->small : puzzle->make_extreme)(random,
                                                                                order->edited);
        else
            board_copy(
                order->edited,
                kind < 5
                    ? order->generator.board
                    : entry_at(order->steps[STRONG], (size_t)random_below(random, kept))->board);
        for (int edits = random_between(random, 1, 4); edits > 0; edits--)
            puzzle->edit(random, order->edited, false);
    } while (!puzzle->rules->is_legal(order->edited));
    return order->edited;
}

// NULL when the step has no more.
static const ts_board *take(struct board_order *order, enum step step) {
    const struct puzzle *puzzle = order->generator.puzzle;
    if (!order->steps[step]) {
        order->steps[step] = collection_new(puzzle);
        g_autoptr(GPtrArray) large = large_boards(puzzle);
        FOR_EACH (const ts_board *, board, large)
            collection_add(order->steps[step], board, NULL);
    }
    return order->taken[step] < collection_count(order->steps[step])
               ? entry_at(order->steps[step], order->taken[step]++)->board
               : NULL;
}

static const ts_board *next_in_order(struct board_order *order, bool is_in_hurry, bool is_late) {
    bool strong_lead = !is_late && order->taken[STRONG] < CORPUS_LEAD;
    const ts_board *board = take(order, SAVED);
    board = board ? board : take(order, TURNS);
    board = board || !strong_lead || is_in_hurry ? board : take(order, STRONG);
    board = board ? board : take(order, LARGE);
    if (board || is_late)
        return board;
    board = strong_lead || order->given % 2 == 0 ? take(order, STRONG) : NULL;
    if (board)
        return board;
    return order->are_cheap && order->given % GUIDED_ONE_IN != 1
               ? cheap_board(order)
               : generate_guided(&order->generator, order->problem->limit);
}

const ts_board *board_order_next(struct board_order *order, bool is_in_hurry, bool is_late) {
    for (int repeats = 0; repeats < MOST_REPEATS; repeats++) {
        const ts_board *board = next_in_order(order, is_in_hurry, is_late);
        if (!board)
            break;
        if (rules_of(board)->is_legal(board) && hashes_add(order->seen, board_hash(board))) {
            order->given++;
            return board;
        }
    }
    return NULL;
}

bool has_boards_due(const struct board_order *order) {
    for (enum step step = SAVED; step < STEPS; step++)
        if (step != STRONG &&
            (!order->steps[step] || order->taken[step] < collection_count(order->steps[step])))
            return true;
    return false;
}

// Inputs grow from one case to many, and start again. A costly board has one to itself, since a
// real test seldom holds many such.
bool may_share_input(const struct problem *problem, size_t input, size_t cases,
                     const ts_board *board) {
    enum { DOUBLINGS = 7 };
    return cases < MIN((size_t)problem->cases, (size_t)1 << input % DOUBLINGS) &&
           work_of(board) < COSTLY_WORK;
}

// What the cases use up together, such as a queue that is never rewound, runs out only here.
void fill_input(const struct board_order *order, const struct problem *problem, GPtrArray *cases) {
    enum { MOST_WORK = 20000000, MOST_CASES = 64 };
    const ts_board *costliest = NULL;
    FOR_EACH (struct entry *, entry, order->steps[LARGE]->entries) {
        const ts_board *board = entry->board;
        costliest = !costliest || work_of(board) > work_of(costliest) ? board : costliest;
    }
    int count = costliest ? smaller(MIN(problem->cases, MOST_CASES),
                                    MOST_WORK / larger(work_of(costliest), 1))
                          : 0;
    for (int i = 0; count > 1 && i < count; i++)
        g_ptr_array_add(cases, board_duplicate(costliest));
}
