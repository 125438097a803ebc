// A history is stored as NAME.history beside NAME.in: a title, and then its boards.
#include "tool/base/text.h"
#include "tool/checking/triage.h"

#define SUFFIX ".history"

// A change to the calls that a routine makes needs a new title, and the old one kept.
static const char *const TITLES[ROUTINES] = {
    [AS_REPLAY] = "boards of a replay",
    [AS_CAMPAIGN] = "boards of a campaign",
    [AS_SWEEP] = "boards of a sweep",
    [AS_BRIEF_SWEEP] = "boards of a brief sweep",
    [AS_ANSWER] = "boards with one question each",
    [AS_WAIT] = "board of a wait for stamps to wrap",
    [AS_REPLAY_1_1] = "history of a replay",
    [AS_CAMPAIGN_1_1] = "history of a campaign",
    [AS_SWEEP_1_1] = "history of a sweep",
};

struct history *history_new(enum routine routine) {
    struct history *history = g_new(struct history, 1);
    *history = (struct history){.routine = routine, .boards = boards_new()};
    return history;
}

void history_free(struct history *history) {
    if (history)
        g_ptr_array_unref(history->boards);
    g_free(history);
}

void request_history(struct request *request, const struct history *history) {
    request->routine = history->routine;
    request->boards = boards_in(history->boards);
    request->count = history->boards->len;
    request->only_period = history->calls;
}

bool history_save(const struct history *history, const char *stem, GError **error) {
    g_autofree char *boards = text_of_boards(history->boards);
    g_autofree char *calls = g_strdup_printf(", for %d calls", history->calls);
    g_autofree char *text =
        g_strconcat(TITLES[history->routine], history->calls ? calls : "", "\n", boards, NULL);
    return write_beside(stem, SUFFIX, text, WRITE_OVER, error);
}

struct history *history_load(const char *board_path, const struct puzzle *puzzle, GError **error) {
    g_autofree char *path = with_suffix(board_path, SUFFIX);
    struct board_file file;
    if (!g_str_has_suffix(board_path, ".in") || !path_exists(path) ||
        !board_file_open(&file, path, puzzle, error))
        return NULL;
    struct line title = {"", 0};
    reader_line(file.reader, &title);
    g_autofree char *text = g_strndup(title.text, title.length);
    enum routine routine = AS_REPLAY;
    while (routine < ROUTINES && !g_str_has_prefix(text, TITLES[routine]))
        routine++;
    if (routine == ROUTINES)
        reader_refuse(file.reader, "expected a title such as \"%s\"", TITLES[AS_CAMPAIGN]);
    g_autoptr(History) history = history_new(routine);
    g_autofree char *calls = first_match(", for (\\d{1,9}) calls", text);
    history->calls = calls ? (int)strtol(calls, NULL, 10) : 0;
    for (const ts_board *board; (board = board_file_next(&file, ACCEPT_VALID));)
        g_ptr_array_add(history->boards, board_duplicate(board));
    return board_file_close(&file, error) ? g_steal_pointer(&history) : NULL;
}

bool copy_history(const char *board_path, const char *stem, GError **error) {
    g_autofree char *path = with_suffix(board_path, SUFFIX);
    if (!path_exists(path))
        return true;
    g_autofree char *text = read_file(path, NULL, error);
    return text && write_beside(stem, SUFFIX, text, WRITE_OVER, error);
}
