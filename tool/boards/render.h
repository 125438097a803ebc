// A board with a play on it, as text or as SVG.
#pragma once

#include "fuzz/puzzle.h"

// With no play, each shows a best one, even if that is past a problem's limit.
void render_text(FILE *out, const ts_board *board, const char *play);
// The elements of a picture, whose size it returns. The puzzle must have an SVG picture.
struct picture_size render_svg(FILE *out, const ts_board *board, const char *play);
