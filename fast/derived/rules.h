// How the search calls the rules, and the memory that it keeps between boards.
#pragma once

#include "search.h"

#include <stddef.h>

// gcc flattens a whole search, unless a part of it must always be inlined. clang flattens one
// level.
#if defined __clang__ && !defined TS_UNINLINED
#define TS_INLINE static inline __attribute__((always_inline, flatten))
#else
#define TS_INLINE static inline
#endif
// Not `cold`: gcc would compile all that surely follows such a call for size, and so a whole
// search.
#define TS_RARE static __attribute__((noinline))
// A build that is not timed sets this, since a search is slow to compile as one function.
#ifdef TS_UNINLINED
#define TS_SEARCH static
#define TS_UNROLLED
#else
#define TS_SEARCH static __attribute__((noinline, flatten))
#define TS_UNROLLED _Pragma("GCC unroll 16")
#endif

// The build sets TS_HAS_COST, TS_HAS_STARTS and TS_HAS_IF_NO_WIN to 1 or 0, by what the rules
// define. If a position has padding, it lists the bytes of TS_POSITION_MASK, which clears that.

// The compiler folds both.
#define TS_MOVES ts_constant_facts_.moves
#define TS_MOVE_COUNT __builtin_strlen(TS_MOVES)

enum {
    TS_SIZE = sizeof(struct ts_position),
    TS_UNIT =
        __alignof__(struct ts_position) < 4 ? __alignof__(struct ts_position) : 4, // of a field
    TS_CAN_PACK = TS_SIZE / TS_UNIT <= 16,
    TS_FIELDS = TS_CAN_PACK ? TS_SIZE / TS_UNIT : 0,
    TS_MOST_UNROLLED = 16, // moves; with 94 the build would take most of a minute
    TS_RETRY = INT32_MIN,  // in place of an answer: a field has been widened
};

// A position as bytes, so that no constructor of C++ runs. The rules see the same memory as their
// own struct, and the compiler must not take the two for different objects.
typedef struct __attribute__((may_alias)) {
    unsigned char bytes[TS_SIZE] __attribute__((aligned(__alignof__(struct ts_position))));
} ts_bytes;

TS_INLINE struct ts_position *ts_as_position(ts_bytes *at) {
    return (struct ts_position *)(void *)at;
}

// By fields, since an assignment may spoil the padding and one memcpy() hides the fields from gcc.
TS_INLINE void ts_copy(ts_bytes *to, const ts_bytes *from) {
    if (!TS_CAN_PACK)
        __builtin_memcpy(to, from, TS_SIZE);
    TS_UNROLLED for (size_t i = 0; i != TS_FIELDS; i++)
        __builtin_memcpy(to->bytes + i * TS_UNIT, from->bytes + i * TS_UNIT, TS_UNIT);
}

// Runs the statements for each move's `index`. They may return, but not break.
#define TS_FOR_EACH_MOVE(...)                                                                      \
    if (TS_MOVE_COUNT <= TS_MOST_UNROLLED) {                                                       \
        TS_UNROLLED for (size_t index = 0; index < TS_MOVE_COUNT; index++) __VA_ARGS__             \
    } else {                                                                                       \
        for (size_t index = 0; index < TS_MOVE_COUNT; index++)                                     \
            __VA_ARGS__                                                                            \
    }

static struct ts_search *ts_current;

TS_RARE __attribute__((noreturn)) void ts_give_up(enum ts_obstacle obstacle, int value) {
    ts_current->give_up(obstacle, value);
    __builtin_trap();
}

// For the outcome of a call that has written to `at`.
TS_INLINE ts_outcome ts_checked(ts_outcome outcome, ts_bytes *at __attribute__((unused))) {
    if ((unsigned)outcome > TS_LOST)
        ts_give_up(TS_BAD_OUTCOME, (int)outcome);
#ifdef TS_POSITION_MASK
    static const unsigned char ts_mask[] = {TS_POSITION_MASK};
    TS_UNROLLED for (size_t i = 0; i != TS_SIZE; i++) at->bytes[i] &= ts_mask[i];
#endif
    return outcome;
}

TS_INLINE bool ts_is_over_budget(struct ts_search *search, size_t positions) {
    return search->is_over_budget = positions > search->most_positions;
}

TS_INLINE int ts_start_count(const struct ts_puzzle *board) {
    *ts_current->function = "ts_puzzle_starts";
    int count = TS_HAS_STARTS ? ts_puzzle_starts(board) : 1;
    if (count < 0 || count > TS_MOST_POSITIONS)
        ts_give_up(TS_BAD_START_COUNT, count);
    *ts_current->function = TS_HAS_STARTS ? "ts_puzzle_nth_start" : "ts_puzzle_start";
    return count;
}

TS_INLINE ts_outcome ts_start(const struct ts_puzzle *board, ts_bytes *at, int n) {
    __builtin_memset(at, 0, sizeof *at);
    ts_current->progress = (unsigned)n;
    return ts_checked(TS_HAS_STARTS ? ts_puzzle_nth_start(board, ts_as_position(at), n)
                                    : ts_puzzle_start(board, ts_as_position(at)),
                      at);
}

TS_INLINE ts_outcome ts_move(const struct ts_puzzle *board, const ts_bytes *at, size_t index,
                             ts_bytes *next) {
    ts_copy(next, at);
    return ts_checked(ts_puzzle_move(board, ts_as_position(next), TS_MOVES[index]), next);
}

TS_INLINE int ts_answer_with_no_win(const struct ts_search *search, int farthest) {
    *search->function = "ts_puzzle_if_no_win";
    return TS_HAS_IF_NO_WIN && !search->is_over_budget
               ? ts_puzzle_if_no_win(search->board, farthest, search->positions)
               : -1;
}

TS_INLINE void ts_note_level(struct ts_search *search, size_t width) {
    search->levels++;
    search->widest = (int)width > search->widest ? (int)width : search->widest;
}

// All that the search allocates is counted here, so that rules past the limits cannot fill a
// machine.
static size_t ts_allocated;

TS_RARE void *ts_grow(void *memory, size_t old_size, size_t size) {
    ts_allocated += size - old_size;
    void *grown = ts_allocated <= (size_t)1600 << 20 ? __builtin_realloc(memory, size) : NULL;
    if (!grown)
        ts_give_up(TS_TOO_MUCH_MEMORY, 0);
    return grown;
}

struct ts_list {
    uint32_t *items;
    size_t count, room;
};

TS_INLINE uint32_t *ts_reserve(struct ts_list *list, size_t count) {
    if (__builtin_expect(count > list->room, 0)) {
        size_t room = count + count / 2 + 256;
        list->items = (uint32_t *)ts_grow(list->items, list->room * sizeof(uint32_t),
                                          room * sizeof(uint32_t));
        list->room = room;
    }
    return list->items;
}
