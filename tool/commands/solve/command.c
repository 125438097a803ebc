#include "fuzz/boards/output.h"
#include "fuzz/check/check.h"
#include "tool/commands/commands.h"
#include "tool/commands/solve/remote.h"

enum { WAITING_MAX = 256, SVG_BOARDS_MAX = 100 };
#define SVG_MARK "<!-- drawn by twinsolve -->"

struct solving {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const struct selected *selected;
    struct solver solver;
    struct remote remote; // in its place, for an external solver
    char *play;
    bool show;
    const char *svg; // the path of a picture of the boards, one under another, or NULL
    struct buffer drawn;
    struct picture_size size;
    size_t boards;
    // Boards wait here to be solved as a batch.
    ts_board *waiting[WAITING_MAX];
    size_t count;
};

// Says whose play it is, unless it is the solver's own and wins. Returns that play, or NULL for a
// best one.
static const char *play_to_show(const struct solving *solving, const ts_board *board, int moves,
                                bool has_plays) {
    const char *name = solving->selected->name;
    const char *oracle = solving->puzzle->ref_may_give_up ? "fast" : "ref";
    bool is_own = moves != NO_WIN && has_plays;
    char cause[160] = "";
    if (is_own)
        puzzle_of(board)->explain_play(board, solving->play, moves, cause, sizeof cause);
    // With only a picture, standard output is the problem's output and nothing else.
    FILE *out = solving->show ? stdout : stderr;
    if (*cause)
        fprintf(out, "The play that %s gives does not win.\n%s\n", name, cause);
    else if (!is_own && fewest_moves(board) != NO_WIN)
        fprintf(out, "%s gives no play here, so this is a best play by %s:\n", name, oracle);
    return is_own ? solving->play : NULL;
}

static void draw(struct solving *solving, const ts_board *board, const char *play) {
    fprintf(solving->drawn.out, "<g transform=\"translate(0 %d)\">\n", solving->size.height);
    struct picture_size size = render_svg(solving->drawn.out, board, play);
    fputs("</g>\n", solving->drawn.out);
    solving->size.width = larger(solving->size.width, size.width);
    solving->size.height += size.height;
}

static void save_picture(struct solving *solving) {
    if (solving->boards > SVG_BOARDS_MAX)
        fprintf(stderr, "twinsolve: the picture holds the first %d boards\n", SVG_BOARDS_MAX);
    struct buffer whole;
    svg_open(buffer_open(&whole), solving->size);
    fprintf(whole.out, SVG_MARK "\n%s</svg>\n", buffer_close(&solving->drawn));
    write_report(solving->svg, interned(buffer_close(&whole)));
}

static void solve_alone(struct solving *solving, const ts_board *board, size_t index) {
    const struct problem *problem = solving->problem;
    bool needs_play = problem->form == PRINT_COUNT_AND_PLAY;
    bool wants_play = needs_play || solving->show || solving->svg;
    bool has_plays = solving->solver.limits[PLAY] != NEVER;
    int moves = NO_WIN;
    if (solving->selected->source) {
        remote_ask(&solving->remote, board, problem->limit, wants_play, &moves, solving->play);
        has_plays = solving->remote.has_plays;
    } else {
        const char *play = "";
        moves =
            solver_ask(&solving->solver, board, problem->limit, wants_play ? &play : NULL).moves;
        g_strlcpy(solving->play, play, play_size(solving->puzzle->rules));
    }
    if (needs_play && !has_plays && solving->selected->kind != PLANTED_BUG)
        bad_input("%s gives no play, and %s asks for one", solving->selected->name, problem->name);
    if (moves == GAVE_UP && solving->selected->kind == BASELINE)
        broken("ref gave up: this board is too large for a depth-first search");
    if (solving->puzzle->ref_may_give_up && solving->selected->kind == KERNEL)
        spot_check(board, moves);
    fputs(label_of_case(problem, index), stdout);
    print_output(stdout, problem, board, moves, solving->play);

    const char *shown =
        solving->show || solving->svg ? play_to_show(solving, board, moves, has_plays) : NULL;
    if (solving->show)
        render_text(stdout, board, shown);
    if (solving->svg && solving->boards++ < SVG_BOARDS_MAX)
        draw(solving, board, shown);
}

