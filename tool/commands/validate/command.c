#include "tool/boards/board_file.h"
#include "tool/commands/commands.h"

static bool validate_file(const struct puzzle *puzzle, const char *path) {
    g_autoptr(GError) error = NULL;
    struct board_file file;
    if (board_file_open(&file, path, puzzle, &error))
        while (board_file_next(&file, ACCEPT_LEGAL))
            continue;
    struct reader *reader = file.reader;
    if (reader && !reader->refused && reader->loose_line) {
        reader->line = reader->loose_line;
        reader_refuse(reader, "the boards are legal, but the file is not in the exact format: here "
                              "it has a note, or spells a board as source code does");
    }
    board_file_close(&file, &error);
    return !error || report_error(error) == EXIT_CLEAN;
}

void command_validate(int argc, char **argv) {
    const struct usage usage = {
        .command = "validate",
        .operands = "PROBLEM [FILE...]",
        .about = "Exits 0, in silence, if every board is legal. Otherwise it names the first rule\n"
                 "that each file breaks, and exits 2. No file, or -, is standard input.",
        .example = "twinsolve validate snakes test/*.in",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .flags = (const struct flag[]){{0}},
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *puzzle = NULL;
    problem_argument(&usage, operands.items[0], &puzzle);
    bool all_legal = operands.count > 1 || validate_file(puzzle, "-");
    for (size_t i = 1; i < operands.count; i++)
        all_legal &= validate_file(puzzle, operands.items[i]);
    end_with(all_legal ? EXIT_CLEAN : EXIT_USAGE);
}
