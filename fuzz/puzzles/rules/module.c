#include "fuzz/puzzles/rules/module.h"
#include "fuzz/puzzles/rules/guard.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>

#define FACTS "ts_facts_of_puzzle_"

struct loaded_rules loaded;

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
        are_fit &=
            (are_moves_numbered() || (*move > ' ' && *move <= '~')) && !strchr(move + 1, *move);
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
    *(void **)&loaded.show = dlsym(module, "ts_puzzle_show");
    *(void **)&loaded.search = dlsym(module, DERIVED_SEARCH);
}

const void *map_beside_module(const char *suffix, size_t *size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", loaded.plain_module, suffix);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    *size = (size_t)lseek(file, 0, SEEK_END);
    void *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

static void *must_open(const char *module) {
    void *handle = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        rules_fault(0, "%s", dlerror());
    return handle;
}

// Only when it is needed, since afl-fuzz, which makes boards too, cannot load a sanitized module.
search_function *tested_search(void) {
    static search_function *search;
    if (!search && getenv(ENV_TESTED_RULES))
        *(void **)&search = dlsym(must_open(getenv(ENV_TESTED_RULES)), DERIVED_SEARCH);
    return search = search ? search : loaded.search;
}

void open_rules_module(const char *module, const char *plain_module) {
    void *handle = must_open(module);
    find_functions(handle);
    loaded.facts = *(struct ts_facts_ *)needed(handle, FACTS,
                                               "TS_PUZZLE(\"LRUD\"); // a character for each move");
    loaded.move_count = (int)strlen(loaded.facts.moves);
    check_facts(loaded.facts);
    loaded.plain_module = plain_module;
    loaded.position_mask = map_beside_module(POSITION_MASK_SUFFIX, &(size_t){0});
    loaded.board_mask = map_beside_module(BOARD_MASK_SUFFIX, &(size_t){0});
    // The struct may pack its values tighter than they are kept, or only sum them up.
    loaded.values_room = 2 * loaded.facts.board_size + (1 << 20);
}

// No type says so, but a word that holds the address of the board, or of something in the rules'
// own module, is no number that met it by chance.
void refuse_pointers(const char *name, const void *memory, size_t size, const void *board) {
    Dl_info rules;
    dladdr(loaded.facts.moves, &rules);
    for (size_t at = 0; at + sizeof(void *) <= size; at += sizeof(void *)) {
        const void *word;
        memcpy(&word, (const char *)memory + at, sizeof word);
        Dl_info owner;
        uintptr_t address = (uintptr_t)word;
        if (address - (uintptr_t)board <= loaded.facts.board_size ||
            address - (uintptr_t)memory < size ||
            (address >= (uintptr_t)rules.dli_fbase && dladdr(word, &owner) &&
             owner.dli_fbase == rules.dli_fbase))
            rules_fault(0,
                        "struct %s has a pointer, at byte %zu. It is copied and compared as bytes, "
                        "so keep an index in its place.",
                        name, at);
    }
}

bool fits_the_rules(void *module, const char **cause) {
    const struct ts_facts_ *facts = loaded.format ? dlsym(module, FACTS) : NULL;
    return !facts || facts->board_size == loaded.facts.board_size ||
           cannot(cause,
                  "struct ts_puzzle has %zu bytes in the solver and %zu in the puzzle's file. Both "
                  "must take it from one place, with the same flags.",
                  facts->board_size, loaded.facts.board_size);
}
