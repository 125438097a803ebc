// What the unit tests share.
#pragma once

#include "fuzz/answer.h"
#include "fuzz/explain.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#ifndef THINNING
#define THINNING 1 // divides the number of boards, for slow builds
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define EACH_PUZZLE(puzzle)                                                                        \
    for (const struct puzzle *const *each = puzzles, *(puzzle) = *each; (puzzle);                  \
         (puzzle) = *++each)

static inline struct checker checker_for(const struct puzzle *puzzle) {
    struct checker checker;
    assert_true(checker_open(&checker, puzzle, NULL, NULL, 0));
    return checker;
}

static inline void assert_agreement(struct checker *checker, const ts_board *boards, size_t count,
                                    int *answers) {
    struct verdict verdict;
    size_t failed = check(checker, boards, count, answers, &verdict);
    if (failed < count) {
        print_board(stderr, &boards[failed]);
        explain_verdict(stderr, checker, &boards[failed], &verdict);
    }
    assert_int_equal(failed, count);
}

// Uniform boards, extreme ones, and edited ones that may not be legal.
static inline ts_board any_board(const struct puzzle *puzzle, struct random *random) {
    ts_board board;
    (random_one_in(random, 2) ? puzzle->uniform : puzzle->sketch)(random, &board);
    for (int edits = random_below(random, 12); edits > 0; edits--)
        puzzle->edit(random, &board, false);
    return board;
}

static inline ts_board board_of(const char *puzzle, const char *text) {
    ts_board *parsed = ts_board_parse(puzzle, text, strlen(text), NULL, 0);
    if (!parsed)
        abort();
    ts_board board = *parsed;
    ts_board_free(parsed);
    return board;
}
