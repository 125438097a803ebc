// A slow program gets some fifty boards, so their order is the verdict.
//
//   1. SAVED    the samples, and what failed before
//   2. TURNS    the smallest board for each turn in the output, such as the last answer inside a
//               limit; and with costs, those whose shortest play is not the cheapest
//   3. STRONG   the best hundred of the corpus, or of small boards made in bulk
//   4. LARGE    boards that are as large as can be
//   5.          the rest of the strong boards, in turn with fresh ones
//
// The first four steps are *due*: they are tried however short the time or busy the machine.
#include "tool/boards/corpus.h"
#include "tool/contest/judge/judge.h"

// The corpus leads. Once its best boards are spent, each adds less than a fresh board would,
// so from there the two take turns.
enum { CORPUS_LEAD = 100, MOST_REPEATS = 200, GUIDED_ONE_IN = 64 };

// The failures go before any other tests that are there, and the newest goes first. Those of
// another built-in puzzle may lie in the same folder.
static void load_saved(struct collection *saved, const char *folder) {
    g_autoptr(GPtrArray) paths = path_exists(folder) ? find_files(folder, ".in") : strings_new();
    for (int is_hack = 1; is_hack >= 0; is_hack--)
        for (guint i = 0; i < paths->len; i++) {
            const char *path = paths->pdata[is_hack ? paths->len - 1 - i : i];
            if (g_str_has_prefix(base_name(path), "hack-") != is_hack)
                continue;
            const struct puzzle *puzzle = saved->puzzle;
            g_autoptr(GPtrArray) boards = read_any_boards(path, &puzzle);
            FOR_EACH_WHILE (const ts_board *, board, boards, puzzle == saved->puzzle)
                if (puzzle->rules->is_legal(board))
                    collection_add(saved, board, path);
                else
                    bad_input("%s has a board that is not legal, so no program can be "
                              "judged on it; 'twinsolve validate' says why",
                              path);
        }
}

struct board_order *board_order_new(const struct puzzle *puzzle, const struct problem *problem,
                                    const char *saved_folder, uint64_t seed) {
    struct board_order *order =
        lasting(NEW(struct board_order, problem, .generator = generator_new(puzzle, seed),
                    .seen = hashes_new(), .edited = board_new(puzzle->rules)));
    for (enum step step = SAVED; step < (puzzle->large ? LARGE : STEPS); step++)
        order->steps[step] = collection_new(puzzle);
    if (saved_folder)
        load_saved(order->steps[SAVED], saved_folder);
    corpus_load_strongest(order->steps[STRONG], problem);
    g_autoptr(GPtrArray) samples = sample_boards(puzzle);
    FOR_EACH_WHILE (const ts_board *, board, samples, saved_folder)
        collection_add(order->steps[SAVED], board, NULL);
    if (puzzle->file)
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
        if (kind < 3 || kept == 0 || order->generator.archive->work == 0)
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
    } while (
        !is_usable(order->edited,
                   larger(USUAL_BUDGET, (int)MIN(order->generator.archive->work / 1024, 1 << 20))));
    return order->edited;
}

// Guided boards are much alike, since they are edits of a few. Chance has other blind spots.
static const ts_board *random_board(struct board_order *order) {
    enum { TRIES_FOR_A_PLAY = 8 };
    const struct puzzle *puzzle = order->generator.puzzle;
    struct random *random = &order->generator.random;
    int tries = 0;
    do
        make_usable(random_one_in(random, 2) ? puzzle->uniform : puzzle->make_extreme, random,
                    USUAL_BUDGET, order->edited);
    while (quick_answer(order->edited) < 2 && ++tries < TRIES_FOR_A_PLAY);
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

static const ts_board *next_in_order(struct board_order *order, bool is_late) {
    const ts_board *board = take(order, SAVED);
    board = board ? board : take(order, TURNS);
    board = board || order->taken[STRONG] >= CORPUS_LEAD ? board : take(order, STRONG);
    board = board ? board : take(order, LARGE);
    if (board || is_late)
        return board;
    if (order->generator.puzzle->file && !order->are_cheap &&
        random_one_in(&order->generator.random, 2))
        return random_board(order);
    board = order->given % 2 == 0 ? take(order, STRONG) : NULL;
    if (board)
        return board;
    return order->are_cheap && order->given % GUIDED_ONE_IN != 1
               ? cheap_board(order)
               : generate_guided(&order->generator, order->problem->limit);
}

const ts_board *board_order_next(struct board_order *order, bool is_late) {
    for (int repeats = 0; repeats < MOST_REPEATS; repeats++) {
        const ts_board *board = next_in_order(order, is_late);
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
        if (!order->steps[step] ||
            order->taken[step] <
                MIN(collection_count(order->steps[step]), step == STRONG ? CORPUS_LEAD : SIZE_MAX))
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

static const ts_board *costliest_of(const struct collection *boards, const ts_board *costliest) {
    FOR_EACH (struct entry *, entry, boards->entries)
        costliest =
            !costliest || work_of(entry->board) > work_of(costliest) ? entry->board : costliest;
    return costliest;
}

// A stamp of one byte or of two comes round to its first value at the first of these cases, and is
// the same again at the others, whether or not it skips 0.
static bool is_where_stamp_wraps(int number) {
    return number == 256 || number == 512 || number == 767 || number == 65536;
}

void fill_input(const struct board_order *order, enum full_input kind, GPtrArray *cases) {
    enum { MOST_WORK = 20000000, MOST_CASES = 65536, CHEAP_WORK = 2000 };
    const ts_board *large =
        costliest_of(order->steps[LARGE], costliest_of(order->steps[STRONG], NULL));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (struct entry *, entry, order->steps[STRONG]->entries)
        if (kind == MOST_SMALL_CASES && work_of(entry->board) < CHEAP_WORK)
            g_ptr_array_add(others, entry->board);
    int64_t work = 0;
    for (int number = 1; large && number <= MIN(order->problem->cases, MOST_CASES); number++) {
        bool is_large = others->len == 0 || is_where_stamp_wraps(number);
        const ts_board *board = is_large ? large : others->pdata[(guint)number % others->len];
        work += others->len ? 0 : work_of(board) + 1;
        if (work > MOST_WORK)
            break;
        g_ptr_array_add(cases, board_duplicate(board));
    }
}
