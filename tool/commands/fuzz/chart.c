// Small SVG charts for the campaign's page.
#include "tool/commands/fuzz/page.h"

enum { HEIGHT = 190, LEFT = 48, RIGHT = 14, TOP = 28, BOTTOM = 34 };
enum { PLOT_HEIGHT = HEIGHT - TOP - BOTTOM };

static const char *short_number(double value) {
    int power = value >= 1e9 ? 3 : value >= 1e6 ? 2 : value >= 1e3;
    return formatted("%g%s", value / pow(1000, power), (const char *[]){"", "k", "M", "G"}[power]);
}

// 1, 2 or 5 times a power of ten, so that at most five steps reach the value.
static double round_step(double most) {
    double step = pow(10, floor(log10(fmax(most, 5) / 5)));
    return step * 5 >= most    ? step
           : step * 10 >= most ? step * 2
           : step * 25 >= most ? step * 5
                               : step * 10;
}

static void open_chart(FILE *out, int width, const char *title, const char *x_label) {
    svg_open(out, (struct picture_size){width, HEIGHT});
    fprintf(out, "<title>%s</title><g font-size=\"11\" fill=\"#555\">\n", title);
    fprintf(out, "<text x=\"%d\" y=\"14\" font-size=\"13\" fill=\"#111\">%s</text>\n", LEFT, title);
    fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n", width - RIGHT,
            HEIGHT - 4, x_label);
}

static double y_at(double share) {
    return (double)TOP + (double)PLOT_HEIGHT * (1 - share);
}

static void print_level(FILE *out, int width, double share, double value) {
    fprintf(out,
            "<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/><text x=\"%d\" y=\"%.1f\" "
            "text-anchor=\"end\">%s</text>\n",
            LEFT, y_at(share), width - RIGHT, LEFT - 6, y_at(share) + 4, short_number(value));
}

static void print_tick(FILE *out, double x, const char *label) {
    fprintf(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", x,
            HEIGHT - BOTTOM + 14, label);
}

void print_line_chart(FILE *out, const char *title, const struct series *series, size_t count) {
    enum { WIDTH = 310, PLOT_WIDTH = WIDTH - LEFT - RIGHT };
    struct point most = {1, 1};
    for (size_t s = 0; s < count; s++)
        for (size_t i = 0; i < series[s].count; i++)
            most = (struct point){fmax(most.x, series[s].items[i].x),
                                  fmax(most.y, series[s].items[i].y)};
    struct point step = {round_step(most.x), round_step(most.y)};
    most.y = ceil(most.y / step.y) * step.y;
    open_chart(out, WIDTH, title, "core-seconds");
    for (int i = 0; i * step.y <= most.y; i++)
        print_level(out, WIDTH, i * step.y / most.y, i * step.y);
    for (int i = 0; i * step.x <= most.x; i++)
        print_tick(out, (double)LEFT + PLOT_WIDTH * i * step.x / most.x, short_number(i * step.x));
    for (size_t s = 0; s < count; s++) {
        fprintf(out, "<path fill=\"none\" stroke-width=\"2\" stroke=\"%s\" d=\"M%d %.1f",
                series[s].colour, LEFT, y_at(0));
        for (size_t i = 0; i < series[s].count; i++)
            fprintf(out, " %.1f %.1f",
                    (double)LEFT + (double)PLOT_WIDTH * series[s].items[i].x / most.x,
                    y_at(series[s].items[i].y / most.y));
        fputs("\"/>\n", out);
    }
    fputs("</g></svg>\n", out);
}

void print_answer_chart(FILE *out, const char *title, const uint64_t *counts, int bins) {
    enum { WIDTH = 940, PLOT_WIDTH = WIDTH - LEFT - RIGHT };
    double powers = 1;
    int used = 12;
    for (int bin = 0; bin < bins; bin++) {
        powers = fmax(powers, ceil(log10((double)counts[bin] + 1)));
        used = counts[bin] && bin >= used ? bin + 1 : used;
    }
    open_chart(out, WIDTH, title, "fewest moves");
    // The floor is a little under 1, so that a single board has a bar.
    for (int power = 0; power <= (int)powers; power++)
        print_level(out, WIDTH, (power + 0.5) / (powers + 0.5), pow(10, power));
    double slot = (double)PLOT_WIDTH / used;
    for (int bin = 0; bin < used; bin++) {
        const char *label = bin == 0 ? "none" : with_commas((uint64_t)bin - 1);
        if (bin == 0 || (bin > 1 && (used <= 30 || bin % (used <= 150 ? 5 : 25) == 1)))
            print_tick(out, (double)LEFT + slot * (bin + 0.5), label);
        if (counts[bin] == 0)
            continue;
        double y = y_at((log10((double)counts[bin]) + 0.5) / (powers + 0.5));
        fprintf(out,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\">"
                "<title>%s: %s</title></rect>\n",
                (double)LEFT + slot * (bin + 0.1), y, slot * 0.8, y_at(0) - y,
                bin ? "#4b7f9e" : "#999", label, with_commas(counts[bin]));
    }
    fputs("</g></svg>\n", out);
}
