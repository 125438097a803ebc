#include "tool/boards/board_file.h"
#include "fuzz/boards/answer.h"
#include "fuzz/boards/input.h"
#include "puzzles/parse.h"

const struct error *text_file_open(struct board_file *file, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    *file = (struct board_file){.name = is_stdin ? "<stdin>" : path};
    if (!is_stdin && is_folder(path))
        return input_error("%s: cannot open: %s", path, strerror(EISDIR));
    int fd = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return input_error("%s: cannot open: %s", file->name, strerror(errno));
    file->reader = reader_of_file(fd);
    if (!file->reader)
        broken("out of memory");
    return NULL;
}

// The puzzle that the nearest of the file's folders is named for, as in corpus/marbles/named/.
static const struct puzzle *puzzle_of_folders(const char *path) {
    const struct puzzle *puzzle = NULL;
    for (const char *at = real_path(path); at && at[1] && !puzzle;)
        problem_named(base_name(at = folder_of(at)), &puzzle);
    return puzzle;
}

enum { FITS = INT_MAX };

// How well the start of a file fits a puzzle. Of a broken file, the best fit names the fault.
static long fit(const struct puzzle *puzzle, const char *start, size_t size, bool to_the_end) {
    struct input input = input_open(puzzle);
    reader_restart(input.reader, start, size);
    LOCAL_BOARD(board, puzzle->rules);
    bool parses = parse_board(input.reader, puzzle->rules, ACCEPT_VALID, board);
    while (to_the_end && parse_board(input.reader, puzzle->rules, ACCEPT_VALID, board))
        continue;
    parses = parses && !input.reader->refused;
    long points = 4 * input.reader->line;
    input_close(&input);
    if (parses)
        return FITS;
    if (puzzle->mark)
        points += memchr(start, puzzle->mark, size) ? 2 : -2;
    return points;
}

// What is read to decide is handed on to the reader, so a pipe works too.
static void read_start(struct board_file *file) {
    struct reader *reader = file->reader;
    reader->memory = file->start = g_malloc(READER_CHUNK);
    while (reader->memory_left < READER_CHUNK) {
        ssize_t count =
            read(reader->fd, file->start + reader->memory_left, READER_CHUNK - reader->memory_left);
        if (count <= 0)
            break;
        reader->memory_left += (size_t)count;
    }
}

// Such a file has only boards, even if the problem's input opens with a count.
static bool is_engine_input(const char *path) {
    const char *name = base_name(path);
    const char *const starts[] = {"crash-", "timeout-", "oom-", "id:"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(name, starts[i]) && !strchr(name, '.'))
            return true;
    return g_str_has_suffix(name, ".bytes");
}

static void recognise(struct board_file *file) {
    read_start(file);
    g_autoptr(GPtrArray) fitting = strings_new();
    long best = LONG_MIN;
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        size_t size = file->reader->memory_left;
        long points = fit(puzzle, file->start, size, size < READER_CHUNK);
        if (points == FITS)
            strings_add_each(fitting, puzzle->name);
        if (points > best) {
            best = points;
            file->puzzle = puzzle;
        }
    }
    if (fitting->len == 1)
        return;

    const struct puzzle *by_folder = puzzle_of_folders(file->name);
    if (by_folder && (fitting->len == 0 || strings_have(fitting, by_folder->name)))
        file->puzzle = by_folder;
    else if (fitting->len > 0)
        bad_line(file->name, 1, "this could be a board of %s; say which with --problem",
                 strings_join(fitting, " or "));
}

// In release 1.0 a finding's .bytes were a generator's choices, and not text. Such a file is known
// by the board beside it, which those choices make. Puts that board's text in their place.
static void migrate_choices(struct board_file *file) {
    g_autofree ts_board *beside = try_read_board(with_suffix(file->name, ".in"), file->puzzle);
    g_autofree ts_board *made = beside ? read_engine_input(file->name, file->puzzle) : NULL;
    if (!made || board_hash(made) != board_hash(beside))
        return;
    g_free(file->start);
    file->reader->memory = file->start = text_of_board(made);
    file->reader->memory_left = strlen(file->start);
    lseek(file->reader->fd, 0, SEEK_END);
}

