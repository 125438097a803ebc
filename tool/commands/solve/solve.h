// The parts of `solve`.
#pragma once

#include "tool/base/text.h"
#include "tool/boards/board_file.h"
#include "tool/build/selection.h"

enum { SVG_BOARDS_MAX = 100 };
#define SVG_MARK "<!-- drawn by twinsolve -->"

// An SVG file of boards, one under another.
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

// A solver from outside, in a process of its own: it may print, crash or leak.
struct remote {
    const struct puzzle *puzzle;
    const struct source *source;
    struct process process;
    int socket, their_socket;
    bool has_plays; // set by its first answer
};

// `play` has room for the longest, and is "" if the solver gives none.
bool remote_ask(struct remote *remote, const ts_board *board, int limit, bool wants_play,
                int *moves, char *play, GError **error);
void remote_close(struct remote *remote);
