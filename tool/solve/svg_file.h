// An SVG file of boards, one under another.
#pragma once

#include "fuzz/puzzle.h"
#include "tool/base/files.h"
#include "tool/base/text.h"

enum { SVG_BOARDS_MAX = 100 };
#define SVG_MARK "<!-- drawn by twinsolve -->"

struct svg_file {
    struct buffer body;
    struct picture_size size;
    size_t boards, left_out;
};

void svg_file_open(struct svg_file *file);
void svg_file_add(struct svg_file *file, const ts_board *board,
                  const char *play); // see render_svg()
// With no path, it is thrown away.
bool svg_file_close(struct svg_file *file, const char *path, GError **error);
