#include "tool/base/base.h"

bool is_terminal(FILE *out) {
    const char *kind = getenv("TERM");
    return isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
}

bool wants_colour(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(out) && !(refusal && *refusal);
}

const char *styled(FILE *out, enum style style) {
    return wants_colour(out) ? formatted("\033[%dm", (int)style) : "";
}

void print_lines(FILE *out, const GPtrArray *lines) {
    fflush(stdout);
    FOR_EACH (const char *, line, lines)
        fprintf(out, "%s\n", line);
}

void print_answer_counts(FILE *out, const uint64_t *counts, int bins, int indent) {
    g_autoptr(GString) text = g_string_new("");
    for (int bin = 0; bin < bins; bin++)
        if (counts[bin] > 0)
            g_string_append_printf(text, "%d:%" PRIu64 " ", bin - 1, counts[bin]);
    print_folded(out, indent, "%s", text->str);
}
