// Lists of boards.
#pragma once

#include "tool/base/base.h"

// A list that owns its boards.
static inline GPtrArray *boards_new(void) {
    return g_ptr_array_new_with_free_func(free);
}

static inline const ts_board *const *boards_in(const GPtrArray *list) {
    return (const ts_board *const *)list->pdata;
}

// Frees the board at this place of a list that owns it, and puts a copy of the other there.
void replace_board(GPtrArray *list, guint place, const ts_board *board);
GPtrArray *first_boards(const GPtrArray *list, guint count); // a list that owns none
GPtrArray *copy_boards(const GPtrArray *list, guint count);  // the same with a copy of each

GPtrArray *large_boards(const struct puzzle *puzzle); // it may have none

char *text_of_board(const ts_board *board);
const char *shown_board(const ts_board *board); // see show_board()
char *text_of_boards(const GPtrArray *list);

// Shrinks the boards that lead up to a failure: it leaves out one stretch after another, from half
// of the list down to single boards. `needed` gets the list less a stretch. It returns how many of
// those the failure needs, counted from the first, or else SHRINK_NONE_FAILS or SHRINK_GIVE_UP.
void leave_out_stretches(GPtrArray *list, int (*needed)(void *context, const GPtrArray *fewer),
                         void *context);
