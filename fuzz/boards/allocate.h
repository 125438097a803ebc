// Memory for the check, which cannot go on without it.
#pragma once

#include "puzzles/board.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 3 };

static inline void *must_have(void *memory) {
    if (!memory) {
        fputs("twinsolve: out of memory\n", stderr);
        _exit(EXIT_CANNOT_RUN);
    }
    return memory;
}

// Zeroed.
static inline void *must_allocate(size_t count, size_t size) {
    return must_have(calloc(count ? count : 1, size));
}

static inline void *must_grow(void *memory, size_t size) {
    return must_have(realloc(memory, size ? size : 1));
}

// Makes room in an array for so many items. `room` is how many it had room for.
#define RESERVE(array, room, count)                                                                \
    ((void)((count) > (room) && ((room) = (count) + (count) / 4 + 64,                              \
                                 (array) = must_grow(array, (size_t)(room) * sizeof *(array)))))

// For text that is printed to a FILE but wanted in memory. Do not move it while it is open.
struct buffer {
    FILE *out;
    char *text;
    size_t size;
};

static inline FILE *buffer_open(struct buffer *buffer) {
    return buffer->out = must_have(open_memstream(&buffer->text, &buffer->size));
}

// Returns the text, to be freed.
static inline char *buffer_close(struct buffer *buffer) {
    return must_have(fclose(buffer->out) == 0 ? buffer->text : NULL);
}

// Sets *cause, unless `cause` is NULL, to a text that lasts until the next call. Returns false.
__attribute__((format(printf, 2, 3))) bool cannot(const char **cause, const char *format, ...);

// Room for any board, to be freed.
static inline ts_board *board_new(const struct rules *rules) {
    void *memory = rules->bytes_used ? malloc(rules->board_size) : calloc(1, rules->board_size);
    return board_in(must_have(memory), rules);
}

// A copy of a board, which may come from another process and so not point to its rules. It is sized
// exactly, so that a sanitizer guards its ends, and no other board may be written there.
static inline ts_board *board_from_bytes(const void *bytes, const struct rules *rules) {
    size_t size = bytes_used_by(bytes, rules);
    return board_in(memcpy(must_have(malloc(size)), bytes, size), rules);
}

static inline ts_board *board_duplicate(const ts_board *board) {
    return board_from_bytes(board, rules_of(board));
}

// Zeros that take memory only where they are touched.
void *must_map(size_t size);

// Room for a board, its text or a play can be many megabytes, of which a small board touches
// little. So above this size it is borrowed from a pool, which only one thread may use.
enum { MOST_ON_STACK = 256 << 10 };
void *borrow_memory(size_t size);
void give_back_latest(void);

static inline void give_back_memory(void *const *borrowed) {
    if (*borrowed)
        give_back_latest();
}

// Declares `name`, which points to so many items until the end of the block.
#define LOCAL_ARRAY(type, name, count)                                                             \
    const size_t name##_bytes = (count) * sizeof(type);                                            \
    alignas(max_align_t) char                                                                      \
        name##_stack[name##_bytes > MOST_ON_STACK ? sizeof(max_align_t) : name##_bytes];           \
    __attribute__((cleanup(give_back_memory))) void *const name##_borrowed =                       \
        name##_bytes > MOST_ON_STACK ? borrow_memory(name##_bytes) : NULL;                         \
    type *const name = /* NOLINT(bugprone-macro-parentheses) */                                    \
        name##_borrowed ? name##_borrowed : (void *)name##_stack

#define LOCAL_BOARD(name, rules)                                                                   \
    LOCAL_ARRAY(char, name##_memory, (rules)->board_size);                                         \
    ts_board *const name = board_in(name##_memory, rules)
