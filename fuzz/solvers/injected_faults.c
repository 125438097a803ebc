// Solvers that give no wrong number but commit another fault, to prove that those are noticed too.
#include "fuzz/boards/answer.h"
#include "fuzz/solvers/solver.h"

#include <signal.h>

enum { TRIGGER = 5 }; // the answer that sets a fault off
enum fault { OVERFLOW, UNDEFINED, CRASH, HANG, FAULTS };

static void commit(enum fault fault) {
    volatile int value = TRIGGER;
    if (fault == OVERFLOW) {
        char *volatile bytes = malloc(TRIGGER);
        if (bytes)
            ((volatile char *)bytes)[value] = 0;
        free(bytes);
    }
    if (fault == UNDEFINED)
        value += INT_MAX;
    if (fault == CRASH)
        raise(SIGABRT);
    while (fault == HANG && value)
        continue;
}

static int solve(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    if (play)
        *play = '\0';
    int answer = fewest_moves(board);
    if (answer == TRIGGER)
        commit((enum fault)solver->mistake);
    return within(answer, limit);
}

bool injected_fault_at(int index, struct solver *solver) {
    static const char *const names[FAULTS] = {"drill-overflow", "drill-undefined", "drill-crash",
                                              "drill-hang"};
    if (index >= FAULTS)
        return false;
    snprintf(solver->name, sizeof solver->name, "%s", names[index]);
    solver->kind = INJECTED_FAULT;
    solver->limits[COUNT] = AT_NO_LIMIT;
    solver->code = (struct kernel){.name = names[index], .solve = solve};
    solver->mistake = index;
    return true;
}