const struct error *board_file_open(struct board_file *file, const char *path,
                                    const struct puzzle *puzzle) {
    const struct error *error = text_file_open(file, path);
    if (error)
        return error;
    g_assert(file->reader);
    file->puzzle = puzzle;
    if (!puzzle)
        recognise(file);
    g_assert(file->puzzle);
    file->board = board_new(file->puzzle->rules);
    file->is_bare = is_engine_input(path);
    if (g_str_has_suffix(path, ".bytes") && !file->puzzle->file)
        migrate_choices(file);
    return NULL;
}

const ts_board *board_file_next(struct board_file *file, enum strictness strictness) {
    bool is_read = file->puzzle->problems->cases && !file->is_bare
                       ? read_case(file, strictness)
                       : parse_board(file->reader, file->puzzle->rules, strictness, file->board);
    return is_read ? file->board : NULL;
}

const struct error *board_file_close(struct board_file *file) {
    struct reader *reader = file->reader;
    const struct error *refusal =
        reader->refused ? error_at_line(file->name, reader->line, reader->cause) : NULL;
    close(reader->fd);
    reader_free(reader);
    g_free(file->start);
    free(file->board);
    *file = (struct board_file){0};
    return refusal;
}

// Adds them to the list, as far as the file can be read.
static const struct error *add_boards(const char *path, const struct puzzle **puzzle,
                                      GPtrArray *boards) {
    struct board_file file;
    const struct error *error = board_file_open(&file, path, *puzzle);
    if (error)
        return error;
    *puzzle = file.puzzle;
    for (const ts_board *board; (board = board_file_next(&file, ACCEPT_VALID));)
        g_ptr_array_add(boards, board_duplicate(board));
    return board_file_close(&file);
}

GPtrArray *read_boards(const char *path, const struct puzzle **puzzle) {
    GPtrArray *boards = boards_new();
    must(add_boards(path, puzzle, boards));
    return boards;
}

GPtrArray *read_any_boards(const char *path, const struct puzzle **puzzle) {
    GPtrArray *boards = boards_new();
    const struct puzzle *likeliest = *puzzle;
    const struct error *refusal = add_boards(path, puzzle, boards);
    if (!refusal)
        return boards;
    FOR_EACH_PUZZLE (other, puzzles_beside(likeliest)) {
        g_ptr_array_set_size(boards, 0);
        *puzzle = other;
        if (other != likeliest && !is_stream(path) && !add_boards(path, puzzle, boards))
            return boards;
    }
    fail_with(refusal);
}

ts_board *try_read_board(const char *path, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) boards = boards_new();
    return add_boards(path, &puzzle, boards) ? NULL : g_ptr_array_steal_index(boards, 0);
}

GPtrArray *files_of_boards(const char *source) {
    if (is_folder(source))
        return find_files(source, ".in");
    GPtrArray *paths = strings_new();
    strings_add_each(paths, source);
    return paths;
}

ts_board *read_engine_input(const char *path, const struct puzzle *puzzle) {
    size_t size = 0;
    g_autofree char *bytes = try_read_file(path, &size);
    if (size == 0)
        return NULL;
    LOCAL_BOARD(board, puzzle->rules);
    struct input input = input_open(puzzle);
    input_start(&input, (const uint8_t *)bytes, size);
    input_next(&input, board);
    input_close(&input);
    return board_duplicate(board);
}

// The answer goes first, so that even a kill leaves no board without one.
void save_test(const char *stem, const char *input, const char *output, enum writing how) {
    const char *answer_path = joined(stem, ".out");
    write_text(answer_path, output, how);
    ON_FAILURE(remove_unfinished, (void *)answer_path);
    write_beside(stem, ".in", input, how);
}

void save_board(const char *stem, const ts_board *board, const struct problem *problem,
                enum writing how) {
    // A puzzle that prints its own output has no other.
    const struct problem *first = puzzle_of(board)->problems;
    const struct problem fewest = {.limit = NO_LIMIT};
    g_autofree char *output = expected_output(first->print ? first
                                              : problem    ? problem
                                                           : &fewest,
                                              &board, 1, fewest_moves);
    g_autofree char *text = input_text(&board, 1);
    save_test(stem, text, output, how);
}
