// A board rendered with a play on it. Pictures are not part of the library.
#pragma once

#include "puzzles/board.h"

#include <stdio.h>

// A play, with the position before each move and after the last.
struct trail {
    int length;
    enum outcome outcome;
    const char *play;
    const int *at;
};

struct picture_size {
    int width, height;
};

struct picture {
    void (*text)(FILE *out, const ts_board *board, const struct trail *trail, bool colour);
    // What one move of the play does, in a few words. Optional, as are the next two.
    void (*describe_move)(FILE *out, const ts_board *board, const struct trail *trail, int move);
    // SVG elements with their origin at 0, 0. They bring their own background.
    void (*svg)(FILE *out, const ts_board *board, const struct trail *trail);
    struct picture_size (*svg_size)(const ts_board *board, const struct trail *trail);
};

extern const struct picture marbles_picture, dice_picture;

// Opens an <svg> element that works both as a file and inside a page.
static inline void svg_open(FILE *out, struct picture_size size) {
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" role=\"img\">\n",
            size.width, size.height, size.width, size.height);
}

static inline void svg_background(FILE *out, struct picture_size size) {
    fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", size.width, size.height);
}
