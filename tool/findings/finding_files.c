// A finding on disk, whichever command found it.
#include "tool/base/text.h"
#include "tool/findings/triage.h"

#include <errno.h>

// A log starts with one of these and the signature. The account follows, up to an empty line.
#define LOGGED_DISAGREEMENT "DISAGREEMENT "
#define LOGGED_FAILURE "FAILURE "

static const double SHRINK_SECONDS = 20;

// The .in goes last: once it is there, so is the rest. Its answer is the fewest moves, or the
// output of the problem that `replay` will be given.
static bool save_finding(const char *stem, const struct evidence *evidence,
                         const struct problem *problem, GError **error) {
    const struct failure *failure = evidence->failure;
    g_autoptr(GString) log =
        g_string_new(is_of_kind(failure, DISAGREEMENT) ? LOGGED_DISAGREEMENT : LOGGED_FAILURE);
    g_string_append_printf(log, "%s\n%s", failure->signature, failure->account);
    if (evidence->history)
        g_string_append_printf(
            log,
            "This board passes alone. It fails in its history of %s.\n"
            "To make a test of it, keep all three: its .in, .out and .history.\n",
            counted(history_call_count(evidence->history), "call").text);
    g_string_append_printf(log, "\n%s", failure->log ? failure->log : "");

    g_autofree char *original = input_text((const ts_board *const *)&evidence->original, 1);
    g_autofree char *text = text_of_board(failure->board);
    return make_folder_for(stem, error) &&
           write_beside(stem, ".orig", original, WRITE_OVER, error) &&
           write_beside(stem, ".log", log->str, WRITE_OVER, error) &&
           write_beside(stem, ".bytes", text, WRITE_OVER, error) &&
           (!evidence->history || history_save(evidence->history, stem, error)) &&
           save_board(stem, failure->board, problem, WRITE_OVER, error);
}

char *file_finding(struct triage *triage, struct evidence *evidence, const char *folder,
                   const char *name) {
    shrink_evidence(triage, evidence, SHRINK_SECONDS);
    g_autofree char *own = g_build_filename(folder, "findings", triage->puzzle->name, NULL);
    g_autofree char *free_name = name ? NULL : free_finding_name(own, evidence->failure->signature);
    g_autofree char *stem = g_build_filename(own, name ? name : free_name, NULL);
    if (save_finding(stem, evidence, triage->selection->problem, triage->error))
        return g_steal_pointer(&stem);
    g_prefix_error(triage->error, "a solver failed, and its board could not be saved:\n%s",
                   evidence->failure->account);
    return NULL;
}

bool copy_finding(const char *from_stem, const char *to_stem, GError **error) {
    static const char *const suffixes[] = {".history", ".orig", ".log", ".bytes", ".out", ".in"};
    bool ok = make_folder_for(to_stem, error);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *from = g_strconcat(from_stem, suffixes[i], NULL);
        g_autofree char *to = g_strconcat(to_stem, suffixes[i], NULL);
        if (i == 0 && !path_exists(from))
            continue;
        size_t size = 0;
        g_autofree char *bytes = read_file(from, &size, error);
        ok = bytes && write_file(to, bytes, size, WRITE_OVER, error);
    }
    return ok;
}

char *free_finding_name(const char *folder, const char *name) {
    for (int number = 1;; number++) {
        g_autofree char *candidate =
            number == 1 ? g_strdup(name) : g_strdup_printf("%s-%d", name, number);
        g_autofree char *board = g_strconcat(candidate, ".in", NULL);
        g_autofree char *history = g_strconcat(candidate, ".history", NULL);
        if (!has_entry(folder, board) && !has_entry(folder, history))
            return g_steal_pointer(&candidate);
    }
}

char *account_of(const char *stem) {
    g_autofree char *log_path = g_strconcat(stem, ".log", NULL);
    g_autofree char *log = read_file(log_path, NULL, NULL);
    const char *heading = log && g_str_has_prefix(log, LOGGED_FAILURE) ? log : NULL;
    if (log && !heading)
        heading = strstr(log, LOGGED_DISAGREEMENT);
    const char *start = heading ? strchr(heading, '\n') : NULL;
    if (start) {
        const char *end = strstr(start, "\n\n");
        return printable(start + 1, end ? (size_t)(end - start) : strlen(start + 1));
    }

    // Release 1.0 kept only the target's own output for a crash.
    g_autofree char *board_path = g_strconcat(stem, ".in", NULL);
    g_autofree char *board = read_file(board_path, NULL, NULL);
    size_t size = telling_part(log ? log : "", &start);
    g_autofree char *excerpt = excerpt_of(start, size, 24);
    return g_strconcat(board ? board : "", excerpt, NULL);
}

char *replay_command(const char *program, const char *path, const char *flags) {
    GString *command = g_string_new("");
    g_autofree char *operand = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    append_shell_word(command, program);
    append_shell_word(command, "replay");
    append_shell_word(command, operand);
    g_string_append_printf(command, "%s%s", *flags ? " " : "", flags);
    return g_string_free(command, false);
}

void print_finding(const char *stem, const char *kind, const char *flags) {
    g_autofree char *account = account_of(stem);
    g_autofree char *path = g_strconcat(stem, ".in", NULL);
    g_autofree char *command = replay_command(program_invocation_name, path, flags);
    printf("%s\nSaved as %s\n", account, path);
    if (strcmp(kind, UNREPEATABLE) != 0)
        printf("To reproduce: %s\nIn a debugger: gdb -q -ex run --args %s\n", command, command);
}
