// Makes a `struct puzzle` of a module of rules.
#include "fuzz/boards/answer.h"
#include "fuzz/puzzles/rules/rules.h"
#include "fuzz/solvers/solver.h"

#include <dlfcn.h>
#include <stdlib.h>

#define FACTS "ts_facts_of_puzzle_"

enum {
    MOST_COPIED = 64 << 10
}; // bytes of a struct that a solver gets a fresh copy of for each call

struct own_rules own;

static size_t bytes_used(const void *board) {
    // A board that was never written is all zeros.
    return own_board(board)->size ? own_board(board)->size : sizeof(struct own_board);
}

static uint64_t hash(const ts_board *board) {
    return own_board(board)->hash;
}

static size_t length_of_text(const ts_board *board) {
    return own_board(board)->text_length;
}

// Standard output is caught meanwhile. What goes there alone is the answer sent the wrong way, and
// would make every answer print alike.
static void print_output_of(FILE *out, const ts_board *board, int moves) {
    if (!own.print) {
        fprintf(out, "%d\n", moves);
        return;
    }
    const struct ts_puzzle *laid_out = users_struct(board);
    char *texts[2] = {NULL, NULL};
    size_t sizes[2];
    FILE *given = must_have(open_memstream(&texts[0], &sizes[0]));
    FILE *standard = stdout;
    FILE *stray = stdout = must_have(open_memstream(&texts[1], &sizes[1]));
    enter_rules("ts_puzzle_print", board);
    own.print(given, laid_out, moves);
    stdout = standard;
    fclose(given);
    fclose(stray);
    if (!texts[0][strspn(texts[0], " \t\r\n")] && sizes[1] > 0)
        rules_fault(0, "ts_puzzle_print() writes to standard output. It must write to the stream "
                       "that it is given, as with fprintf(out, ...).");
    leave_rules();
    fwrite(texts[0], 1, sizes[0], out);
    free(texts[0]);
    free(texts[1]);
}

static void describe_size(FILE *out, const ts_board *board) {
    int count = own_board(board)->count;
    if (count >= 1000000)
        fprintf(out, "%d,%03d,%03d values", count / 1000000, count / 1000 % 1000, count % 1000);
    else if (count >= 1000)
        fprintf(out, "%d,%03d values", count / 1000, count % 1000);
    else
        fprintf(out, "%d value%s", count, count == 1 ? "" : "s");
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    (void)scratch;
    return within(own_fast(board, play), limit);
}

static void export_board(const ts_board *board, void *exported, struct blocks *blocks) {
    (void)blocks;
    memcpy(exported, users_struct(board), own.facts.board_size);
}

static const struct kernel fast = {.name = "fast", .solve = solve};
static const struct kernel *const kernels[] = {&fast, NULL};
static const struct solvers solvers = {&own.rules, &own_ref, kernels};
static const struct picture picture;
static const struct planted_bug no_planted_bugs[] = {{0}};
static struct problem problems[] = {{.limit = NO_LIMIT, .print = print_output_of}, {0}};

static const struct workload workloads[] = {
    {"uniform", own_uniform, NO_WIN, NO_LIMIT, false, false},
    {"winnable", own_sketch, 1, NO_LIMIT, false, false},
    {"deep", NULL, 1, NO_LIMIT, false, false},
    {"large", .is_large = true},
    {0},
};

static struct outside_interface outside = {.header = "twinsolve_puzzle.h",
                                           .board_type = "struct ts_puzzle",
                                           .functions = {"ts_puzzle_fewest"},
                                           .export_board = export_board,
                                           .lay_out = own_lay_out,
                                           .is_as_lent = own_is_as_lent};

static struct puzzle puzzle = {
    .rules = &own.rules,
    .ref = &own_ref,
    .library = &solvers,
    .move_name = "move",
    .problems = problems,
    .picture = &picture,
    .describe_size = describe_size,
    .decode = own_decode,
    .uniform = own_uniform,
    .sketch = own_sketch,
    .small = own_small,
    .large = own_large,
    .edit = own_edit,
    .cross = own_cross,
    .features = own_features,
    .families = own_families,
    .measure_names = own_measure_names,
    .work = own_work,
    .simpler = own_simpler,
    .planted_bugs = no_planted_bugs,
    .textbook = own_textbook,
    .fast = own_fast,
    .explain_play = own_explain_play,
    .list_moves = own_list_moves,
    .hash = hash,
    .text_length = length_of_text,
    .workloads = workloads,
    .outside = &outside,
};

static void *needed(void *module, const char *name, const char *declaration) {
    void *symbol = dlsym(module, name);
    if (!symbol)
        rules_fault(0,
                    "a puzzle's file must #include <twinsolve_puzzle.h>, and have this, with "
                    "exactly these types and not as static:\n    %s%s",
                    declaration,
                    dlsym(module, "ts_puzzle_format")
                        ? ""
                        : "\nIf this file is a solver, it goes after --solver. If it is a whole "
                          "program, the puzzle comes before it, as in 'judge maze.c main.c'.");
    return symbol;
}

