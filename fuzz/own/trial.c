// The rules may be wrong too, so they are tried in a process of their own before any job.
#include "fuzz/boards/allocate.h"
#include "fuzz/boards/answer.h"
#include "fuzz/boards/input.h"
#include "fuzz/own/own.h"
#include "puzzles/parse.h"

#include <dlfcn.h>

// The small boards come first, so that a fault is shown on one if it can be.
enum { SMALL_BOARDS = 150, BOARDS = 400, MOST_WORK = 1500000 };

// No type says so, but a word that holds the address of the board, or of something in the rules'
// own module, is no number that met it by chance.
void refuse_pointers(const char *name, const void *memory, size_t size, const void *board) {
    Dl_info rules;
    dladdr(own.facts.moves, &rules);
    for (size_t at = 0; at + sizeof(void *) <= size; at += sizeof(void *)) {
        const void *word;
        memcpy(&word, (const char *)memory + at, sizeof word);
        Dl_info owner;
        uintptr_t address = (uintptr_t)word;
        if (address - (uintptr_t)board <= own.facts.board_size ||
            address - (uintptr_t)memory < size ||
            (address >= (uintptr_t)rules.dli_fbase && dladdr(word, &owner) &&
             owner.dli_fbase == rules.dli_fbase))
            rules_fault(0,
                        "struct %s has a pointer, at byte %zu. It is copied and compared as bytes, "
                        "so keep an index in its place.",
                        name, at);
    }
}

static void read_back(struct input *input, const ts_board *board) {
    char text[own.rules.text_size];
    LOCAL_BOARD(again, &own.rules);
    reader_restart(input->reader, text, own_print(board, text));
    bool is_read = parse_board(input->reader, &own.rules, ACCEPT_VALID, again);
    bool has_same_values = is_read && own_board(again)->hash == own_board(board)->hash;
    if (has_same_values && memcmp(again, board, own.rules.board_size) == 0)
        return;
    enter_rules("ts_puzzle_format", board);
    if (has_same_values)
        rules_fault(0, "ts_puzzle_format() fills the struct in two ways from the same text. It "
                       "must keep nothing from one call to the next, and no pointers.");
    rules_fault(0,
                "ts_puzzle_format() cannot read what it prints (%s). Is there a ts_text() with a "
                "space or a line end after each number?",
                is_read ? "it reads other values" : input->reader->cause);
}

// Another board's format runs in between, to show rules that keep a board's facts in a global.
static void solve_twice(const ts_board *board, const ts_board *other) {
    LOCAL_BOARD(copy, &own.rules);
    board_copy(copy, board);
    board_hash(board);
    struct search first = search_of(board);
    board_hash(other);
    own_textbook(board);
    struct search second = search_of(board);
    enter_rules("ts_puzzle_move", copy);
    if (memcmp(copy, board, own.rules.board_size) != 0)
        rules_fault(0, "the rules write to the board, which is const. Whatever a move changes "
                       "belongs in struct ts_position.");
    if (first.answer != second.answer)
        rules_fault(0,
                    "the rules give %d as the fewest moves, and then %d. They must depend on "
                    "nothing but the board and the position: no global or static variable.",
                    first.answer, second.answer);
    leave_rules();
}

// A solver may say -1 wherever that prints the same, so output that never varies would let any
// pass.
static bool output_shows_answer(const ts_board *board) {
    const struct problem *problem = puzzles[0]->problems;
    const int answers[] = {search_of(board).answer, 0, 1};
    char *without = output_text(problem, board, NO_WIN, "");
    bool differs = false;
    for (size_t i = 0; !differs && i < sizeof answers / sizeof *answers; i++) {
        char *with = output_text(problem, board, answers[i], "");
        differs = strcmp(with, without) != 0;
        free(with);
    }
    free(without);
    return differs;
}

void try_own_rules(void) {
    struct random random = random_seeded(0);
    struct input input = input_open(puzzles[0]);
    LOCAL_BOARD(board, &own.rules);
    LOCAL_BOARD(last, &own.rules);
    own.is_on_trial = true;
    own_decode(NULL, 0, board);
    if (own_board(board)->count == 0)
        rules_fault(0,
                    "ts_puzzle_format() reads no value: it calls neither ts_int() nor ts_char()");
    board_copy(last, board);
    bool shows_answer = false;
    for (int tried = 0, work = 0; tried < BOARDS; tried++) {
        read_back(&input, board);
        // Past the budget, the format is still tried on large boards.
        if (work < MOST_WORK) {
            solve_twice(board, last);
            work += own_work(board);
            free(right_output(puzzles[0]->problems, board));
            shows_answer = shows_answer || output_shows_answer(board);
        }
        board_copy(last, board);
        if (tried % 3 == 2)
            own_edit(&random, board, false);
        else
            (tried < SMALL_BOARDS ? own_small : own_sketch)(&random, board);
    }
    if (!shows_answer)
        rules_fault(0, "ts_puzzle_print() prints the same whatever the fewest moves are, so no "
                       "solver could be found wrong. It must write its `moves` to its `out`.");
    input_close(&input);
}
