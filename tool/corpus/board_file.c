#include "tool/corpus/board_file.h"

#include "puzzles/parse.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool open_text(struct board_file *file, const char *path, struct trouble *trouble) {
    bool is_stdin = strcmp(path, "-") == 0;
    *file = (struct board_file){.name = is_stdin ? "<stdin>" : path};
    errno = EISDIR;
    int fd = is_stdin ? dup(STDIN_FILENO) : is_folder(path) ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        bad_input(trouble, "%s: cannot open: %s", file->name, strerror(errno));
    else
        file->reader = must_have(reader_of_file(fd));
    return file->reader;
}

// How well the start of a file fits a puzzle. Of a broken file, the best fit names the fault.
static long fit(const struct puzzle *puzzle, const char *start, size_t size) {
    struct reader *reader = must_have(reader_of_memory(start, size));
    ts_board board;
    long points =
        parse_board(reader, puzzle->rules, ACCEPT_VALID, &board) ? LONG_MAX : 2 * reader->line;
    free(reader);
    if (points == LONG_MAX || !puzzle->mark)
        return points;
    return points + (memchr(start, puzzle->mark, size) ? 1 : -1);
}

// What is read to decide is handed on to the reader, so a pipe works too.
static void recognise(struct board_file *file) {
    struct reader *reader = file->reader;
    char *start = allocate(READER_CHUNK, 1);
    size_t size = 0;
    for (ssize_t count = 1; count > 0 && size<READER_CHUNK; size += count> 0 ? (size_t)count : 0)
        count = read(reader->fd, start + size, READER_CHUNK - size);
    long best = LONG_MIN;
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++) {
        long points = fit(*puzzle, start, size);
        if (points > best) {
            best = points;
            file->puzzle = *puzzle;
        }
    }
    reader->memory = file->start = start;
    reader->memory_left = size;
}

bool board_file_open(struct board_file *file, const char *path, const struct puzzle *puzzle,
                     struct trouble *trouble) {
    if (!open_text(file, path, trouble))
        return false;
    file->puzzle = puzzle;
    if (!puzzle)
        recognise(file);
    return true;
}

bool board_file_next(struct board_file *file, enum strictness strictness, ts_board *board) {
    return parse_board(file->reader, file->puzzle->rules, strictness, board);
}

bool board_file_close(struct board_file *file, struct trouble *trouble) {
    struct reader *reader = file->reader;
    if (!reader)
        return true;
    bool accepted =
        !reader->refused || bad_line(trouble, file->name, reader->line, "%s", reader->cause);
    close(reader->fd);
    free(reader);
    free(file->start);
    *file = (struct board_file){0};
    return accepted;
}

bool read_one_board(const char *path, const struct puzzle *puzzle, ts_board *board) {
    struct trouble ignored = {0};
    struct board_file file;
    bool is_read = board_file_open(&file, path, puzzle, &ignored) &&
                   board_file_next(&file, ACCEPT_VALID, board);
    return board_file_close(&file, &ignored) && is_read;
}

bool answer_file_open(struct board_file *file, const char *path, struct trouble *trouble) {
    *file = (struct board_file){0};
    return !path_exists(path) || open_text(file, path, trouble);
}

static bool next_answer_line(struct reader *reader, struct line *line) {
    bool found = reader_line(reader, line);
    bool is_play =
        found && reader->boards > 0 && !isdigit((unsigned char)*line->text) && *line->text != '-';
    return is_play ? reader_line(reader, line) : found;
}

bool answer_file_next(struct board_file *file, int *answer) {
    struct reader *reader = file->reader;
    struct line line;
    if (!next_answer_line(reader, &line))
        return reader_refuse(reader, "no answer for board %ld", reader->boards + 1);
    char text[8] = "";
    memcpy(text, line.text, line.length < sizeof text ? line.length : 0);
    char *end;
    long number = strtol(text, &end, 10);
    if (end != text + line.length || number < NO_WIN)
        return reader_refuse(reader, "expected the fewest moves, or -1");
    *answer = (int)number;
    reader->boards++;
    return true;
}

void answer_file_expect_end(struct board_file *file) {
    struct line line;
    if (next_answer_line(file->reader, &line))
        reader_refuse(file->reader, "more answers than boards");
}

char *read_lines(const char *path, struct trouble *trouble) {
    struct board_file file;
    if (!open_text(&file, path, trouble))
        return NULL;
    struct draft draft;
    draft_open(&draft);
    for (struct line line; reader_line(file.reader, &line);)
        fprintf(draft.out, "%.*s\n", (int)line.length, line.text);
    char *text = draft_close(&draft);
    if (board_file_close(&file, trouble))
        return text;
    free(text);
    return NULL;
}

struct board_text text_of_board(const ts_board *board) {
    struct board_text text;
    board->rules->print(board, text.text);
    return text;
}

bool save_board(const char *stem, const ts_board *board, int answer, enum writing how,
                struct trouble *trouble) {
    char number[16];
    snprintf(number, sizeof number, "%d\n", answer);
    return write_text(path_of("%s.out", stem).text, number, how, trouble) &&
           write_text(path_of("%s.in", stem).text, text_of_board(board).text, how, trouble);
}
