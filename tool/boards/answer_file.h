// The answers that are stored beside a file of boards: NAME.out or NAME.ans beside NAME.in.
#pragma once

#include "tool/boards/board_file.h"

char *answer_path_of(const char *path); // NULL if there is no such file

// Holds them to `ref`: each is the problem's output, or with no problem the fewest moves, and a
// play may follow. Adds a sentence to `wrong` for each board, or NULL if its answer is right. False
// if the file cannot be read as one answer a board.
bool check_stored_answers(const char *answer_path, const struct problem *problem,
                          const GPtrArray *boards, GPtrArray *wrong, GError **error);
