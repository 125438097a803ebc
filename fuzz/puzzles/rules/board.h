// What is made of a board's values, each by a pass of the format: its struct, its text and its
// fields.
#pragma once

#include "fuzz/puzzles/rules/format.h"

const struct ts_puzzle *users_struct(const ts_board *board); // until the next pass
// See struct external_interface for these three.
const void *lay_out_struct(ts_board *board, size_t place);
const void *lend_struct(const ts_board *board);
bool is_struct_as_lent(const ts_board *board);

void list_fields(const ts_board *board, struct fields *fields); // which may be NULL
// The same one by one, which takes no memory. A field lasts only for the call.
void see_fields(const ts_board *board,
                void (*see)(void *context, int place, const struct field *field), void *context);
size_t rules_print(const ts_board *board, char *text);
void rules_measure(const ts_board *board, struct reach *reach);
