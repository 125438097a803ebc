// The boards that a solver met, in order, up to a failure that needs them: because the solver
// remembers something, or because they share its batch. It is stored as NAME.history beside
// NAME.in.
#pragma once

#include "fuzz/check.h"
#include "tool/boards/board_file.h"

struct history {
    enum manner manner; // in which they were checked, which decides the calls that they made
    GPtrArray *boards;
};
typedef struct history History; // for g_autoptr()

struct history *history_new(enum manner manner);
void history_free(struct history *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

bool history_save(const struct history *history, const char *stem, GError **error);
// The history beside this file of a board. NULL, with no error, if there is none.
struct history *history_load(const char *board_path, const struct puzzle *puzzle, GError **error);
// The same as a copy, to STEM.history.
bool copy_history(const char *board_path, const char *stem, GError **error);
