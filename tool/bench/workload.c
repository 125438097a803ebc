#include "tool/bench/workload.h"

#include "fuzz/generate.h"

enum { CLIMB_STEPS = 20000, BOARDS_A_CLIMB = 32, WALK_STEPS = 40, CORPUS_WALK_STEPS = 8 };

struct filling {
    struct arena *arena;
    const struct subject *subject;
    GHashTable *known; // or NULL to keep repeats
};

static bool is_full(const struct filling *filling) {
    return filling->arena->count == filling->arena->capacity;
}

static void keep(const struct filling *filling, const ts_board *board) {
    struct arena *arena = filling->arena;
    arena->steps++;
    if (is_full(filling) || !subject_takes_all(filling->subject, board) ||
        (filling->known && !hashes_add(filling->known, board_hash(board))))
        return;
    board_copy(arena_board(arena, rules_of(board), arena->count), board);
    arena->count++;
}

static void generate_workload(const struct filling *filling, const struct workload *workload,
                              const struct solver *fast) {
    struct random random = random_seeded(0);
    struct walk walk = {.random = &random,
                        .fast = fast,
                        .least = workload->least,
                        .most = workload->most,
                        .keep_shape = true};
    LOCAL_BOARD(board, fast->puzzle->rules);
    // It gives up when boards are too rare, or when those that fit are all refused or known.
    for (long tries = 0, misses = 0;
         !is_full(filling) && tries < 100L * WORKLOAD_BOARDS && misses < 2000; tries++) {
        workload->generate(&random, board);
        if (!climb_to_answer(&walk, board, workload->climb ? CLIMB_STEPS : 0))
            continue;
        size_t before = filling->arena->count;
        keep(filling, board);
        for (int i = 1; workload->climb && i < BOARDS_A_CLIMB; i++) {
            wander(&walk, board, WALK_STEPS);
            keep(filling, board);
        }
        misses = filling->arena->count > before ? 0 : misses + 1;
    }
}

// The corpus alone is so small that a branch predictor would learn it.
static void wander_from(const struct filling *filling, const GPtrArray *boards,
                        const struct solver *fast) {
    struct random random = random_seeded(0);
    for (size_t i = 0; !is_full(filling) && i < 20UL * WORKLOAD_BOARDS; i++) {
        ts_board *board = boards->pdata[i % boards->len];
        keep(filling, board);
        int answer = solver_answer(fast, board);
        wander(&(struct walk){.random = &random,
                              .fast = fast,
                              .least = answer,
                              .most = answer,
                              .keep_shape = false},
               board, CORPUS_WALK_STEPS);
    }
}

static void shuffle(struct arena *arena, const struct rules *rules) {
    struct random random = random_seeded(0);
    LOCAL_BOARD(held, rules);
    for (size_t i = arena->count; i > 1; i--) {
        ts_board *last = arena_board(arena, rules, i - 1);
        ts_board *other = arena_board(arena, rules, random_bits(&random) % i);
        board_copy(held, last);
        memmove(last, other, rules->board_size);
        board_copy(other, held);
    }
}

void fill_arena(struct arena *arena, const struct workload_source *source,
                const struct subject *subject, const struct solver *fast) {
    g_autoptr(GHashTable) known = hashes_new();
    struct filling filling = {arena, subject, source->workload || source->wanders ? known : NULL};
    if (source->workload)
        generate_workload(&filling, source->workload, fast);
    else if (source->wanders)
        wander_from(&filling, source->boards, fast);
    else
        for (guint i = 0; i < source->boards->len; i++)
            keep(&filling, source->boards->pdata[i]);
    shuffle(arena, fast->puzzle->rules);
}
