#include "tool/runner/history.h"

struct history *history_new(void) {
    return NEW(struct history, boards_new(), g_array_new(false, false, sizeof(struct call)));
}

void history_free(struct history *history) {
    if (!history)
        return;
    g_ptr_array_unref(history->boards);
    g_array_unref(history->calls);
    g_free(history);
}

uint64_t history_call_count(const struct history *history) {
    uint64_t count = 0;
    for (guint i = 0; i < history->calls->len; i++) {
        const struct call *call = call_at(history, i);
        count += i > 0 && call->batch && call[-1].batch == call->batch ? 0 : call->times;
    }
    return count;
}

struct history *history_of_calls(const struct history *history, const GPtrArray *calls) {
    struct history *fewer = history_new();
    // Each board's new place, from 1.
    g_autofree guint *numbers = g_new0(guint, history->boards->len);
    for (guint i = 0; i < calls->len; i++) {
        struct call call = *(const struct call *)calls->pdata[i];
        if (!numbers[call.board]) {
            g_ptr_array_add(fewer->boards, board_duplicate(history->boards->pdata[call.board]));
            numbers[call.board] = fewer->boards->len;
        }
        call.board = numbers[call.board] - 1;
        g_array_append_val(fewer->calls, call);
    }
    return fewer;
}

// `places` has each board's place by its hash.
static uint32_t place_of_board(struct history *history, GHashTable *places, const ts_board *board) {
    uint64_t hash = board_hash(board);
    if (!hashes_have(places, hash)) {
        g_hash_table_insert(
            places, g_memdup2(&hash, sizeof hash),
            GUINT_TO_POINTER(history->boards->len)); // NOLINT(performance-no-int-to-ptr)
        g_ptr_array_add(history->boards, board_duplicate(board));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(places, &hash));
}

struct history *history_of_log(const struct call_log *log, uint64_t entries, int solver,
                               const struct rules *rules) {
    struct history *history = history_new();
    g_autoptr(GHashTable) places = hashes_new();
    g_autofree ts_board *board = board_new(rules);
    size_t size = 0;
    g_autofree char *bytes = read_tail(log->file, SIZE_MAX, &size);
    const char *at = bytes;
    struct logged_call logged;
    for (uint64_t entry = 0; entry < entries && at + sizeof logged <= bytes + size; entry++) {
        memcpy(&logged, at, sizeof logged);
        at += sizeof logged;
        if (logged.board_size)
            board_in(memcpy(board, at, logged.board_size), rules);
        at += logged.board_size;
        if (logged.solver != solver)
            continue;
        struct logged_call next = {.times_before = log->times};
        if (entry + 1 < log->entries)
            memcpy(&next, at, sizeof next);
        logged.call.times = next.times_before;
        logged.call.board = place_of_board(history, places, board);
        g_array_append_val(history->calls, logged.call);
    }
    return history;
}
