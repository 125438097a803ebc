// Fuzzes the text parsers: nothing crashes, and whatever parses prints and parses back the same.
#include "fuzz/puzzle.h"
#include "puzzles/parse.h"

#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *claim) {
    if (!holds) {
        fprintf(stderr, "BROKEN: %s\n", claim);
        abort();
    }
}

static void round_trip(const struct puzzle *puzzle, const ts_board *board) {
    char text[BOARD_TEXT_MAX];
    size_t length = puzzle->rules->print(board, text);
    for (int strictness = ACCEPT_VALID; strictness <= ACCEPT_LEGAL; strictness++) {
        struct reader *reader = reader_of_memory(text, length);
        require(reader, "there is memory for a reader");
        ts_board again;
        bool parsed = parse_board(reader, puzzle->rules, (enum strictness)strictness, &again);
        free(reader);
        require(parsed == (strictness == ACCEPT_VALID || puzzle->rules->is_legal(board)),
                "a printed board parses, and validates if and only if it is legal");
        require(!parsed || board_hash(puzzle, board) == board_hash(puzzle, &again),
                "a printed board parses back the same");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++) {
        struct reader *reader = reader_of_memory((const char *)data, size);
        require(reader, "there is memory for a reader");
        ts_board board;
        while (parse_board(reader, (*puzzle)->rules, ACCEPT_VALID, &board))
            round_trip(*puzzle, &board);
        require(reader->boards > 0 || reader->refused, "an input with no board is refused");
        require(!reader->refused || (reader->line > 0 && strlen(reader->cause) > 0),
                "a refusal has a line and a cause");
        free(reader);
    }
    return 0;
}
