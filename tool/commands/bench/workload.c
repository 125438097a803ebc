// The boards that the benchmark times.
#include "fuzz/boards/generate.h"
#include "tool/boards/corpus.h"
#include "tool/commands/bench/bench.h"

enum { CLIMB_STEPS = 20000, BOARDS_A_CLIMB = 32, WALK_STEPS = 40, CORPUS_WALK_STEPS = 8 };
enum { MOST_WORK = 6000000, LEAST_BOARDS = 16 };

void list_workloads(const struct puzzle *puzzle, GPtrArray *names) {
    g_autoptr(GPtrArray) own = strings_new();
    for (const struct workload *workload = puzzle->workloads; workload->name; workload++)
        strings_add_each(own, workload->name);
    strings_add(own, "corpus");
    strings_merge(names, own);
}

struct workload_source *find_workload(const struct puzzle *puzzle, const char *name) {
    for (const struct workload *workload = puzzle->workloads; workload->name; workload++)
        if (strcmp(workload->name, name) == 0)
            return lasting(
                NEW(struct workload_source, puzzle, workload->name, .workload = workload));
    if (strcmp(name, "corpus") != 0)
        return NULL;
    g_autoptr(Collection) corpus = collection_new(puzzle);
    corpus_load(corpus);
    if (collection_count(corpus) == 0)
        return NULL;
    g_autoptr(GPtrArray) boards = collection_boards(corpus);
    return lasting(NEW(struct workload_source, puzzle, "corpus", NULL,
                       copy_boards(boards, boards->len), true));
}

// A large struct is laid out again for each round, which takes far longer than a small board's
// search.
static size_t workload_capacity(const struct workload_source *source, const struct puzzle *puzzle) {
    if (source->boards && !source->has_walks)
        return source->boards->len;
    return puzzle->external->lend ? WORKLOAD_BOARDS / 16 : WORKLOAD_BOARDS;
}

struct filling {
    GPtrArray *boards;
    size_t capacity;
    bool only_legal;
    GHashTable *known; // or NULL to keep repeats
    long work;         // of making them, so far
};

static bool is_full(const struct filling *filling) {
    return filling->boards->len == filling->capacity ||
           filling->work > (filling->boards->len < LEAST_BOARDS ? 3 : 1) * (long)MOST_WORK;
}

static void keep(struct filling *filling, const ts_board *board) {
    if (filling->boards->len < filling->capacity &&
        (!filling->only_legal || rules_of(board)->is_legal(board)) &&
        (!filling->known || hashes_add(filling->known, board_hash(board))))
        g_ptr_array_add(filling->boards, board_duplicate(board));
}

static void generate_workload(struct filling *filling, const struct workload *workload,
                              struct solver *fast) {
    struct random random = random_seeded(0);
    struct walk walk = {&random,         solver_answer,  fast,
                        workload->least, workload->most, .keep_shape = true};
    LOCAL_BOARD(board, fast->puzzle->rules);
    // It gives up when boards are too rare, or when those that fit are all refused or known.
    for (long tries = 0, misses = 0;
         !is_full(filling) && tries < 100L * WORKLOAD_BOARDS && misses < 2000; tries++) {
        if (fast->activity)
            fast->activity->calls++;
        workload->generate(&random, board);
        struct survey survey = survey_of(board, budget_for_size(board));
        filling->work += survey.work;
        if (survey.answer == OVER_BUDGET ||
            distance_from_range(
                &walk, climb_to_answer(&walk, board, workload->climb ? CLIMB_STEPS : 0)) > 0)
            continue;
        size_t before = filling->boards->len;
        keep(filling, board);
        for (int i = 1; workload->climb && i < BOARDS_A_CLIMB; i++) {
            walk_at_random(&walk, board, WALK_STEPS);
            keep(filling, board);
        }
        misses = filling->boards->len > before ? 0 : misses + 1;
    }
}

// The climbs go on for as long as they gain. Then their boards are kept while they stay near the
// longest.
static void climb_for_workload(struct filling *filling, struct solver *fast) {
    enum { LEAST_WORK = 400000000, MOST_FIRST_WORK = 900000000, FIRST_BOARDS = 100000 };
    struct generator generator = generator_new(fast->puzzle, 0);
    const struct archive *archive = generator.archive;
    generator.progress = fast->activity ? &fast->activity->calls : NULL;
    uint64_t enough = LEAST_WORK;
    for (int boards = 0; boards < FIRST_BOARDS && archive->work < MIN(enough, MOST_FIRST_WORK);
         boards++) {
        generate_next(&generator);
        enough = archive->is_record ? MAX(enough, 3 * archive->work) : enough;
    }
    int least = MAX(archive->longest - archive->longest / 5, 1);
    for (uint64_t end = archive->work + archive->work / 4;
         !is_full(filling) && archive->work < end;) {
        const ts_board *board = generate_next(&generator);
        if (archive->features.answer < least)
            continue;
        filling->work += filling->boards->len < LEAST_BOARDS ? 0 : archive->survey.work;
        keep(filling, board);
    }
    generator_free(&generator);
}

// The corpus alone is so small that a branch predictor would learn it.
static void walk_from(struct filling *filling, GPtrArray *boards, struct solver *fast) {
    struct random random = random_seeded(0);
    for (size_t i = 0; !is_full(filling) && i < 20UL * WORKLOAD_BOARDS; i++) {
        LOCAL_BOARD(board, fast->puzzle->rules);
        board_copy(board, boards->pdata[i % boards->len]);
        keep(filling, board);
        int answer = solver_ask(fast, board, NO_LIMIT, NULL).moves;
        filling->work += work_of(board);
        struct walk walk = {&random, solver_answer, fast, answer, answer, .keep_shape = false};
        walk_at_random(&walk, board, CORPUS_WALK_STEPS);
        replace_board(boards, (guint)(i % boards->len), board);
    }
}

static void shuffle(GPtrArray *boards) {
    struct random random = random_seeded(0);
    for (size_t i = boards->len; i > 1; i--) {
        void **other = &boards->pdata[random_bits(&random) % i];
        void *held = *other;
        *other = boards->pdata[i - 1];
        boards->pdata[i - 1] = held;
    }
}

GPtrArray *make_workload(const struct workload_source *source, struct solver *fast,
                         bool only_legal) {
    g_autoptr(GHashTable) known = hashes_new();
    struct filling filling = {.boards = boards_new(),
                              .capacity = workload_capacity(source, fast->puzzle),
                              .only_legal = only_legal,
                              .known = source->workload || source->has_walks ? known : NULL};
    if (source->workload && source->workload->is_large)
        g_ptr_array_extend_and_steal(filling.boards, large_boards(fast->puzzle));
    else if (source->workload && !source->workload->generate)
        climb_for_workload(&filling, fast);
    else if (source->workload)
        generate_workload(&filling, source->workload, fast);
    else if (source->has_walks)
        walk_from(&filling, source->boards, fast);
    else
        FOR_EACH (const ts_board *, board, source->boards)
            keep(&filling, board);
    shuffle(filling.boards);
    return filling.boards;
}
