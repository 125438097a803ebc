// A history is stored as NAME.history beside NAME.in. It has a title, and then a line for each
// call. A board is spelt out before its first call, and has a number from there on:
//
//     calls in order
//     board 1
//     ...
//     count 1
//     play 1, limit 3
//     board 2
//     ...
//     count 2, 255 times
//     batch 1 2 2
#include "puzzles/parse.h"
#include "tool/findings/lead_up.h"

#define SUFFIX ".history"
#define CALLS_TITLE "calls in order"

static const char *const CALL_NAMES[CALL_KINDS] = {"count", "play", "batch"};

// Releases 1.1 and 1.2 stored boards under these titles, and no calls. So does a campaign that is
// stopped before it has looked into a failure.
static const struct {
    const char *text;
    enum check_mode mode;
} TITLES[] = {
    {CALLS_TITLE, AS_CALLS},
    {"boards of a campaign", AS_CAMPAIGN},
    {"boards of a replay", AS_REPLAY},
    {"boards of a sweep", AS_SWEEP},
    {"boards of a brief sweep", AS_BRIEF_SWEEP},
    {"boards with one question each", AS_ANSWER},
    {"board of a wait for stamps to wrap", AS_WRAP_CHECK},
    {"history of a campaign", AS_CAMPAIGN},
    {"history of a replay", AS_REPLAY},
    {"history of a sweep", AS_SWEEP},
};

static void print_calls(FILE *out, const struct history *history) {
    fputs(CALLS_TITLE "\n", out);
    guint spelt = 0;
    for (guint first = 0, end; first < history->calls->len; first = end) {
        const struct call *call = call_at(history, first);
        for (end = first + 1; end < history->calls->len && call->batch; end++)
            if (call_at(history, end)->batch != call->batch)
                break;
        for (guint i = first; i < end; i++)
            for (; spelt <= call_at(history, i)->board; spelt++) {
                fprintf(out, "board %u\n", spelt + 1);
                print_board(out, history->boards->pdata[spelt]);
            }
        fputs(CALL_NAMES[call->call_kind], out);
        for (guint i = first; i < end; i++)
            fprintf(out, " %u", call_at(history, i)->board + 1);
        if (call->limit != NO_LIMIT)
            fprintf(out, ", limit %d", call->limit);
        if (call->times > 1)
            fprintf(out, ", %u times", call->times);
        fputc('\n', out);
    }
}

void history_save(const struct history *history, const char *stem) {
    struct buffer buffer;
    print_calls(buffer_open(&buffer), history);
    g_autofree char *text = buffer_close(&buffer);
    write_beside(stem, SUFFIX, text, WRITE_OVER);
}

const struct error *lead_up_save(const struct lead_up *lead_up, const char *stem) {
    g_assert(lead_up->mode == AS_CAMPAIGN);
    g_autofree char *boards = text_of_boards(lead_up->boards);
    g_autofree char *text = g_strdup_printf("%s, for %" PRIu64 " calls\n%s", TITLES[1].text,
                                            lead_up->calls_made, boards);
    return try_write_file(joined(stem, SUFFIX), text, strlen(text), WRITE_OVER);
}

// The number in the pattern's group, or `otherwise` if the text has no such part.
static uint64_t number_in(const char *pattern, const char *text, uint64_t otherwise) {
    const char *digits = first_match(pattern, text);
    return digits ? g_ascii_strtoull(digits, NULL, 10) : otherwise;
}

static bool read_call(struct history *history, const char *text) {
    if (!matches("^((count|play) \\d{1,9}|batch( \\d{1,9}){1,512})(, limit \\d{1,10})?"
                 "(, [1-9]\\d{0,9} times)?$",
                 text))
        return false;
    uint64_t limit = number_in("limit (\\d+)", text, NO_LIMIT);
    uint64_t times = number_in("(\\d+) times", text, 1);
    struct call call = {.limit = (int)limit, .times = (uint32_t)times};
    while (!g_str_has_prefix(text, CALL_NAMES[call.call_kind]))
        call.call_kind++;
    call.batch = call.call_kind == BATCH ? history->calls->len + 1 : 0;
    for (char *at = strchr(text, ' '); *at == ' ';) {
        call.board = (uint32_t)strtoul(at, &at, 10) - 1;
        if (call.board >= history->boards->len)
            return false;
        g_array_append_val(history->calls, call);
    }
    return limit <= INT_MAX && times <= INT_MAX;
}

static struct history *read_calls(struct board_file *file) {
    struct history *history = history_new();
    for (struct line line; reader_line(file->reader, &line);) {
        g_autofree char *text = g_strndup(line.text, line.length);
        bool is_board = strcmp(text, formatted("board %u", history->boards->len + 1)) == 0;
        const ts_board *board = is_board ? board_file_next(file, ACCEPT_VALID) : NULL;
        if (board)
            g_ptr_array_add(history->boards, board_duplicate(board));
        else if (is_board)
            reader_refuse(file->reader, "expected a board, but the text ends");
        else if (!read_call(history, text))
            refuse_line(file->reader, line, "the next board, or a call on an earlier one");
    }
    if (history->calls->len == 0)
        reader_refuse(file->reader, "this history has no call");
    return history;
}

const char *history_path_of(const char *board_path) {
    const char *path = with_suffix(board_path, SUFFIX);
    if (g_str_has_suffix(board_path, ".in") && path_exists(path))
        return path;
    const char *target =
        g_file_test(board_path, G_FILE_TEST_IS_SYMLINK) ? real_path(board_path) : NULL;
    return target ? history_path_of(target) : NULL;
}

const struct error *lead_up_load(const char *board_path, const struct puzzle *puzzle,
                                 struct lead_up **loaded) {
    const char *path = history_path_of(board_path);
    struct board_file file;
    const struct error *error = path ? board_file_open(&file, path, puzzle) : NULL;
    if (!path || error)
        return error;
    file.is_bare = true;
    struct line title = {"", 0};
    reader_line(file.reader, &title);
    g_autofree char *text = g_strndup(title.text, title.length);
    size_t kind = 0;
    while (kind + 1 < G_N_ELEMENTS(TITLES) && !g_str_has_prefix(text, TITLES[kind].text))
        kind++;
    if (!g_str_has_prefix(text, TITLES[kind].text))
        reader_refuse(file.reader, "expected the title \"" CALLS_TITLE "\"");
    g_autoptr(LeadUp) lead_up = lead_up_new(TITLES[kind].mode);
    lead_up->is_stored = true;
    lead_up->calls_made = number_in(", for (\\d+) calls", text, 0);
    if (lead_up->mode == AS_CALLS)
        lead_up->calls = read_calls(&file);
    for (const ts_board *board; (board = board_file_next(&file, ACCEPT_VALID));)
        g_ptr_array_add(lead_up->boards, board_duplicate(board));
    error = board_file_close(&file);
    *loaded = error ? NULL : g_steal_pointer(&lead_up);
    return error;
}