static void check_facts(struct ts_facts_ facts) {
    if (facts.board_size == 0 || facts.board_size > BOARD_BYTES_MAX)
        rules_fault(
            0,
            "struct ts_puzzle has %zu bytes, and may have 1 to 16,777,216. Give its arrays "
            "smaller types, or lower the bounds in ts_puzzle_format() and the arrays with them.",
            facts.board_size);
    if (facts.position_size == 0 || facts.position_size > POSITION_BYTES_MAX)
        rules_fault(0,
                    "struct ts_position has %zu bytes, and may have 1 to 1,024. Keep in it only "
                    "what a move can change.",
                    facts.position_size);
    bool are_fit = *facts.moves;
    for (const char *move = facts.moves; *move; move++)
        are_fit &= *move > ' ' && *move <= '~' && !strchr(move + 1, *move);
    if (!are_fit)
        rules_fault(0, "TS_PUZZLE() takes a different visible character for each move, with "
                       "nothing between them, as in TS_PUZZLE(\"LRUD\")");
}

static void require(bool holds, const char *rule) {
    if (!holds)
        rules_fault(0, "%s", rule);
}

static void check_what_goes_together(struct ts_facts_ facts) {
    require(!own.starts == !own.nth_start,
            "ts_puzzle_starts() and ts_puzzle_nth_start() go together, and only one is defined");
    require(!own.starts || !own.start,
            "ts_puzzle_nth_start() takes the place of ts_puzzle_start(), and both are defined");
    require(!own.if_no_win || !facts.always_wins,
            ".always_wins and ts_puzzle_if_no_win() do not go together, since that would never be "
            "called. A promise about its answer belongs in ts_puzzle_format().");
    require(facts.cases >= 0, ".cases is the most boards that an input holds, so it is at least 1");
    require(facts.cases || (!facts.end && !facts.label), ".end and .label go only with .cases");
    require(!facts.end || !strchr(facts.end, '\n'), ".end is one line, without its \\n");
    require(facts.seconds >= 0 && facts.megabytes >= 0,
            ".seconds and .megabytes cannot be negative");
}

static void find_functions(void *module) {
    *(void **)&own.format =
        needed(module, "ts_puzzle_format",
               "void ts_puzzle_format(ts_format *format, struct ts_puzzle *board)");
    *(void **)&own.starts = dlsym(module, "ts_puzzle_starts");
    *(void **)&own.nth_start = dlsym(module, "ts_puzzle_nth_start");
    *(void **)&own.start = own.starts || own.nth_start
                               ? dlsym(module, "ts_puzzle_start")
                               : needed(module, "ts_puzzle_start",
                                        "ts_outcome ts_puzzle_start(const struct ts_puzzle *board, "
                                        "struct ts_position *at)");
    *(void **)&own.move = needed(module, "ts_puzzle_move",
                                 "ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct "
                                 "ts_position *at, char move)");
    *(void **)&own.cost = dlsym(module, "ts_puzzle_cost");
    *(void **)&own.if_no_win = dlsym(module, "ts_puzzle_if_no_win");
    *(void **)&own.print = dlsym(module, "ts_puzzle_print");
    *(void **)&own.search = dlsym(module, DERIVED_SEARCH);
}

const struct puzzle *load_own_puzzle(const char *module, const char *name, const char *file,
                                     void (*on_fault)(const char *text)) {
    own.on_fault = on_fault;
    void *handle = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        rules_fault(0, "%s", dlerror());
    find_functions(handle);
    own.facts = *(struct ts_facts_ *)needed(handle, FACTS,
                                            "TS_PUZZLE(\"LRUD\"); // a character for each move");
    check_facts(own.facts);
    check_what_goes_together(own.facts);
    own.most_positions = TS_MOST_POSITIONS;
    own.plain_module = getenv(ENV_PLAIN_RULES) && !on_fault ? getenv(ENV_PLAIN_RULES) : module;

    // The struct may pack its values tighter than they are kept or printed.
    size_t size = own.facts.board_size;
    own.values_room = 2 * size + 1024;
    own.rules =
        (struct rules){.name = name,
                       .board_size = (sizeof(struct own_board) + own.values_room + 31) / 16 * 16,
                       .bytes_used = bytes_used,
                       .text_size = 6 * size + 4096,
                       .longest_play = TS_MOST_POSITIONS + START_ROOM,
                       .is_header = own_is_header,
                       .has_free_form = true,
                       .parse = own_parse,
                       .print = own_print,
                       .is_legal = own_is_legal};
    outside.board_size = size;
    outside.lend = size > MOST_COPIED ? own_lend : NULL;
    puzzle.answer_name = own.if_no_win ? "The answer" : own.cost ? "Least cost" : NULL;
    problems->seconds = own.facts.seconds > 0 ? own.facts.seconds : 2;
    problems->megabytes = own.facts.megabytes;
    problems->cases = own.facts.cases;
    problems->end = own.facts.end;
    problems->label = own.facts.label;
    puzzle.name = problems->name = name;
    puzzle.file = file;
    puzzles[0] = &puzzle;
    puzzles[1] = NULL;
    return &puzzle;
}

const struct puzzle *puzzle_of_process(const char *variable, const char *name) {
    const char *module = getenv(variable);
    if (module && !own.format)
        load_own_puzzle(module, "the puzzle", module, NULL);
    return module ? &puzzle : puzzle_named(name);
}

bool fits_own_puzzle(void *module, char *error, size_t error_size) {
    const struct ts_facts_ *facts = own.format ? dlsym(module, FACTS) : NULL;
    if (!facts || facts->board_size == own.facts.board_size)
        return true;
    snprintf(error, error_size,
             "struct ts_puzzle has %zu bytes in the solver and %zu in the puzzle's file. Both must "
             "take it from one place, with the same flags.",
             facts->board_size, own.facts.board_size);
    return false;
}
