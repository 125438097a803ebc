// What the unit tests share.
#pragma once

#include "fuzz/boards/allocate.h"
#include "fuzz/boards/answer.h"
#include "fuzz/check/check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#ifndef THINNING
#define THINNING 1 // divides the number of boards, for slow builds
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)

// Memory that lasts until the test program ends.
static inline void *kept(void *memory) {
    static void *volatile all[1 << 16];
    static size_t count;
    if (!memory || count == sizeof all / sizeof *all)
        abort();
    return all[count++] = memory;
}

static inline ts_board *kept_board(const struct puzzle *puzzle) {
    return kept(board_new(puzzle->rules));
}

static inline ts_board *board_of(const char *puzzle, const char *text) {
    return kept(ts_board_parse(puzzle, text, strlen(text), NULL, 0));
}

// For the kernels that this CPU runs.
static inline struct checker *checker_for(const struct puzzle *puzzle, struct budget budget) {
    struct checker *checker = checker_new(puzzle, NULL, budget, NULL, NULL);
    if (!checker)
        abort();
    return checker;
}

// For every kernel. The vector kernels are emulated too, if CTest has named the module for that.
static inline struct checker *checker_with_emulated(const struct puzzle *puzzle,
                                                    struct budget budget) {
    char choices[1024] = "";
    for (const struct kernel *const *kernel = puzzle->library->kernels; *kernel; kernel++) {
        bool is_native = !kernel_lacks(*kernel, cpu_features());
        size_t used = strlen(choices);
        if (is_native)
            used +=
                (size_t)snprintf(choices + used, sizeof choices - used, "%s\n", (*kernel)->name);
        // Even if this CPU can run it, another will rely on its emulation.
        if ((*kernel)->needs && getenv(ENV_EMULATED))
            snprintf(choices + used, sizeof choices - used, "%s" EMULATED_SUFFIX "\n",
                     (*kernel)->name);
        else if (!is_native)
            printf("%s %s: SKIPPED, this CPU cannot run it\n", puzzle->name, (*kernel)->name);
    }
    struct checker *checker = checker_new(puzzle, choices, budget, NULL, NULL);
    if (!checker)
        abort();
    return checker;
}

// Returns the answer.
static inline int assert_agreement(struct checker *checker, const ts_board *board) {
    struct verdict verdict = check(checker, board);
    if (verdict.failure != NO_FAILURE)
        explain_verdict(stderr, checker, board, &verdict);
    assert_int_equal(verdict.failure, NO_FAILURE);
    return verdict.answer;
}

// Uniform boards, extreme ones, and edited ones that may not be legal.
static inline void make_any_board(const struct puzzle *puzzle, struct random *random,
                                  ts_board *board) {
    (random_one_in(random, 2) ? puzzle->uniform : puzzle->make_extreme)(random, board);
    for (int edits = random_below(random, 12); edits > 0; edits--)
        puzzle->edit(random, board, false);
}
