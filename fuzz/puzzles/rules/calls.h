// The calls into the user's moves, with their results checked. The first call enters the rules.
#pragma once

#include "fuzz/puzzles/rules/board.h"

// Room for any position.
typedef struct {
    alignas(64) unsigned char bytes[POSITION_BYTES_MAX];
} any_position;

int count_starts(const ts_board *board);
enum outcome start_position(int number, struct ts_position *at); // which it zeroes
enum outcome move_position(const struct ts_position *from, char move, struct ts_position *to,
                           int *cost);
int answer_with_no_win(int farthest, int reached);
int checked_answer(int answer); // of ts_puzzle_if_no_win()
[[noreturn]] void give_up(enum ts_obstacle obstacle, int value);

// With several starts, a play opens with the number of its own and a space. The moves are written
// from play + START_ROOM on, and this then puts them in their place. With no start, there is no
// play.
enum { START_ROOM = 16 };
void finish_play(char *play, int start);
