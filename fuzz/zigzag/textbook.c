#include "fuzz/track_textbook.h"
#include "fuzz/zigzag/zigzag.h"

static inline int lands_on(const ts_board *board, int square) {
    return as_zigzag(board)->track.lands[square];
}

int zigzag_textbook(const ts_board *board) {
    return track_textbook(board, zigzag_goal(board));
}
