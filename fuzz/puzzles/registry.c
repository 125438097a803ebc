// The puzzles of puzzles/registry.h, made whole, and the ways to look one up.
#include "fuzz/boards/answer.h"

#define DECLARE(name) extern const struct puzzle name##_puzzle;
#define AS_GIVEN(name) &name##_puzzle,
#define AS_WHOLE(name) &whole[PLACE_OF_##name],

EACH_PUZZLE(DECLARE)

// Written once, before main().
static struct puzzle whole[PUZZLE_COUNT];

const struct puzzle *puzzles[PUZZLE_COUNT + 1] = {EACH_PUZZLE(AS_WHOLE) NULL};

__attribute__((constructor)) static void make_puzzles_whole(void) {
    static const struct puzzle *const given[] = {EACH_PUZZLE(AS_GIVEN)};
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        struct puzzle *puzzle = memcpy(&whole[i], given[i], sizeof *puzzle);
        puzzle->library = &library_solvers[i];
        puzzle->rules = puzzle->library->rules;
        puzzle->ref = puzzle->library->ref;
        puzzle->name = puzzle->target = puzzle->rules->name;
        puzzle->fewest_moves = usual_fewest_moves;
        puzzle->quick_answer = puzzle->textbook;
        puzzle->best_play = usual_best_play;
        puzzle->explain_play = usual_explain_play;
        puzzle->list_moves = usual_list_moves;
    }
}

const struct puzzle *puzzle_named(const char *name) {
    const struct puzzle *const *puzzle = puzzles;
    while (*puzzle && strcmp((*puzzle)->name, name) != 0)
        puzzle++;
    return *puzzle;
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
    const struct puzzle *const *puzzle = puzzles;
    while ((*puzzle)->rules != rules_of(board))
        puzzle++;
    return *puzzle;
}

int puzzle_index(const struct puzzle *puzzle) {
    int index = 0;
    while (puzzles[index] != puzzle)
        index++;
    return index;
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
