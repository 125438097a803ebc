// Fuzzes the text parsers: nothing crashes, and whatever parses prints and parses back the same.
// With ENV_RULES set, it is the parser of that module of rules.
#include "fuzz/puzzles/rules/load.h"
#include "puzzles/parse.h"

static void require(bool holds, const char *claim) {
    if (!holds) {
        fprintf(stderr, "BROKEN: %s\n", claim);
        abort();
    }
}

static void round_trip(const struct puzzle *puzzle, const ts_board *board) {
    LOCAL_ARRAY(char, text, puzzle->rules->text_size);
    LOCAL_BOARD(again, puzzle->rules);
    size_t length = puzzle->rules->print(board, text);
    for (int strictness = ACCEPT_VALID; strictness <= ACCEPT_LEGAL; strictness++) {
        struct reader *reader = reader_of_memory(text, length);
        require(reader, "there is memory for a reader");
        bool parsed = parse_board(reader, puzzle->rules, (enum strictness)strictness, again);
        reader_free(reader);
        require(parsed == (strictness == ACCEPT_VALID || puzzle->rules->is_legal(board)),
                "a printed board parses, and validates if and only if it is legal");
        require(!parsed || board_hash(board) == board_hash(again),
                "a printed board parses back the same");
    }
}

// A hash of the boards that the text gives, and of where it is refused.
static uint64_t parse_all(const struct puzzle *puzzle, const char *text, size_t size) {
    struct reader *reader = reader_of_memory(text, size);
    require(reader, "there is memory for a reader");
    uint64_t outcome = 0;
    LOCAL_BOARD(board, puzzle->rules);
    while (parse_board(reader, puzzle->rules, ACCEPT_VALID, board)) {
        round_trip(puzzle, board);
        outcome = scramble(outcome + board_hash(board));
    }
    require(reader->boards > 0 || reader->refused, "an input with no board is refused");
    require(!reader->refused || (reader->line > 0 && strlen(reader->cause) > 0),
            "a refusal has a line and a cause");
    outcome += reader->refused ? (uint64_t)reader->line : 0;
    reader_free(reader);
    return outcome;
}

static const struct puzzle *users;

int LLVMFuzzerInitialize(const int *, char ***) {
    users = puzzle_of_process(ENV_RULES, "");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char spaced[LINE_MAX_BYTES];
    size_t spaced_size = 0;
    bool can_space = size < sizeof spaced / 2 && (size == 0 || data[0] < 0xfe); // not UTF-16
    for (size_t i = 0; can_space && i < size; i++) {
        if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r'))
            spaced[spaced_size++] = ' ';
        spaced[spaced_size++] = (char)data[i];
    }
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(users)) {
        uint64_t outcome = parse_all(puzzle, (const char *)data, size);
        // In a file of rules, a space may be a cell.
        require(!can_space || puzzle->file || outcome == parse_all(puzzle, spaced, spaced_size),
                "trailing spaces change nothing");
    }
    return 0;
}
