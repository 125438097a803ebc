// A solver written against twinsolve_solver.h, which the tool has built as a module.
#include "fuzz/answer.h"
#include "fuzz/solver.h"

#include <dlfcn.h>
#include <stdlib.h>

// The solver gets a buffer of exactly the promised size, filled with what is no move, so that a
// play which it leaves unfinished cannot pass on what an earlier call wrote.
static int ask_for_play(const struct solver *solver, const void *exported, int limit, char *play) {
    char *buffer = malloc(OUTSIDE_PLAY_BYTES);
    if (!buffer)
        abort();
    memset(buffer, '?', OUTSIDE_PLAY_BYTES);
    int moves = solver->outside_play(exported, limit, buffer);
    if (play && moves != NO_WIN) {
        size_t length = strnlen(
            buffer, (size_t)smaller(solver->puzzle->rules->longest_play, OUTSIDE_PLAY_BYTES));
        memcpy(play, buffer, length);
        play[length] = '\0';
    }
    free(buffer);
    return moves;
}

static int solve(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    const struct outside_interface *interface = solver->puzzle->outside;
    void *exported = interface->export_board(board);
    if (play)
        *play = '\0';
    bool needs_play = !solver->outside_fewest || (play && solver->outside_play);
    int moves = needs_play ? ask_for_play(solver, exported, limit, play)
                           : within(solver->outside_fewest(exported), limit);
    interface->free_board(exported);
    return moves;
}

bool load_outside_solver(const char *module, struct solver *solver, char *error,
                         size_t error_size) {
    const struct outside_interface *interface = solver->puzzle->outside;
    // Its names stay its own, so two solvers may define the same ones.
    void *handle = interface ? dlopen(module, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (!handle) {
        snprintf(error, error_size, "%s",
                 interface ? dlerror() : "this puzzle takes no solver from outside");
        return false;
    }
    *(void **)&solver->outside_fewest = dlsym(handle, interface->fewest);
    *(void **)&solver->outside_play = dlsym(handle, interface->play);
    if (!solver->outside_fewest && !solver->outside_play) {
        snprintf(error, error_size, "%s defines neither %s nor %s", module, interface->fewest,
                 interface->play);
        return false;
    }

    const char *slash = strrchr(module, '/');
    const char *file = slash ? slash + 1 : module;
    snprintf(solver->name, sizeof solver->name, "%.*s", (int)(strlen(file) - strlen(".so")), file);
    solver->kind = OUTSIDE_SOLVER;
    solver->counts = solver->outside_fewest ? AT_NO_LIMIT : NEVER;
    solver->plays = solver->outside_play ? AT_ANY_LIMIT : NEVER;
    solver->takes_only_legal_boards = true;
    solver->code = (struct kernel){.solve = solve};
    return true;
}
