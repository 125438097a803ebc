// A solver written against a public header, which the tool has built as a module.
#include "fuzz/boards/answer.h"
#include "fuzz/puzzles/rules/load.h"
#include "fuzz/solvers/solver.h"

#include <dlfcn.h>

// Takes the memory, and notes what it holds.
static void *add_block(struct blocks *blocks, char *memory, size_t size) {
    RESERVE(blocks->items, blocks->capacity, blocks->count + 1);
    RESERVE(blocks->copies, blocks->room, blocks->copied + size + 1);
    blocks->items[blocks->count++] = (struct block){memory, size};
    memcpy(blocks->copies + blocks->copied, memory, size);
    blocks->copied += size;
    return memory;
}

void *export_block(struct blocks *blocks, const void *bytes, size_t size) {
    char *memory = must_allocate(blocks->shift + size, 1);
    memcpy(memory + blocks->shift, bytes, size);
    return (char *)add_block(blocks, memory, blocks->shift + size) + blocks->shift;
}

void *export_boards(struct blocks *blocks, const ts_board *const *boards, size_t count) {
    const struct external_interface *interface = puzzle_of(boards[0])->external;
    char *array = must_allocate(count, interface->board_size);
    for (size_t i = 0; i < count; i++)
        interface->export_board(boards[i], array + i * interface->board_size, blocks);
    return add_block(blocks, array, count * interface->board_size);
}

// Returns whether all were as they had been given.
static bool release_blocks(struct blocks *blocks) {
    bool are_unchanged = true;
    const char *copy = blocks->copies;
    for (size_t i = 0; i < blocks->count; i++) {
        are_unchanged &= memcmp(blocks->items[i].memory, copy, blocks->items[i].size) == 0;
        copy += blocks->items[i].size;
        free(blocks->items[i].memory);
    }
    blocks->count = blocks->copied = 0;
    return are_unchanged;
}

static void before_call(struct solver *solver) {
    if (solver->external.snapshot)
        snapshot_take(solver->external.snapshot);
}

static void after_call(struct solver *solver) {
    if (solver->external.snapshot)
        solver->external.change = snapshot_compare(solver->external.snapshot);
}

static int ask_for_count(struct solver *solver, const void *exported) {
    before_call(solver);
    int moves = solver->external.fewest(exported);
    after_call(solver);
    return moves;
}

// The solver gets a buffer of exactly the promised size, filled with what is no move, so that a
// play which it leaves unfinished cannot pass on what an earlier call wrote.
static int ask_for_play(struct solver *solver, const void *exported, int limit, char *play) {
    char *buffer = must_have(malloc(EXTERNAL_PLAY_BYTES));
    memset(buffer, '?', EXTERNAL_PLAY_BYTES);
    before_call(solver);
    int moves = solver->external.play(exported, limit, buffer);
    after_call(solver);
    if (play && moves != NO_WIN) {
        size_t length = strnlen(
            buffer, (size_t)smaller(solver->puzzle->rules->longest_play, EXTERNAL_PLAY_BYTES));
        memcpy(play, buffer, length);
        play[length] = '\0';
    }
    free(buffer);
    return moves;
}

static int solve(void *context, const ts_board *board, int limit, char *play) {
    struct solver *solver = context;
    solver->external.blocks.shift = ++solver->external.calls % 3 ? 0 : sizeof(void *);
    const struct external_interface *interface = solver->puzzle->external;
    const void *exported = interface->lend ? interface->lend(board)
                                           : export_boards(&solver->external.blocks, &board, 1);
    if (play)
        *play = '\0';
    bool needs_play = !solver->external.fewest || (play && solver->external.play);
    int moves = needs_play ? ask_for_play(solver, exported, limit, play)
                           : within(ask_for_count(solver, exported), limit);
    solver->external.has_changed_board |= !(
        interface->lend ? interface->is_as_lent(board) : release_blocks(&solver->external.blocks));
    return moves;
}

// The results are sized exactly too, and start as what is no answer.
static void solve_batch(void *context, const ts_board *const *boards, size_t count, int limit,
                        int *moves) {
    struct solver *solver = context;
    int *results = must_allocate(count, sizeof *results);
    for (size_t i = 0; i < count; i++)
        results[i] = INT_MIN;
    const void *exported = export_boards(&solver->external.blocks, boards, count);
    before_call(solver);
    solver->external.batch(exported, (int)count, results);
    after_call(solver);
    for (size_t i = 0; i < count; i++)
        moves[i] = within(results[i], limit);
    free(results);
    solver->external.has_changed_board |= !release_blocks(&solver->external.blocks);
}

// A program looks a name up in the libraries that it links before libc, and dlopen() does the
// opposite: a library's own step() would be libc's. RTLD_DEEPBIND gives the program's order. The
// tool lists this process among what such a module needs, so a sanitizer's malloc() still comes
// before libc's. A sanitizer cannot know that, and refuses the flag in dlopen(), which it wraps. So
// dlmopen() loads the module, and dlopen() then tells the sanitizer of it.
static void *open_module(const char *path) {
    if (getenv(ENV_LIBRARIES) && !dlmopen(LM_ID_BASE, path, RTLD_NOW | RTLD_DEEPBIND))
        return NULL;
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

bool load_external_solver(const char *module, struct solver *solver, const char **cause) {
    void *handle = solver->external.module = open_module(module);
    if (!handle)
        return cannot(cause, "%s", dlerror());
    if (!fits_the_rules(handle, cause))
        return false;
    const char *const *names = solver->puzzle->external->functions;
    void **functions[CALL_KINDS] = {(void **)&solver->external.fewest,
                                    (void **)&solver->external.play,
                                    (void **)&solver->external.batch};
    for (enum call_kind call_kind = COUNT; call_kind < CALL_KINDS; call_kind++) {
        *functions[call_kind] = names[call_kind] ? dlsym(handle, names[call_kind]) : NULL;
        if (*functions[call_kind])
            solver->limits[call_kind] = call_kind == PLAY ? AT_ANY_LIMIT : AT_NO_LIMIT;
    }
    if (!solver->external.fewest && !solver->external.play)
        return cannot(cause, "%s does not define %s", module, names[COUNT]);

    const char *slash = strrchr(module, '/');
    const char *file = slash ? slash + 1 : module;
    snprintf(solver->name, sizeof solver->name, "%.*s", (int)(strlen(file) - strlen(".so")), file);
    solver->kind = EXTERNAL_SOLVER;
    solver->external.edges = dlsym(handle, "ts_edges_");
    solver->code =
        (struct kernel){.solve = solve, .solve_batch = solver->external.batch ? solve_batch : NULL};
    const char *limit = getenv(ENV_LIMIT);
    solver->may_give_up_past = limit ? (int)strtol(limit, NULL, 10) : NO_LIMIT;
    return true;
}
