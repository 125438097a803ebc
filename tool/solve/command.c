#include "fuzz/answer.h"
#include "tool/boards/board_file.h"
#include "tool/boards/render.h"
#include "tool/checking/subject.h"
#include "tool/commands.h"
#include "tool/solve/svg_file.h"

#include <errno.h>
#include <fcntl.h>

enum { WAITING_MAX = 256 };

struct solving {
    const struct puzzle *puzzle;
    const struct problem *problem;
    struct solver solver;
    FILE *out;
    bool show;
    struct svg_file *svg; // or NULL
    // Boards wait here to be solved as a batch.
    ts_board *waiting[WAITING_MAX];
    size_t count;
};

static void solve_alone(struct solving *solving, const ts_board *board) {
    const char *play = "";
    bool wants_play =
        solving->problem->form == PRINT_COUNT_AND_PLAY || solving->solver.plays != NEVER;
    int moves =
        solver_ask(&solving->solver, board, solving->problem->limit, wants_play ? &play : NULL)
            .moves;
    char output[output_size(solving->puzzle->rules)];
    fwrite_unlocked(output, 1, format_output(solving->problem, moves, play, output), solving->out);

    // The solver's own play if it has one to trust, else a best play.
    const char *shown = moves != NO_WIN && solving->solver.plays != NEVER ? play : NULL;
    if (solving->show)
        render_text(solving->out, board, shown);
    if (solving->svg)
        svg_file_add(solving->svg, board, shown);
}

static void solve_waiting(struct solving *solving) {
    ts_result results[WAITING_MAX];
    solver_ask_batch(&solving->solver, (const ts_board *const *)solving->waiting, solving->count,
                     solving->problem->limit, results);
    char output[WAITING_MAX * NUMBER_LINE_SIZE];
    size_t length = 0;
    for (size_t i = 0; i < solving->count; i++)
        length += format_output(solving->problem, results[i].moves, "", output + length);
    fwrite_unlocked(output, 1, length, solving->out);
    solving->count = 0;
}

// Someone who types a board, or a program on the other end of a pipe, is waiting for its answer.
static void answer_before_read(void *context) {
    struct solving *solving = context;
    solve_waiting(solving);
    fflush(solving->out);
}

static bool solve_file(struct solving *solving, const char *path, GError **error) {
    struct board_file file;
    if (!board_file_open(&file, path, solving->puzzle, error))
        return false;
    file.reader->before_read = answer_before_read;
    file.reader->context = solving;
    bool in_batches =
        !solving->show && !solving->svg && solving->problem->form != PRINT_COUNT_AND_PLAY;
    enum strictness strictness =
        solving->solver.kind == OUTSIDE_SOLVER ? ACCEPT_LEGAL : ACCEPT_VALID;
    for (const ts_board *board;
         !ferror_unlocked(solving->out) && (board = board_file_next(&file, strictness));) {
        if (in_batches)
            board_copy(solving->waiting[solving->count++], board);
        else
            solve_alone(solving, board);
        if (solving->count == WAITING_MAX)
            solve_waiting(solving);
    }
    solve_waiting(solving);
    return board_file_close(&file, error);
}

static void solve_files(struct solving *solving, char **paths, const char *svg_path,
                        GError **error) {
    const struct rules *rules = solving->puzzle->rules;
    g_autofree void *boards = g_malloc_n(WAITING_MAX, rules->board_size);
    for (size_t i = 0; i < WAITING_MAX; i++)
        solving->waiting[i] = board_in_array(boards, rules, i);
    struct svg_file svg;
    svg_file_open(&svg);
    solving->svg = svg_path ? &svg : NULL;

    bool ok = *paths || solve_file(solving, "-", error);
    for (; ok && *paths; paths++)
        ok = solve_file(solving, *paths, error);
    solving->svg = NULL;
    if (svg.left_out > 0)
        fprintf(stderr, "twinsolve: the picture holds the first %d boards\n", SVG_BOARDS_MAX);
    svg_file_close(&svg, ok ? svg_path : NULL, error);
}

static FILE *answers_in_progress; // while an outside solver may end the process

static void refuse_early_exit(void) {
    if (!answers_in_progress)
        return;
    fflush(answers_in_progress);
    fputs("twinsolve: the solver ended the process\n", stderr);
    _exit(EXIT_BROKEN);
}

// An outside solver runs in this process. What it prints goes to standard error, apart from the
// answers.
static FILE *keep_answers_apart(void) {
    FILE *answers = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (!answers || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return stdout;
    atexit(refuse_early_exit);
    return answers_in_progress = answers;
}

static bool open_chosen(struct solving *solving, const struct solver_options *options,
                        GError **error) {
    g_autoptr(Subject) subject = subject_new(options, solving->puzzle, 1 << PLAIN, error);
    if (!subject)
        return false;
    if (subject_has_sources(subject))
        solving->out = keep_answers_apart();
    g_autofree char *choice = subject_choices(subject, solving->puzzle, PLAIN, false);
    if (!open_solver(&solving->solver, solving->puzzle, choice, error))
        return false;
    bool has_no_play = solving->solver.plays == NEVER && solving->solver.kind != PLANTED_BUG;
    return !has_no_play || solving->problem->form != PRINT_COUNT_AND_PLAY ||
           bad_input(error, "%s gives no play, and %s asks for one", solving->solver.name,
                     solving->problem->name);
}

int command_solve(int argc, char **argv) {
    struct solving solving = {.out = stdout};
    g_autoptr(GPtrArray) solvers = strings_new();
    struct solver_options options = {.solvers = solvers};
    const char *solver = "fast";
    const char *svg = NULL;
    const struct flag flags[] = {
        {"solver", "NAME|FILE",
         "fast (the default), ref, a kernel, a planted bug, or a C or C++ file", .text = &solver},
        CFLAGS_FLAG(options),
        {"mutant", "NAME", "answer with this planted bug instead", .text = &options.mutant},
        {"show", NULL, "show each board with a best play", .on = &solving.show},
        {"svg", "FILE", "the same as a picture", .text = &svg},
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
    if (!options.mutant)
        g_ptr_array_add(solvers, g_strdup(solver));
    if (svg && !solving.puzzle->picture->svg)
        refuse(&usage, "%s has no SVG picture", solving.puzzle->name);

    g_autoptr(GError) error = NULL;
    if (may_write_report(svg, SVG_MARK, &error) && open_chosen(&solving, &options, &error))
        solve_files(&solving, operands.items + 1, svg, &error);
    solver_close(&solving.solver);
    answers_in_progress = NULL;
    if (solving.out != stdout && fclose(solving.out) != 0)
        broken(&error, "cannot write to standard output: %s", strerror(errno));
    return conclude(error, false);
}
