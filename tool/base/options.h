// A command's arguments. One table gives both the parsing and the help.
#pragma once

#include "fuzz/boards/puzzle.h"
#include "tool/base/error.h"

// Exactly one of the targets is set.
struct flag {
    const char *name;
    const char *value; // its name in the help, or NULL for a switch
    const char *help;
    bool *on;
    const char **text;
    GPtrArray *texts; // for a flag that may be given more than once
    GString *words;   // likewise, joined by spaces
    long *whole;      // from `least` to `most`
    long least, most;
    double *positive;
    bool may_be_zero, may_be_empty;
    uint64_t *seed;
};

struct usage {
    const char *command;
    const char *operands;
    const char *about;
    const char *example;
    size_t least_operands, most_operands;
    const struct flag *flags; // ends with a NULL name
    struct results *results;  // that the flags may ask for, or NULL
};

struct operands {
    char **items; // a NULL follows the last
    size_t count;
    size_t before_dashes; // how many came before "--"; `count` if there was none
};

// For --help, and on bad usage, these end the program.
struct operands parse_arguments(const struct usage *usage, int argc, char **argv);
#define refuse(usage, ...) refuse_usage(usage, formatted(__VA_ARGS__))
[[noreturn]] void refuse_usage(const struct usage *usage, const char *cause);

// `takes_rules` is for the message: whether a file of rules would have done as well.
const struct problem *built_in_problem(const struct usage *usage, const char *name,
                                       bool takes_rules, const struct puzzle **puzzle);

// Reads "AxB" or "A/B" with this separator.
bool parse_two_numbers(const char *text, char separator, int numbers[2]);

uint64_t fresh_seed(void);

enum { JOBS_MAX = 1024 };
