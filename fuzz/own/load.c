// Makes a `struct puzzle` of a module of rules.
#include "fuzz/boards/allocate.h"
#include "fuzz/boards/answer.h"
#include "fuzz/own/own.h"
#include "fuzz/solvers/solver.h"

#include <dlfcn.h>
#include <stdlib.h>

#define FACTS "ts_facts_of_puzzle_"

struct own_rules own;

static bool is_legal(const ts_board *board) {
    (void)board;
    return true;
}

// Standard output is caught meanwhile. What goes there alone is the answer sent the wrong way, and
// would make every answer print alike.
static void print_output_of(FILE *out, const ts_board *board, int moves) {
    if (!own.print) {
        fprintf(out, "%d\n", moves);
        return;
    }
    char *texts[2] = {NULL, NULL};
    size_t sizes[2];
    FILE *given = must_have(open_memstream(&texts[0], &sizes[0]));
    FILE *standard = stdout;
    FILE *stray = stdout = must_have(open_memstream(&texts[1], &sizes[1]));
    enter_rules("ts_puzzle_print", board);
    own.print(given, users_struct(board), moves);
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

static void draw(FILE *out, const ts_board *board, const struct trail *trail, bool colour) {
    (void)colour;
    print_board(out, board);
    list_moves(out, board, trail->play);
}

static void describe_size(FILE *out, const ts_board *board) {
    fprintf(out, "%d value%s", own_board(board)->count, own_board(board)->count == 1 ? "" : "s");
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    (void)scratch;
    return within(own_textbook_play(board, play), limit);
}

static void export_board(const ts_board *board, void *exported, struct blocks *blocks) {
    (void)blocks;
    memcpy(exported, users_struct(board), own.facts.board_size);
}

static const struct kernel textbook = {.name = "textbook", .solve = solve};
static const struct kernel *const kernels[] = {&textbook, NULL};
static const struct solvers solvers = {&own.rules, &own_ref, kernels};
static const struct picture picture = {.text = draw};
static const struct planted_bug no_planted_bugs[] = {{0}};
static struct problem problems[] = {{.limit = NO_LIMIT, .seconds = 2, .print = print_output_of},
                                    {0}};

static const struct workload workloads[] = {
    {"uniform", own_uniform, NO_WIN, NO_LIMIT, false},
    {"winnable", own_sketch, 1, NO_LIMIT, false},
    {"deep", NULL, 1, NO_LIMIT, false},
    {0},
};

static struct outside_interface outside = {.header = "twinsolve_puzzle.h",
                                           .board_type = "struct ts_puzzle",
                                           .functions = {"ts_puzzle_fewest"},
                                           .export_board = export_board};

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
    .edit = own_edit,
    .cross = own_cross,
    .features = own_features,
    .families = own_families,
    .measure_names = own_measure_names,
    .work = own_work,
    .simpler = own_simpler,
    .planted_bugs = no_planted_bugs,
    .textbook = own_textbook,
    .textbook_play = own_textbook_play,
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
        rules_fault(0,
                    "struct ts_puzzle has %zu bytes, and may have 1 to 65,536. Lower the bounds "
                    "in ts_puzzle_format(), and its arrays with them: a mistake nearly always "
                    "shows on a small board too.",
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

const struct puzzle *load_own_puzzle(const char *module, const char *name, const char *file,
                                     void (*on_fault)(const char *text)) {
    own.on_fault = on_fault;
    void *handle = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        rules_fault(0, "%s", dlerror());
    *(void **)&own.format =
        needed(handle, "ts_puzzle_format",
               "void ts_puzzle_format(ts_format *format, struct ts_puzzle *board)");
    *(void **)&own.start =
        needed(handle, "ts_puzzle_start",
               "ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at)");
    *(void **)&own.move = needed(handle, "ts_puzzle_move",
                                 "ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct "
                                 "ts_position *at, char move)");
    *(void **)&own.print = dlsym(handle, "ts_puzzle_print");
    own.facts = *(struct ts_facts_ *)needed(handle, FACTS,
                                            "TS_PUZZLE(\"LRUD\"); // a character for each move");
    check_facts(own.facts);

    // The struct may pack its values tighter than they are kept or printed.
    size_t size = own.facts.board_size;
    own.values_room = 2 * size + 1024;
    own.rules = (struct rules){
        .name = name,
        .board_size = (sizeof(struct own_board) + size + own.values_room + 15) / 16 * 16,
        .text_size = 6 * size + 4096,
        .longest_play = POSITIONS_MAX,
        .is_header = own_is_header,
        .has_free_form = true,
        .parse = own_parse,
        .print = own_print,
        .is_legal = is_legal};
    outside.board_size = size;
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
