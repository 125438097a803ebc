// The boards that the benchmark times.
#include "fuzz/generate.h"
#include "tool/bench/bench.h"
#include "tool/corpus/corpus.h"

enum { CLIMB_STEPS = 20000, BOARDS_A_CLIMB = 32, WALK_STEPS = 40, CORPUS_WALK_STEPS = 8 };

static void keep_if_new(const struct puzzle *puzzle, const ts_board *board, struct hashes *known,
                        struct boards *boards) {
    if (boards->count < WORKLOAD_BOARDS && hashes_add(known, board_hash(puzzle, board)))
        *APPEND(boards) = *board;
}

void draw_workload(const struct puzzle *puzzle, const struct workload *workload, ts_workspace *fast,
                   struct boards *boards) {
    struct random random = random_seeded(0);
    struct hashes known = {0};
    for (long draws = 0; boards->count < WORKLOAD_BOARDS && draws < 100L * WORKLOAD_BOARDS;
         draws++) {
        ts_board board;
        workload->draw(&random, &board);
        if (!climb_to_answer(puzzle, &random, fast, &board, workload->least, workload->most,
                             workload->climb ? CLIMB_STEPS : 0, true))
            continue;
        keep_if_new(puzzle, &board, &known, boards);
        for (int i = 1; workload->climb && i < BOARDS_A_CLIMB; i++) {
            wander(puzzle, &random, fast, &board, workload->least, workload->most, WALK_STEPS,
                   true);
            keep_if_new(puzzle, &board, &known, boards);
        }
    }
    hashes_free(&known);
}

// The corpus alone is so small that a branch predictor would learn it.
bool draw_corpus_workload(const struct puzzle *puzzle, ts_workspace *fast, struct boards *boards,
                          struct trouble *trouble) {
    struct collection corpus = {.puzzle = puzzle};
    struct random random = random_seeded(0);
    struct hashes known = {0};
    bool loaded = corpus_load(&corpus, corpus_folder(NULL).text, trouble);
    for (size_t i = 0; loaded && boards->count < WORKLOAD_BOARDS && i < 20UL * WORKLOAD_BOARDS;
         i++) {
        ts_board *board = &corpus.items[i % corpus.count].board;
        keep_if_new(puzzle, board, &known, boards);
        int answer = ts_solve(fast, board, TS_NO_LIMIT, NULL).moves;
        wander(puzzle, &random, fast, board, answer, answer, CORPUS_WALK_STEPS, false);
    }
    hashes_free(&known);
    collection_free(&corpus);
    return loaded;
}

bool read_workload(const char *path, const struct puzzle **puzzle, struct boards *boards,
                   struct trouble *trouble) {
    struct board_file file;
    if (!board_file_open(&file, path, *puzzle, trouble))
        return false;
    *puzzle = file.puzzle;
    for (ts_board board; board_file_next(&file, ACCEPT_VALID, &board);)
        *APPEND(boards) = board;
    return board_file_close(&file, trouble);
}
