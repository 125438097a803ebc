// Makes a `struct puzzle` of a module of rules.
#include "fuzz/boards/answer.h"
#include "fuzz/puzzles/rules/rules.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>

#define FACTS "ts_facts_of_puzzle_"

// Bytes of a struct that a solver gets a fresh copy of for each call.
enum { MOST_COPIED = 256 << 10 };

struct loaded_rules loaded;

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
    return rules_fast(board, NULL);
}

static int solve(void *, const ts_board *board, int limit, char *play) {
    return within(rules_fast(board, play), limit);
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
    .large = rules_large,
    .edit = rules_edit,
    .features = rules_features,
    .families = rules_families,
    .work = rules_work,
    .simpler = rules_simpler,
    .planted_bugs = no_planted_bugs,
    .textbook = rules_textbook,
    .fewest_moves = rules_textbook,
    .quick_answer = rules_quick_answer,
    .best_play = rules_fast,
    .ref_may_give_up = true,
    .has_simple_kernel = true,
    .corpus = "corpus",
    .explain_play = rules_explain_play,
    .list_moves = rules_list_moves,
    .hash = hash,
    .text_length = length_of_text,
    .workloads = workloads,
    .external = &external,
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

static void require(bool holds, const char *rule) {
    if (!holds)
        rules_fault(0, "%s", rule);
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
    require(are_fit, "TS_PUZZLE() takes a different visible character for each move, with nothing "
                     "between them, as in TS_PUZZLE(\"LRUD\")");
    require(!loaded.starts == !loaded.nth_start,
            "ts_puzzle_starts() and ts_puzzle_nth_start() go together, and only one is defined");
    require(!loaded.starts || !loaded.start,
            "ts_puzzle_nth_start() takes the place of ts_puzzle_start(), and both are defined");
    require(!loaded.if_no_win || !facts.always_wins,
            ".always_wins and ts_puzzle_if_no_win() do not go together, since that would never be "
            "called. A promise about its answer belongs in ts_puzzle_format().");
    require(facts.cases >= 0, ".cases is the most boards that an input holds, so it is at least 1");
    require(facts.cases || (!facts.end && !facts.label), ".end and .label go only with .cases");
    require(!facts.end || !strchr(facts.end, '\n'), ".end is one line, without its \\n");
    require(facts.seconds >= 0 && facts.megabytes >= 0,
            ".seconds and .megabytes cannot be negative");
}

static void find_functions(void *module) {
    *(void **)&loaded.format =
        needed(module, "ts_puzzle_format",
               "void ts_puzzle_format(ts_format *format, struct ts_puzzle *board)");
    *(void **)&loaded.starts = dlsym(module, "ts_puzzle_starts");
    *(void **)&loaded.nth_start = dlsym(module, "ts_puzzle_nth_start");
    *(void **)&loaded.start =
        loaded.starts || loaded.nth_start
            ? dlsym(module, "ts_puzzle_start")
            : needed(module, "ts_puzzle_start",
                     "ts_outcome ts_puzzle_start(const struct ts_puzzle *board, "
                     "struct ts_position *at)");
    *(void **)&loaded.move =
        needed(module, "ts_puzzle_move",
               "ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct "
               "ts_position *at, char move)");
    *(void **)&loaded.cost = dlsym(module, "ts_puzzle_cost");
    *(void **)&loaded.if_no_win = dlsym(module, "ts_puzzle_if_no_win");
    *(void **)&loaded.print = dlsym(module, "ts_puzzle_print");
    *(void **)&loaded.search = dlsym(module, DERIVED_SEARCH);
}

static const unsigned char *map_mask(const char *suffix, size_t size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", loaded.plain_module, suffix);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *mask = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return mask == MAP_FAILED ? NULL : mask;
}

const struct puzzle *load_rules_module(const char *module, const char *name, const char *file,
                                       void (*on_fault)(const char *text)) {
    loaded.on_fault = on_fault;
    void *handle = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        rules_fault(0, "%s", dlerror());
    find_functions(handle);
    loaded.facts = *(struct ts_facts_ *)needed(handle, FACTS,
                                               "TS_PUZZLE(\"LRUD\"); // a character for each move");
    check_facts(loaded.facts);
    loaded.most_positions = TS_MOST_POSITIONS;
    loaded.plain_module = getenv(ENV_PLAIN_RULES) && !on_fault ? getenv(ENV_PLAIN_RULES) : module;
    loaded.position_mask = map_mask(POSITION_MASK_SUFFIX, loaded.facts.position_size);
    loaded.board_mask = map_mask(BOARD_MASK_SUFFIX, loaded.facts.board_size);

    // The struct may pack its values tighter than they are kept or printed, or only sum them up.
    size_t size = loaded.facts.board_size;
    loaded.values_room = 2 * size + (1 << 20);
    loaded.rules = (struct rules){
        .name = name,
        .board_size = (sizeof(struct rules_board) + loaded.values_room + 31) / 16 * 16,
        .bytes_used = bytes_used,
        .text_size = 3 * loaded.values_room,
        .longest_play = TS_MOST_POSITIONS + START_ROOM,
        .is_header = rules_is_header,
        .has_free_form = true,
        .parse = rules_parse,
        .print = rules_print,
        .is_legal = rules_is_legal};
    external.board_size = size;
    external.lend = size >= MOST_COPIED ? lend_struct : NULL;
    puzzle.answer_name = loaded.if_no_win ? "The answer" : loaded.cost ? "Least cost" : NULL;
    problems->seconds = loaded.facts.seconds > 0 ? loaded.facts.seconds : 2;
    problems->megabytes = loaded.facts.megabytes;
    problems->cases = loaded.facts.cases;
    problems->end = loaded.facts.end;
    problems->label = loaded.facts.label;
    puzzle.name = problems->name = name;
    puzzle.file = file;
    puzzle.target = library_solvers[0].rules->name; // any target serves a file of rules
    puzzles[0] = &puzzle;
    puzzles[1] = NULL;
    return &puzzle;
}

const struct puzzle *puzzle_of_process(const char *variable, const char *name) {
    const char *module = getenv(variable);
    if (module && !loaded.format)
        load_rules_module(module, "the puzzle", module, NULL);
    return module ? &puzzle : puzzle_named(name);
}

bool fits_the_rules(void *module, const char **cause) {
    const struct ts_facts_ *facts = loaded.format ? dlsym(module, FACTS) : NULL;
    return !facts || facts->board_size == loaded.facts.board_size ||
           cannot(cause,
                  "struct ts_puzzle has %zu bytes in the solver and %zu in the puzzle's file. Both "
                  "must take it from one place, with the same flags.",
                  facts->board_size, loaded.facts.board_size);
}
