#include "fuzz/answer.h"
#include "tool/commands.h"
#include "tool/corpus/board_file.h"
#include "tool/solve/svg_file.h"

#include <string.h>

enum { WAITING_MAX = 256 };

struct solving {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const struct mutant *mutant;
    ts_workspace *workspace;
    bool show;
    struct sheet *sheet; // or NULL

    // Boards wait here to be solved as a batch.
    ts_board waiting[WAITING_MAX];
    size_t count;
};

static int limit_of(const struct problem *problem) {
    return problem->limit == UNLIMITED ? TS_NO_LIMIT : problem->limit;
}

static void solve_alone(struct solving *solving, const ts_board *board) {
    const struct puzzle *puzzle = solving->puzzle;
    char own_play[PLAY_MAX + 1];
    const char *play = own_play;
    int moves = solving->mutant
                    ? puzzle->solve_with_mistake(board, solving->problem->limit,
                                                 solving->mutant->mistake, own_play)
                    : ts_solve(solving->workspace, board, limit_of(solving->problem), &play).moves;
    char output[OUTPUT_MAX];
    fwrite_unlocked(output, 1, format_output(solving->problem, moves, play, output), stdout);
    if (!solving->show && !solving->sheet)
        return;
    // The play that was printed if there is one, else a best play, even if it is past the limit.
    struct trail trail;
    if (moves == NO_WIN || solving->mutant)
        best_trail(puzzle, board, &trail);
    else
        follow_play(puzzle, board, play, &trail);
    if (solving->show)
        puzzle->picture->text(stdout, board, &trail, wants_colour(stdout));
    if (solving->sheet)
        sheet_add(solving->sheet, puzzle, board, &trail);
}

static void solve_waiting(struct solving *solving) {
    const ts_board *boards[WAITING_MAX];
    ts_result results[WAITING_MAX];
    for (size_t i = 0; i < WAITING_MAX; i++)
        boards[i] = &solving->waiting[i];
    ts_solve_batch(solving->workspace, boards, solving->count, limit_of(solving->problem), results);
    char output[WAITING_MAX * 8 + OUTPUT_MAX];
    size_t length = 0;
    for (size_t i = 0; i < solving->count; i++)
        length += format_output(solving->problem, results[i].moves, "", output + length);
    fwrite_unlocked(output, 1, length, stdout);
    solving->count = 0;
}

// Someone who types a board, or a program on the other end of a pipe, is waiting for its answer.
static void answer_before_read(void *context) {
    struct solving *solving = context;
    solve_waiting(solving);
    fflush(stdout);
}

static bool solve_file(struct solving *solving, const char *path, struct trouble *trouble) {
    struct board_file file;
    if (!board_file_open(&file, path, solving->puzzle, trouble))
        return false;
    file.reader->before_read = answer_before_read;
    file.reader->context = solving;
    bool in_batches = !solving->mutant && !solving->show && !solving->sheet &&
                      solving->problem->form != PRINT_COUNT_AND_PLAY;
    for (ts_board board;
         !ferror_unlocked(stdout) && board_file_next(&file, ACCEPT_VALID, &board);) {
        if (in_batches)
            solving->waiting[solving->count++] = board;
        else
            solve_alone(solving, &board);
        if (solving->count == WAITING_MAX)
            solve_waiting(solving);
    }
    solve_waiting(solving);
    return board_file_close(&file, trouble);
}

static bool solve_files(struct solving *solving, char **paths, const char *svg,
                        struct trouble *trouble) {
    struct sheet sheet;
    if (svg) {
        sheet_open(&sheet);
        solving->sheet = &sheet;
    }
    bool ok = *paths || solve_file(solving, "-", trouble);
    for (; ok && *paths; paths++)
        ok = solve_file(solving, *paths, trouble);
    if (!svg)
        return ok;
    solving->sheet = NULL;
    if (sheet.left_out > 0)
        fprintf(stderr, "twinsolve: the picture holds the first %d boards\n", SHEET_BOARDS_MAX);
    return sheet_close(&sheet, ok ? svg : NULL, trouble) && ok;
}

int command_solve(int argc, char **argv) {
    struct solving solving = {0};
    const char *solver = "fast";
    const char *mutant = NULL;
    const char *svg = NULL;
    const struct flag flags[] = {
        {"solver", "ref|fast", "which solver answers (default fast)", .text = &solver},
        {"mutant", "NAME", "answer with this planted bug instead", .text = &mutant},
        {"show", NULL, "draw each board with a best play", .on = &solving.show},
        {"svg", "FILE", "draw the same as a picture", .text = &svg},
        {0},
    };
    const struct usage usage = {
        .command = "solve",
        .operands = "PROBLEM [FILE...] [OPTION...]",
        .about = "Prints the problem's output for each board. No file, or -, is standard input.",
        .example = "twinsolve gen marbles --answer 7 | twinsolve solve marbles-path --show",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    solving.problem = problem_argument(&usage, operands.items[0], &solving.puzzle);
    solving.mutant = mutant_argument(&usage, solving.puzzle, mutant);
    if (strcmp(solver, "ref") != 0 && strcmp(solver, "fast") != 0)
        refuse(&usage, "--solver must be ref or fast, not '%s'", solver);

    struct trouble trouble = {0};
    solving.workspace = open_workspace(solver, &trouble);
    bool ok = solving.workspace && (!svg || may_write_report(svg, SHEET_MARK, &trouble)) &&
              solve_files(&solving, operands.items + 1, svg, &trouble);
    ts_workspace_free(solving.workspace);
    return ok ? EXIT_CLEAN : report_trouble(&trouble);
}
