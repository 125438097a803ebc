// Whether some output is right for a board.
#pragma once

#include "fuzz/boards/answer.h"

enum grade {
    RIGHT,
    WRONG_ANSWER,
    WRONG_PLAY,
    STRAY_OUTPUT,
    CRASH,
    SANITIZER_REPORT,
    TIME_OUT,
    OUT_OF_MEMORY,
};

enum { NO_NUMBER = INT_MIN };

struct reading {
    enum grade grade;
    int number;      // that the output gives, or NO_NUMBER
    char cause[160]; // what is wrong with a play
};

// `answer` is the fewest moves with no limit. Spacing and line ends do not count.
struct reading read_output(const struct problem *problem, const ts_board *board, int answer,
                           const char *output, size_t size);

// The same where the right output is any text, which is compared word by word.
struct reading read_words(const char *right, const char *output, size_t size);

const char *grade_name(enum grade grade);
