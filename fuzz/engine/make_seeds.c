// make_seeds PUZZLE FOLDER < BOARDS
// Writes each board as an input for the harness, where a target runs without the twinsolve program.
#include "fuzz/puzzle.h"
#include "puzzles/parse.h"

#include <stdlib.h>
#include <unistd.h>

static bool write_seed(const struct puzzle *puzzle, const ts_board *board, long number) {
    char name[32];
    snprintf(name, sizeof name, "board-%ld", number);
    uint8_t bytes[BOARD_BYTES_MAX];
    size_t size = puzzle->encode(board, bytes);
    FILE *file = fopen(name, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    const struct puzzle *puzzle = argc == 3 ? puzzle_named(argv[1]) : NULL;
    struct reader *reader = puzzle && chdir(argv[2]) == 0 ? reader_of_file(STDIN_FILENO) : NULL;
    bool ok = reader;
    for (ts_board board; ok && parse_board(reader, puzzle->rules, ACCEPT_VALID, &board);)
        ok = write_seed(puzzle, &board, reader->boards);
    if (!ok)
        fputs("usage: make_seeds PUZZLE FOLDER < BOARDS, with a folder that can be written\n",
              stderr);
    else if (reader->refused)
        fprintf(stderr, "<stdin>:%ld: %s\n", reader->line, reader->cause);
    ok = ok && !reader->refused;
    free(reader);
    return !ok;
}
