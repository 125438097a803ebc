// Saves a finding, and reads it back. triage.h lists its files.
#include "tool/findings/triage.h"

// A log starts with one of these and the signature, a name for the kind of failure. The description
// follows, up to an empty line.
#define LOGGED_DISAGREEMENT "DISAGREEMENT "
#define LOGGED_FAILURE "FAILURE "

constexpr double SHRINK_SECONDS = 20;

// The .in goes last: once it is there, so is the rest. Its answer is the fewest moves, or the
// output of the problem that `replay` will be given.
static void write_files(const char *stem, const struct finding *finding, const char *original,
                        const struct problem *problem) {
    g_autoptr(GString) log =
        g_string_new(is_of_kind(finding, DISAGREEMENT) ? LOGGED_DISAGREEMENT : LOGGED_FAILURE);
    g_string_append_printf(log, "%s\n%s", finding->signature, finding->description);
    if (finding->history)
        g_string_append_printf(
            log,
            "This board passes alone. It fails in its history of %s.\n"
            "To make a test of it, keep all three: its .in, .out and .history.\n",
            counted(history_call_count(finding->history), "call"));
    g_string_append_printf(log, "\n%s", finding->log ? finding->log : "");

    g_autofree char *text = text_of_board(finding->board);
    make_folder_for(stem);
    write_beside(stem, ".orig", original, WRITE_OVER);
    write_beside(stem, ".log", log->str, WRITE_OVER);
    write_beside(stem, ".bytes", text, WRITE_OVER);
    if (finding->history)
        history_save(finding->history, stem);
    save_board(stem, finding->board, problem, WRITE_OVER);
}

static void tell_of_unsaved(void *description, struct error *error) {
    error->message =
        joined("a solver failed, and its board could not be saved:\n", description, error->message);
}

const char *shrink_and_save_finding(struct triage *triage, struct finding *finding,
                                    const char *folder, const char *name) {
    g_autofree char *original = input_text((const ts_board *const *)&finding->board, 1);
    shrink_finding(triage, finding, SHRINK_SECONDS);
    const char *own = path_of(folder, "findings", triage->selection->puzzle->name);
    const char *stem = path_of(own, name ? name : unused_finding_name(own, finding->signature));
    ON_FAILURE(tell_of_unsaved, finding->description);
    write_files(stem, finding, original, triage->selection->choice->problem);
    return stem;
}

void copy_finding(const char *from_stem, const char *to_stem) {
    static const char *const suffixes[] = {".history", ".orig", ".log", ".bytes", ".out", ".in"};
    make_folder_for(to_stem);
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        const char *from = joined(from_stem, suffixes[i]);
        if (i > 0 || path_exists(from))
            copy_file(from, joined(to_stem, suffixes[i]), WRITE_OVER);
    }
}

const char *unused_finding_name(const char *folder, const char *name) {
    for (int number = 1;; number++) {
        const char *candidate = number == 1 ? name : formatted("%s-%d", name, number);
        const char *history = joined(candidate, ".history");
        if (!has_entry(folder, joined(candidate, ".in")) && !has_entry(folder, history))
            return candidate;
    }
}

const char *description_of(const char *stem) {
    g_autofree char *log = try_read_file(joined(stem, ".log"), NULL);
    const char *heading = log && g_str_has_prefix(log, LOGGED_FAILURE) ? log : NULL;
    if (log && !heading)
        heading = strstr(log, LOGGED_DISAGREEMENT);
    const char *start = heading ? strchr(heading, '\n') : NULL;
    if (start) {
        const char *end = strstr(start, "\n\n");
        return interned(printable(start + 1, end ? (size_t)(end - start) : strlen(start + 1)));
    }

    // Release 1.0 kept only the target's own output for a crash.
    g_autofree char *board = try_read_file(joined(stem, ".in"), NULL);
    size_t size = relevant_part(log ? log : "", &start);
    return joined(board ? board : "", excerpt_of(start, size, 24));
}

const char *replay_command(const char *program, const char *path, const char *flags) {
    GString *command = g_string_new("");
    append_shell_word(command, program);
    append_shell_word(command, "replay");
    append_shell_word(command, joined(*path == '-' ? "./" : "", path));
    g_string_append_printf(command, "%s%s", *flags ? " " : "", flags);
    return text_of(command);
}

void print_finding(const char *stem, const char *kind, const char *flags) {
    const char *path = joined(stem, ".in");
    const char *command = replay_command(program_invocation_name, path, flags);
    printf("%s\nSaved as %s\n", description_of(stem), path);
    if (strcmp(kind, UNREPEATABLE) != 0)
        printf("To reproduce: %s\nIn a debugger: gdb -q -ex run --args %s\n", command, command);
}
