// An SVG file of boards, one under another.
#pragma once

#include "fuzz/puzzle.h"
#include "tool/base/files.h"

enum { SHEET_BOARDS_MAX = 100 };

#define SHEET_MARK "<!-- drawn by twinsolve -->"

struct sheet {
    struct draft body;
    struct picture_size size;
    size_t boards, left_out;
};

void sheet_open(struct sheet *sheet);
void sheet_add(struct sheet *sheet, const struct puzzle *puzzle, const ts_board *board,
               const struct trail *trail);
// With no path, the sheet is thrown away.
bool sheet_close(struct sheet *sheet, const char *path, struct trouble *trouble);
