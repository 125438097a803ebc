// The user's file of rules, as it is loaded. No part of this folder can be used by two threads.
//
// Calls go one way, down this list:
//
//     load                             makes a `struct puzzle` of all the rest
//     trial                            tries the rules before any job
//     large, plans, recipe, starts        boards are made ...
//     simpler, drop, edit              ... shrunk and edited ...
//     make, draft, style               ... from nothing or from another board's values
//     features, play, textbook, fast   the searches
//     calls                            into the rules' moves
//     parse, board                     a board, as text and as the format's values
//     format, layout                   one pass of the format, and the struct that it fills
//     module, guard                    the user's functions, and what happens if one fails
#pragma once

#include "api/twinsolve_puzzle.h"
#include "fast/derived/search.h"
#include "fuzz/puzzles/rules/load.h"

typedef void search_function(struct ts_search *search);

extern struct loaded_rules {
    struct ts_facts_ facts;
    void (*format)(ts_format *format, struct ts_puzzle *board);
    ts_outcome (*move)(const struct ts_puzzle *board, struct ts_position *at, char move);
    search_function *search; // derived from them
    // Each of these may be NULL.
    ts_outcome (*start)(const struct ts_puzzle *board, struct ts_position *at);
    int (*starts)(const struct ts_puzzle *board);
    ts_outcome (*nth_start)(const struct ts_puzzle *board, struct ts_position *at, int n);
    int (*cost)(const struct ts_puzzle *board, const struct ts_position *from, char move,
                const struct ts_position *to);
    int (*if_no_win)(const struct ts_puzzle *board, int farthest, int reached);
    void (*print)(FILE *out, const struct ts_puzzle *board, int moves);
    void (*show)(FILE *out, const struct ts_puzzle *board, const struct ts_position *at);

    struct rules rules;
    const char *plain_module;
    const unsigned char *position_mask, *board_mask; // see load.h; NULL if there is no padding
    int move_count;
    size_t values_room; // bytes that hold the values of any board
    bool is_on_trial;   // so checks that are slow are made too
} loaded;

// Fills in all but `rules`, or ends the process with what the module lacks.
void open_rules_module(const char *module, const char *plain_module);
search_function *tested_search(void); // which may be that of another build
// The file beside the plain module that has this suffix (see load.h), or NULL if there is none.
const void *map_beside_module(const char *suffix, size_t *size);
// A fault of the rules if this struct of theirs points into itself, the board or their module.
void refuse_pointers(const char *name, const void *memory, size_t size, const void *board);

// By TS_NUMBERED().
static inline bool are_moves_numbered(void) {
    return loaded.facts.moves[loaded.move_count - 1] == 1;
}
