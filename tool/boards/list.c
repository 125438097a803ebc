#include "tool/boards/list.h"
#include "fuzz/boards/shrink.h"

GPtrArray *first_boards(const GPtrArray *list, guint count) {
    GPtrArray *first = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(first, list->pdata[i]);
    return first;
}

GPtrArray *copy_boards(const GPtrArray *list, guint count) {
    GPtrArray *copy = boards_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(copy, board_duplicate(list->pdata[i]));
    return copy;
}

void replace_board(GPtrArray *list, guint place, const ts_board *board) {
    free(list->pdata[place]);
    list->pdata[place] = board_duplicate(board);
}

GPtrArray *large_boards(const struct puzzle *puzzle) {
    GPtrArray *list = boards_new();
    ts_board *boards[LARGE_BOARDS_MAX];
    for (int i = 0, count = puzzle->large ? puzzle->large(boards) : 0; i < count; i++)
        g_ptr_array_add(list, boards[i]);
    return list;
}

char *text_of_board(const ts_board *board) {
    LOCAL_ARRAY(char, text, rules_of(board)->text_size);
    return g_strndup(text, rules_of(board)->print(board, text));
}

const char *shown_board(const ts_board *board) {
    struct buffer buffer;
    show_board(buffer_open(&buffer), board);
    return interned(buffer_close(&buffer));
}

char *text_of_boards(const GPtrArray *list) {
    struct buffer buffer;
    buffer_open(&buffer);
    FOR_EACH (const ts_board *, board, list)
        print_board(buffer.out, board);
    return buffer_close(&buffer);
}

void leave_out_stretches(GPtrArray *list, int (*needed)(void *context, const GPtrArray *fewer),
                         void *context) {
    for (guint stretch = (list->len + 1) / 2; stretch > 0; stretch /= 2)
        for (guint first = 0; first + stretch <= list->len;) {
            g_autoptr(GPtrArray) fewer = first_boards(list, list->len);
            int count = needed(context, g_ptr_array_remove_range(fewer, first, stretch));
            if (count == SHRINK_GIVE_UP)
                return;
            if (count == SHRINK_NONE_FAILS)
                first += stretch;
            else
                g_ptr_array_set_size(g_ptr_array_remove_range(list, first, stretch), count);
        }
}
