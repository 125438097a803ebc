#include "tool/checking/history.h"

#include "tool/base/text.h"

#define SUFFIX ".history"

// The file's first line. To any reader of boards it is a title.
static const char *const TITLES[] = {
    [ASK_ALL] = "history of a replay",
    [ASK_A_SHARE] = "history of a campaign",
    [ASK_IN_BULK] = "history of a sweep",
};

struct history *history_new(enum manner manner) {
    struct history *history = g_new(struct history, 1);
    *history = (struct history){manner, boards_new()};
    return history;
}

void history_free(struct history *history) {
    if (history)
        g_ptr_array_unref(history->boards);
    g_free(history);
}

bool history_save(const struct history *history, const char *stem, GError **error) {
    struct buffer buffer;
    fprintf(buffer_open(&buffer), "%s\n", TITLES[history->manner]);
    for (guint i = 0; i < history->boards->len; i++)
        print_board(buffer.out, history->boards->pdata[i]);
    g_autofree char *text = buffer_close(&buffer);
    return write_beside(stem, SUFFIX, text, WRITE_OVER, error);
}

struct history *history_load(const char *board_path, const struct puzzle *puzzle, GError **error) {
    g_autofree char *path = with_suffix(board_path, SUFFIX);
    g_autofree char *text = g_str_has_suffix(board_path, ".in") && path_exists(path)
                                ? read_file(path, NULL, error)
                                : NULL;
    for (enum manner manner = ASK_ALL; text && manner <= ASK_IN_BULK; manner++)
        if (g_str_has_prefix(text, TITLES[manner])) {
            struct history history = {manner, read_boards(path, &puzzle, error)};
            return history.boards ? g_memdup2(&history, sizeof history) : NULL;
        }
    if (text)
        bad_line(error, path, 1, "expected a title such as \"%s\"", TITLES[ASK_A_SHARE]);
    return NULL;
}

bool copy_history(const char *board_path, const char *stem, GError **error) {
    g_autofree char *path = with_suffix(board_path, SUFFIX);
    if (!path_exists(path))
        return true;
    g_autofree char *text = read_file(path, NULL, error);
    return text && write_beside(stem, SUFFIX, text, WRITE_OVER, error);
}
