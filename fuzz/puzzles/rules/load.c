// Makes a `struct puzzle` of a module of rules.
#include "fuzz/boards/answer.h"
#include "fuzz/puzzles/rules/calls.h"
#include "fuzz/puzzles/rules/edit.h"
#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/features.h"
#include "fuzz/puzzles/rules/guard.h"
#include "fuzz/puzzles/rules/large.h"
#include "fuzz/puzzles/rules/parse.h"
#include "fuzz/puzzles/rules/play.h"
#include "fuzz/puzzles/rules/simpler.h"
#include "fuzz/puzzles/rules/starts.h"
#include "fuzz/puzzles/rules/textbook.h"

static size_t bytes_used(const void *board) {
    // A board that was never written is all zeros.
    return rules_board(board)->size ? rules_board(board)->size : sizeof(struct rules_board);
}

static uint64_t hash(const ts_board *board) {
    return rules_board(board)->hash;
}

static size_t length_of_text(const ts_board *board) {
    return rules_board(board)->text_length;
}

// Standard output is caught meanwhile. What goes there alone is the answer sent the wrong way, and
// would make every answer print alike.
static void print_output_of(FILE *out, const ts_board *board, int moves) {
    if (!loaded.print) {
        fprintf(out, "%d\n", moves);
        return;
    }
    const struct ts_puzzle *laid_out = users_struct(board);
    struct buffer given;
    struct buffer stray;
    FILE *standard = stdout;
    stdout = buffer_open(&stray);
    enter_rules("ts_puzzle_print", board);
    loaded.print(buffer_open(&given), laid_out, moves);
    stdout = standard;
    free(buffer_close(&stray));
    if (strspn(buffer_close(&given), " \t\r\n") == given.size && stray.size > 0)
        rules_fault(0, "ts_puzzle_print() writes to standard output. It must write to the stream "
                       "that it is given, as with fprintf(out, ...).");
    leave_rules();
    fwrite(given.text, 1, given.size, out);
    free(given.text);
}

static void describe_size(FILE *out, const ts_board *board) {
    int count = rules_board(board)->count;
    if (count >= 1000000)
        fprintf(out, "%d,%03d,%03d values", count / 1000000, count / 1000 % 1000, count % 1000);
    else if (count >= 1000)
        fprintf(out, "%d,%03d values", count / 1000, count % 1000);
    else
        fprintf(out, "%d value%s", count, count == 1 ? "" : "s");
}

static int rules_quick_answer(const ts_board *board) {
    return rules_survey(board, NO_BUDGET).answer;
}

static int solve(void *, const ts_board *board, int limit, char *play) {
    return within(rules_tested_fast(board, play), limit);
}

static void export_board(const ts_board *board, void *exported, struct blocks *) {
    memcpy(exported, users_struct(board), loaded.facts.board_size);
}

static const struct kernel fast = {.name = "fast", .solve = solve};
static const struct kernel *const kernels[] = {&fast, NULL};
static const struct solvers solvers = {&loaded.rules, &rules_ref, kernels};
static const struct picture picture;
static const struct planted_bug no_planted_bugs[] = {{0}};
static struct problem problems[] = {{.limit = NO_LIMIT, .print = print_output_of}, {0}};

static const struct workload workloads[] = {
    {"uniform", rules_uniform, NO_WIN, NO_LIMIT, false, false},
    {"winnable", rules_extreme, 1, NO_LIMIT, false, false},
    {"deep", NULL, 1, NO_LIMIT, false, false},
    {"large", .is_large = true},
    {0},
};

static struct external_interface external = {.header = "twinsolve_puzzle.h",
                                             .board_type = "struct ts_puzzle",
                                             .functions = {"ts_puzzle_fewest"},
                                             .export_board = export_board,
                                             .lay_out = lay_out_struct,
                                             .is_as_lent = is_struct_as_lent};

static struct puzzle puzzle = {
    .rules = &loaded.rules,
    .ref = &rules_ref,
    .library = &solvers,
    .move_name = "move",
    .problems = problems,
    .picture = &picture,
    .describe_size = describe_size,
    .decode = rules_decode,
    .uniform = rules_uniform,
    .make_extreme = rules_extreme,
    .small = rules_small,
    .sample = rules_sample,
    .large = rules_large,
    .edit = rules_edit,
    .features = rules_features,
    .families = rules_families,
    .survey = rules_survey,
    .work_of_making = work_of_passes,
    .remember = rules_remember,
    .measure = rules_measure,
    .simpler = rules_simpler,
    .planted_bugs = no_planted_bugs,
    .textbook = rules_textbook,
    .fewest_moves = rules_textbook,
    .quick_answer = rules_quick_answer,
    .best_play = rules_fast,
    .ref_may_give_up = true,
    .has_simple_kernel = true,
    .explain_play = rules_explain_play,
    .list_moves = rules_list_moves,
    .hash = hash,
    .text_length = length_of_text,
    .workloads = workloads,
    .external = &external,
};

static bool parse(struct reader *reader, struct line, enum strictness strictness, ts_board *board) {
    return parse_values(reader, board) &&
           (strictness == ACCEPT_VALID || rules_is_legal(board) ||
            reader_refuse(reader, "no play wins, but the problem promises that one does"));
}

const struct puzzle *load_rules_module(const char *module, const char *name, const char *file,
                                       void (*on_fault)(const char *text)) {
    guard.on_fault = on_fault;
    open_rules_module(module,
                      getenv(ENV_PLAIN_RULES) && !on_fault ? getenv(ENV_PLAIN_RULES) : module);
    loaded.rules = (struct rules){
        .name = name,
        .board_size = (sizeof(struct rules_board) + loaded.values_room + 31) / 16 * 16,
        .bytes_used = bytes_used,
        .text_size = 3 * loaded.values_room,
        .longest_play = TS_MOST_POSITIONS + START_ROOM,
        .is_header = rules_is_header,
        .has_free_form = true,
        .parse = parse,
        .print = rules_print,
        .is_legal = rules_is_legal};
    loaded.rules.could_be_part = opens_with_cells() ? rules_is_header : NULL;
    load_samples();
    external.board_size = loaded.facts.board_size;
    external.lend = loaded.facts.board_size >= LEAST_PAGED ? lend_struct : NULL;
    puzzle.move_count = loaded.move_count;
    puzzle.answer_name = loaded.if_no_win ? "The answer" : loaded.cost ? "Least cost" : NULL;
    problems->seconds = loaded.facts.seconds > 0 ? loaded.facts.seconds : 2;
    problems->megabytes = loaded.facts.megabytes;
    problems->cases = loaded.facts.cases;
    problems->end = loaded.facts.end;
    problems->label = loaded.facts.label;
    puzzle.name = problems->name = name;
    puzzle.file = file;
    puzzle.target = library_solvers[0].rules->name; // any target serves a file of rules
    set_users_puzzle(&puzzle);
    return &puzzle;
}

const struct puzzle *puzzle_of_process(const char *variable, const char *name) {
    const char *module = getenv(variable);
    if (module && !loaded.format)
        load_rules_module(module, "the puzzle", module, NULL);
    return module ? &puzzle : puzzle_named(name);
}
