#include "tool/bench/report.h"

#include "tool/base/text.h"

static void print_ratio(FILE *out, int width, double ratio) {
    int decimals = ratio < 100;
    if (ratio < 10)
        decimals = ratio < 0.1 ? 4 : 2;
    fprintf(out, "%*.*fx", width - 1, decimals, ratio);
}

static void print_row(FILE *out, const struct table *table, const struct row *row) {
    fprintf(out, "  %-22s", row->solver);
    if (*row->lacks) {
        fprintf(out, "skipped: this CPU lacks %s\n", row->lacks);
        return;
    }
    fprintf(out, "%12.1f %6.1f%%", row_time(row, table->rounds),
            100 * row_spread(row, table->rounds));
    print_ratio(out, 11, row->over_ref);
    if (table->puzzle->textbook)
        print_ratio(out, 13, row->over_yardstick);
    if (row->boards < table->boards || row->most_moves)
        fprintf(out, "  timed on %s of the boards", with_commas(row->boards).text);
    if (row->most_moves)
        fprintf(out, ", won within %d", row->most_moves);
    fputs(row->threads > 1 ? "  wall time\n" : "\n", out);
}

void print_table(FILE *out, const struct table *table) {
    fprintf(out, "%s/%s: %s, all answered as %s does; %s were also put through the whole check\n",
            table->puzzle->name, table->workload, counted(table->boards, "board").text,
            yardstick_of(table->puzzle), with_commas(table->checked).text);
    fprintf(out, "  %-18s%16s %7s%11s%s\n", "solver", "CPU ns a board", "spread", "vs ref",
            table->puzzle->textbook ? "  vs textbook" : "");
    for (size_t i = 0; i < table->rows->len; i++)
        print_row(out, table, row_at(table, i));
    fputc('\n', out);
    fflush(out);
}

// The last column is the batch of `fast`, or a chosen solver against `fast`.
static void print_speedup(FILE *out, const struct table *table, const struct row *row) {
    g_autofree char *title = row->is_chosen
                                 ? row_title(table, row->solver)
                                 : g_strconcat(table->puzzle->name, "/", table->workload, NULL);
    fprintf(out, "%-*s%13.1f", row->is_chosen ? 32 : 20, title, row_time(row, table->rounds));
    print_ratio(out, 13, row->over_ref);
    if (!table->puzzle->textbook)
        return;
    print_ratio(out, 13, row->over_yardstick);
    if (row->is_chosen)
        print_ratio(out, 11, row->over_ref / row_named(table, "fast")->over_ref);
    else
        print_ratio(out, 19, row_named(table, "fast-batch")->over_yardstick);
}

bool print_speedups(FILE *out, const GArray *tables, double min_speedup) {
    bool has_chosen = row_at(&g_array_index(tables, struct table, 0), 0)->is_chosen;
    if (has_chosen)
        fprintf(out, "%-32s%13s%13s%13s%11s\n", "Summary", "ns", "vs ref", "vs textbook",
                "vs fast");
    else
        fprintf(out, "%-20s%13s%13s%13s%19s\n", "Summary", "fast, ns", "vs ref", "vs textbook",
                "batch vs textbook");
    bool holds = true;
    for (guint t = 0; t < tables->len; t++) {
        const struct table *table = &g_array_index(tables, struct table, t);
        for (size_t i = 0; i < table->rows->len; i++) {
            const struct row *row = row_at(table, i);
            if (has_chosen ? !row->is_chosen : strcmp(row->solver, "fast") != 0)
                continue;
            print_speedup(out, table, row);
            if (row->over_ref < min_speedup)
                fprintf(out, "  UNDER the minimum of %gx ref", min_speedup);
            fputc('\n', out);
            holds &= row->over_ref >= min_speedup;
        }
    }
    return holds;
}

bool print_differences(FILE *out, const GArray *differences, double max_slowdown) {
    bool holds = true;
    if (differences->len > 0)
        fputs("\nChange in CPU time, with its 95% confidence interval\n", out);
    for (guint i = 0; i < differences->len; i++) {
        const struct difference *difference = &g_array_index(differences, struct difference, i);
        const char *clear = difference->low > 0 ? "slower" : "faster";
        fprintf(out, "%-31s against %s: %+.1f%% (%+.1f%% to %+.1f%%), %s", difference->title,
                difference->against, difference->middle, difference->low, difference->high,
                difference->low > 0 || difference->high < 0 ? clear : "no clear difference");
        bool is_over = max_slowdown >= 0 && difference->low > max_slowdown;
        if (is_over)
            fprintf(out, "  OVER the maximum of %g%%", max_slowdown);
        fputc('\n', out);
        holds &= !is_over;
    }
    return holds;
}
