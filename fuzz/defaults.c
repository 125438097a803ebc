#include "fuzz/defaults.h"

#include "fuzz/answer.h"

static void render_text(FILE *out, const ts_board *board, const struct trail *trail, bool colour) {
    (void)colour;
    print_board(out, board);
    if (trail->length > 0)
        fprintf(out, "play: %s\n", trail->play);
}

static void decode(const uint8_t *bytes, size_t size, ts_board *board) {
    struct random random = random_seeded(hash_bytes(bytes, size));
    puzzle_of(board)->uniform(&random, board);
}

static void edit(struct random *random, ts_board *board, bool keep_shape) {
    (void)keep_shape;
    puzzle_of(board)->uniform(random, board);
}

static void cross(struct random *random, ts_board *board, const ts_board *other) {
    (void)other;
    puzzle_of(board)->edit(random, board, false);
}

static void answer_alone(const ts_board *board, struct features *features) {
    *features = (struct features){.answer = ref_answer(board)};
    feature_add(&features->set, 0, FEATURES, features->answer + 1);
}

static enum candidate no_candidate(const ts_board *board, int index, ts_board *candidate) {
    (void)board;
    (void)index;
    (void)candidate;
    return CANDIDATES_END;
}

#define DEFAULT(member, value) (puzzle->member = puzzle->member ? puzzle->member : (value))

void fill_in_defaults(struct puzzle *puzzle, struct default_lists *lists) {
    static const struct picture picture = {.text = render_text};
    static const struct feature_family families[] = {{"answer", 0}, {0}};
    static const char *const no_measures[] = {NULL};
    static const struct planted_bug no_bugs[] = {{0}};
    lists->problems[0] = (struct problem){
        .name = puzzle->name, .limit = NO_LIMIT, .form = PRINT_COUNT, .seconds = 1};
    lists->workloads[0] = (struct workload){
        .name = "uniform", .generate = puzzle->uniform, .least = NO_WIN, .most = NO_LIMIT};

    DEFAULT(move_name, "move");
    DEFAULT(problems, lists->problems);
    DEFAULT(picture, &picture);
    DEFAULT(decode, decode);
    DEFAULT(sketch, puzzle->uniform);
    DEFAULT(edit, edit);
    DEFAULT(cross, cross);
    DEFAULT(features, answer_alone);
    DEFAULT(families, families);
    DEFAULT(measure_names, no_measures);
    DEFAULT(long_answer, 10);
    DEFAULT(equivalent, no_candidate);
    DEFAULT(simpler, no_candidate);
    DEFAULT(planted_bugs, no_bugs);
    DEFAULT(workloads, lists->workloads);
}
