#include "tool/base/base.h"

#include <sys/ioctl.h>

static bool is_terminal(FILE *out) {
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

static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// In a log, lines come ever more slowly, so a long run does not fill it.
static double plain_interval(double age) {
    return age < 1.5 ? 1 : age < 60 ? 5 : age < 3600 ? 30 : 300;
}

void progress_show(struct progress *progress, const char *format, ...) {
    if (progress->started == 0)
        progress->started = progress->last = now();
    bool is_live = is_terminal(stderr);
    if (now() - progress->last < (is_live ? 0.2 : plain_interval(now() - progress->started)))
        return;
    progress->last = now();
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fflush(stdout);
    progress->is_showing = is_live;
    int width = terminal_width() - 1;
    if (is_live)
        fprintf(stderr, "\r%-*.*s", width, width, line);
    else
        fprintf(stderr, "%s\n", line);
}

void progress_clear(struct progress *progress) {
    if (progress->is_showing)
        fprintf(stderr, "\r%*s\r", terminal_width() - 1, "");
    progress->is_showing = false;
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
