// From a play to where it leads.
#pragma once

#include "fuzz/boards/puzzle.h"

// Makes the moves with the reference's move function, until they run out or the game ends.
// A character that is no move is not counted in the trail's length. `positions` is NULL, or has
// room for one more than the play has characters.
struct trail follow_play(const ts_board *board, const char *play, int *positions);
// Whether the play wins in exactly this many moves, and ends there.
bool play_wins_in(const ts_board *board, const char *play, int moves);
// Such as "The play fails at tilt 2 (R), which loses the game.", or "" if it wins in so many moves.
void usual_explain_play(const ts_board *board, const char *play, int moves, char *cause,
                        size_t room);

// A move a line. Of a very long play, only the two ends.
void usual_list_moves(FILE *out, const ts_board *board, const char *play);
// Whether the move, counted from 0, is among so many that are shown. Prints the gap between the
// ends.
enum { MOVES_SHOWN = 60 };
bool is_move_listed(FILE *out, int move, int length, int shown);
