// An external solver, in a process of its own: it may print, crash or leak.
#pragma once

#include "tool/boards/board_file.h"
#include "tool/build/selection.h"

struct remote {
    const struct puzzle *puzzle;
    const struct source *source;
    struct process process;
    int socket, their_socket;
    bool has_plays; // set by its first answer
};

// `play` has room for the longest, and is "" if the solver gives none.
void remote_ask(struct remote *remote, const ts_board *board, int limit, bool wants_play,
                int *moves, char *play);
void remote_close(struct remote *remote);