static void solve_waiting(struct solving *solving) {
    ts_result results[WAITING_MAX];
    solver_ask_batch(&solving->solver, (const ts_board *const *)solving->waiting, solving->count,
                     solving->problem->limit, results);
    for (size_t i = 0; i < solving->count; i++)
        print_output(stdout, solving->problem, solving->waiting[i], results[i].moves, "");
    solving->count = 0;
}

// Someone who types a board, or a program on the other end of a pipe, is waiting for its answer.
static void answer_before_read(void *context) {
    solve_waiting(context);
    fflush(stdout);
}

static void solve_file(struct solving *solving, const char *path) {
    struct board_file file;
    must(board_file_open(&file, path, solving->puzzle));
    file.reader->before_read = answer_before_read;
    file.reader->context = solving;
    bool in_batches = !solving->show && !solving->svg && solving->selected->kind == KERNEL &&
                      !solving->puzzle->has_simple_kernel &&
                      solving->problem->form != PRINT_COUNT_AND_PLAY;
    enum strictness strictness = solving->selected->source ? ACCEPT_LEGAL : ACCEPT_VALID;
    for (const ts_board *board;
         !ferror_unlocked(stdout) && (board = board_file_next(&file, strictness));) {
        if (in_batches && !solving->waiting[solving->count])
            solving->waiting[solving->count] = board_new(solving->puzzle->rules);
        if (in_batches)
            board_copy(solving->waiting[solving->count++], board);
        else
            solve_alone(solving, board, file.cases_read - 1);
        if (solving->count == WAITING_MAX)
            solve_waiting(solving);
    }
    solve_waiting(solving);
    must(board_file_close(&file));
}

static void open_chosen(struct solving *solving, const struct selection *selection) {
    const char *cause;
    solving->selected = selected_at(selection->solvers, 0);
    const struct source *source = solving->selected->source;
    solving->remote = (struct remote){.puzzle = solving->puzzle, .source = source};
    if (!source && !solver_open(solving->puzzle, solving->selected->name, &solving->solver, &cause))
        bad_input("%s", cause);
}

void command_solve(int argc, char **argv) {
    struct solving solving = {0};
    struct solver_options options = solver_options_new();
    g_autoptr(GPtrArray) given = strings_new();
    strings_add_each(given, "fast");
    const struct flag flags[] = {
        {"solver", "SOLVER",
         "fast (the default), ref, a kernel, a planted bug, or your own as for fuzz; of several, "
         "the last",
         .texts = given},
        CFLAGS_FLAG(options),
        {"mutant", "NAME", "answer with this planted bug instead", .text = &options.mutant},
        {"show", NULL, "show each board with a best play", .on = &solving.show},
        {"svg", "FILE", "the same as a picture", .text = &solving.svg},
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
    name_problem(&usage, operands.items[0], &options);
    solving.puzzle = options.puzzle;
    solving.problem = options.problem;
    if (!options.mutant)
        strings_add_each(options.solvers, given->pdata[given->len - 1]);
    if (solving.svg && !solving.puzzle->picture->svg)
        refuse(&usage, "%s has no SVG picture", solving.puzzle->name);

    solving.play = g_malloc0(play_size(solving.puzzle->rules));
    buffer_open(&solving.drawn);
    check_report_path(solving.svg, SVG_MARK);
    open_chosen(&solving, selection_for(choice_new(&options), solving.puzzle));
    if (operands.count == 1)
        solve_file(&solving, "-");
    for (size_t i = 1; i < operands.count; i++)
        solve_file(&solving, operands.items[i]);
    if (solving.svg)
        save_picture(&solving);
    remote_close(&solving.remote);
    end_with(EXIT_CLEAN);
}
