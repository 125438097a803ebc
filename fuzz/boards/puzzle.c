// The ways to look a puzzle up, and what is done with any board through its puzzle.
#include "fuzz/boards/puzzle.h"

static const struct puzzle *users[2]; // a list of one, once it is set

void set_users_puzzle(const struct puzzle *puzzle) {
    users[0] = puzzle;
}

const struct puzzle *const *puzzles_beside(const struct puzzle *puzzle) {
    return puzzle && puzzle->file ? users : puzzles;
}

const struct puzzle *puzzle_named(const char *name) {
    FOR_EACH_PUZZLE (puzzle, puzzles)
        if (strcmp(puzzle->name, name) == 0)
            return puzzle;
    return NULL;
}

const struct problem *problem_named(const char *name_or_number, const struct puzzle **puzzle) {
    for (const struct puzzle *const *each = puzzles; *each; each++)
        for (const struct problem *problem = (*each)->problems; problem->name; problem++)
            if (!strcmp(problem->name, name_or_number) ||
                (problem->number && !strcmp(problem->number, name_or_number))) {
                *puzzle = *each;
                return problem;
            }
    return NULL;
}

const struct planted_bug *planted_bug_named(const struct puzzle *puzzle, const char *name) {
    for (const struct planted_bug *bug = puzzle->planted_bugs; bug->name; bug++)
        if (strcmp(bug->name, name) == 0)
            return bug;
    return NULL;
}

const struct puzzle *puzzle_of(const ts_board *board) {
    if (users[0] && users[0]->rules == rules_of(board))
        return users[0];
    const struct puzzle *const *puzzle = puzzles;
    while ((*puzzle)->rules != rules_of(board))
        puzzle++;
    return *puzzle;
}

int problem_count(const struct puzzle *puzzle) {
    int count = 0;
    while (puzzle->problems[count].name)
        count++;
    return count;
}

int planted_bug_count(const struct puzzle *puzzle) {
    int count = 0;
    while (puzzle->planted_bugs[count].name)
        count++;
    return count;
}

void edit_repeatedly(struct random *random, ts_board *board, bool keep_shape, int odds) {
    do
        puzzle_of(board)->edit(random, board, keep_shape);
    while (random_one_in(random, odds));
}

void note_in_reach(struct reach *reach, const ts_board *board, int answer) {
    reach->longest = larger(reach->longest, answer);
    puzzle_of(board)->measure(board, reach);
}

size_t text_length(const ts_board *board) {
    if (puzzle_of(board)->text_length)
        return puzzle_of(board)->text_length(board);
    LOCAL_ARRAY(char, text, rules_of(board)->text_size);
    return rules_of(board)->print(board, text);
}

uint64_t board_hash(const ts_board *board) {
    return puzzle_of(board)->hash(board);
}

void print_board(FILE *out, const ts_board *board) {
    LOCAL_ARRAY(char, text, rules_of(board)->text_size);
    fwrite(text, 1, rules_of(board)->print(board, text), out);
}

void show_board(FILE *out, const ts_board *board) {
    enum { MOST_BYTES = 4000, LINES = 8, COLUMNS = 72 };
    LOCAL_ARRAY(char, text, rules_of(board)->text_size);
    size_t length = rules_of(board)->print(board, text);
    if (length <= MOST_BYTES) {
        fputs(text, out);
        return;
    }
    int lines = 0;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        int width = (int)strcspn(line, "\n");
        if (lines++ < LINES)
            fprintf(out, "%.*s%s\n", smaller(width, COLUMNS), line, width > COLUMNS ? " ..." : "");
    }
    fprintf(out, "... The whole board has %d lines and %zu bytes.\n", lines, length);
}
