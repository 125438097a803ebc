// The calls that a solver got, in order, up to a failure that needs it: because the solver
// remembers something, or because boards share its batch.
#pragma once

#include "fuzz/driver/driver.h"
#include "tool/boards/list.h"

struct history {
    GPtrArray *boards;
    GArray *calls; // of struct call, whose boards are those above
};
typedef struct history History; // for g_autoptr()

struct history *history_new(void);
void history_free(struct history *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

static inline struct call *call_at(const struct history *history, guint index) {
    return &g_array_index(history->calls, struct call, index);
}

uint64_t history_call_count(const struct history *history); // with repeats; a batch is one
// A history of these calls, which are `history`'s, with just the boards that they need.
struct history *history_of_calls(const struct history *history, const GPtrArray *calls);
// The first so many entries of a driver's log, as far as they are calls to the solver at this
// place.
struct history *history_of_log(const struct call_log *log, uint64_t entries, int solver,
                               const struct rules *rules);
