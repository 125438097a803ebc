#include "tool/boards/board_file.h"
#include "tool/commands/commands.h"

static const struct error *why_not_legal(const struct puzzle *puzzle, const char *path) {
    struct board_file file;
    const struct error *error = board_file_open(&file, path, puzzle);
    if (error)
        return error;
    while (board_file_next(&file, ACCEPT_LEGAL))
        continue;
    struct reader *reader = file.reader;
    if (!reader->refused && reader->loose_line) {
        reader->line = reader->loose_line;
        reader_refuse(reader, "the boards are legal, but the file is not in the exact format: here "
                              "it has a note, or spells a board as source code does");
    }
    return board_file_close(&file);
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
    if (operands.count == 1)
        must(why_not_legal(puzzle, "-"));
    bool all_legal = true;
    for (size_t i = 1; i < operands.count; i++) {
        const struct error *error = why_not_legal(puzzle, operands.items[i]);
        if (error)
            print_error(error);
        all_legal &= !error;
    }
    end_with(all_legal ? EXIT_CLEAN : EXIT_USAGE);
}
