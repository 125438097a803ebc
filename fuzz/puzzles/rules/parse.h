// The format as a parser. Blanks are free between values, unless a space can be a cell, and blank
// lines are passed over, as in any board. But a line must end where the format's does.
#pragma once

#include "fuzz/puzzles/rules/format.h"
#include "puzzles/reader.h"

// See struct rules for these.
bool rules_is_header(struct line line);
bool parse_values(struct reader *reader, ts_board *board); // from the line that was read last
// Whether a board is bare rows of cells, with no number or fixed text to tell it from a title.
bool opens_with_cells(void);
