#include "tool/boards/answer_file.h"

#include "fuzz/answer.h"
#include "tool/base/text.h"

char *answer_path_of(const char *path) {
    const char *const suffixes[] = {".out", ".ans"};
    for (size_t i = 0; g_str_has_suffix(path, ".in") && i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *answer_path = with_suffix(path, suffixes[i]);
        if (path_exists(answer_path))
            return g_steal_pointer(&answer_path);
    }
    return NULL;
}

static char *next_line(struct reader *reader) {
    struct line line;
    return reader_line(reader, &line) ? printable(line.text, line.length) : NULL;
}

static char *why_wrong(const struct problem *problem, const ts_board *board, int stored,
                       const char *play) {
    int answer = ref_answer(board);
    int expected = problem ? right_number(problem, answer) : answer;
    if (stored == expected) {
        bool is_right = !play || (answer != NO_WIN && play_wins_in(board, play, answer));
        return is_right ? NULL
                        : g_strdup_printf("The stored play, \"%.60s\", does not win in exactly %d.",
                                          play, stored);
    }
    GString *sentence = g_string_new("");
    g_string_printf(sentence, "The stored answer is %d, but ref gives %d.", stored, expected);
    const struct problem *other = puzzle_of(board)->problems;
    while (other->name && stored != right_number(other, answer))
        other++;
    if (other->name)
        g_string_append_printf(
            sentence, " That is the output of %s; if these are its tests, say --problem %s.",
            other->name, other->name);
    return g_string_free(sentence, false);
}

bool check_stored_answers(const char *answer_path, const struct problem *problem,
                          const GPtrArray *boards, GPtrArray *wrong, GError **error) {
    struct board_file file;
    if (!text_file_open(&file, answer_path, error))
        return false;
    g_autofree char *line = next_line(file.reader);
    for (guint i = 0; i < boards->len && !file.reader->refused; i++) {
        gint64 stored = 0;
        if (!line)
            reader_refuse(file.reader, "no answer for board %u", i + 1);
        else if (!g_ascii_string_to_signed(line, 10, NO_WIN, INT_MAX, &stored, NULL))
            reader_refuse(file.reader, "expected the fewest moves, or -1");
        g_free(line);
        line = next_line(file.reader);

        g_autofree char *play = NULL;
        if (line && !g_ascii_isdigit(*line) && *line != '-') {
            play = line;
            line = next_line(file.reader);
        }
        g_ptr_array_add(wrong, why_wrong(problem, boards->pdata[i], (int)stored, play));
    }
    if (line)
        reader_refuse(file.reader, "more answers than boards");
    return board_file_close(&file, error);
}
