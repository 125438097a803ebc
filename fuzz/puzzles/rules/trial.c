// The rules may be wrong too, so they are tried in a process of their own before any job.
#include "fuzz/boards/input.h"
#include "fuzz/boards/output.h"
#include "fuzz/puzzles/rules/board.h"
#include "fuzz/puzzles/rules/edit.h"
#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/guard.h"
#include "fuzz/puzzles/rules/starts.h"
#include "fuzz/puzzles/rules/textbook.h"
#include "puzzles/parse.h"

// The small boards come first, so that a fault is shown on one if it can be.
enum { SAMPLES = 16, SMALL_BOARDS = 150, LEAST_BOARDS = 180, BOARDS = 400, MOST_WORK = 1500000 };

// Of a large struct, only its start and its end.
static uint64_t hash_of_struct(const ts_board *board) {
    enum { PART = 65 << 10 };
    static unsigned char copy[2 * PART];
    const unsigned char *bytes = (const unsigned char *)users_struct(board);
    size_t size = (size_t)smaller((int)loaded.facts.board_size, sizeof copy);
    size_t gap = loaded.facts.board_size - size;
    memcpy(copy, bytes, size / 2);
    memcpy(copy + size / 2, bytes + size / 2 + gap, size - size / 2);
    for (size_t i = 0; loaded.board_mask && i < size; i++)
        copy[i] &= loaded.board_mask[i < size / 2 ? i : i + gap];
    return hash_words(0, copy, size);
}

static void refuse_end_mark(const ts_board *board, const char *text) {
    const char *end = loaded.facts.end;
    if (!end || !*end || strncmp(text, end, strlen(end)) != 0 || text[strlen(end)] != '\n')
        return;
    enter_rules("ts_puzzle_format", board);
    rules_fault(0, "a board starts with the line that .end gives, so the two cannot be told apart. "
                   "Leave that line out of the bounds in ts_puzzle_format().");
}

static void read_back(struct input *input, const ts_board *board) {
    LOCAL_ARRAY(char, text, loaded.rules.text_size);
    LOCAL_BOARD(again, &loaded.rules);
    reader_restart(input->reader, text, rules_print(board, text));
    refuse_end_mark(board, text);
    uint64_t printed = hash_of_struct(board);
    bool is_read = parse_board(input->reader, &loaded.rules, ACCEPT_VALID, again);
    bool has_same_values = is_read && rules_board(again)->hash == rules_board(board)->hash;
    if (has_same_values && hash_of_struct(again) == printed)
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

// The rules may keep a board's facts in a global, which another board's format then changes.
static void solve_twice(const ts_board *board, const ts_board *other) {
    LOCAL_BOARD(copy, &loaded.rules);
    board_copy(copy, board);
    lay_out_struct(copy, 0);
    uint64_t before = hash_of_struct(copy);
    list_fields(board, NULL);
    int first = rules_textbook(copy);
    list_fields(other, NULL);
    int second = rules_textbook(copy);
    uint64_t after = hash_of_struct(copy);
    enter_rules("ts_puzzle_move", board);
    if (after != before)
        rules_fault(0, "the rules write to the board, which is const. Whatever a move changes "
                       "belongs in struct ts_position.");
    if (first != second)
        rules_fault(0,
                    "the rules give %d as the fewest moves, and then %d. They must depend on "
                    "nothing but the board and the position: no global or static variable.",
                    first, second);
    leave_rules();
}

// A solver may say -1 wherever that prints the same, so output that never varies would let any
// pass.
static bool output_shows_answer(const ts_board *board, int answer) {
    const struct problem *problem = puzzle_of(board)->problems;
    const int answers[] = {answer, 0, 1};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        if (!prints_as_no_win(problem, board, answers[i]))
            return true;
    return false;
}

// Where no board can be made, there is nothing to try. A command that needs one says so.
void try_loaded_rules(const struct puzzle *puzzle) {
    loaded.is_on_trial = true;
    if (!first_board(false))
        return;
    struct random random = random_seeded(0);
    struct input input = input_open(puzzle);
    LOCAL_BOARD(board, &loaded.rules);
    LOCAL_BOARD(last, &loaded.rules);
    board_copy(board, first_board(true));
    if (rules_board(board)->count == 0)
        rules_fault(0,
                    "ts_puzzle_format() reads no value: it calls neither ts_int() nor ts_char()");
    board_copy(last, board);
    int searched = 0;
    bool shows_answer = false;
    for (int tried = 0, work = 0;
         tried < LEAST_BOARDS || (tried < BOARDS && work_of_passes() < 2 * MOST_WORK); tried++) {
        read_back(&input, board);
        // Past the work allowed, the format is still tried on large boards.
        struct survey survey = {.answer = OVER_BUDGET};
        if (work < MOST_WORK)
            survey = rules_survey(board, MOST_WORK / 4 / loaded.move_count);
        work += survey.work;
        if (survey.answer != OVER_BUDGET) {
            searched++;
            solve_twice(board, last);
            shows_answer |= output_shows_answer(board, survey.answer);
        }
        board_copy(last, board);
        if (tried < SAMPLES && rules_sample(tried, board))
            continue;
        if (tried % 3 == 2)
            rules_edit(&random, board, false);
        else
            (tried < SMALL_BOARDS ? rules_small : rules_extreme)(&random, board);
    }
    if (searched > 0 && !shows_answer)
        rules_fault(0, "ts_puzzle_print() prints the same whatever the fewest moves are, so no "
                       "solver could be found wrong. It must write its `moves` to its `out`.");
    input_close(&input);
}
