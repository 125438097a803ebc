// The benchmark's results for a person, and its gates.
#include "tool/commands/bench/bench.h"

// One solver over all its workloads, as sums of logarithms.
struct overall {
    const char *name, *against;
    int workloads, beside_ref, compared;
    double over_ref, over_textbook, over_fast;
    double mean, variance, bias;
};

struct printing {
    FILE *out;
    const struct gates *gates;
    GPtrArray *broken_gates;
    struct overall overall[ROWS_MAX * PUZZLE_COUNT];
    int compared;
    const struct error *unmet;
};

static const char *ratio(double value) {
    int decimals = value < 0.1 ? 4 : value < 10 ? 2 : value < 100;
    return value > 0 ? formatted("%.*fx", decimals, value) : "-";
}

static void print_change(const struct printing *printing, struct difference difference) {
    double low = 100 * expm1(difference.mean - difference.margin);
    double high = 100 * expm1(difference.mean + difference.margin);
    enum style style = low > 0 ? RED : high < 0 ? GREEN : PLAIN_TEXT;
    fprintf(printing->out, "against %s: %+.1f%% (%+.1f%% to %+.1f%%), %s%s%s\n", difference.against,
            100 * expm1(difference.mean), low, high, styled(stdout, style),
            low > 0    ? "slower"
            : high < 0 ? "faster"
                       : "no clear difference",
            styled(stdout, PLAIN_TEXT));
}

static void break_gate(struct printing *printing, const struct table *table, const struct row *row,
                       const char *text) {
    fprintf(printing->out, "      %s\n", text);
    strings_add(printing->broken_gates, "%s: %s", row_title(table, row->name), text);
}

static void add_to_overall(struct printing *printing, const struct row *row, double over_ref,
                           double over_fast, struct difference difference) {
    struct overall *overall = printing->overall;
    while (overall->name && strcmp(overall->name, row->name) != 0)
        overall++;
    overall->name = row->name;
    overall->workloads++;
    overall->over_textbook += log(row->over_textbook);
    overall->over_fast += log(over_fast);
    overall->beside_ref += over_ref > 0;
    overall->over_ref += over_ref > 0 ? log(over_ref) : 0;
    if (!difference.against)
        return;
    overall->against = difference.against;
    overall->compared++;
    overall->mean += difference.mean;
    overall->variance += pow(difference.margin - difference.bias, 2);
    overall->bias = difference.bias;
}

static void print_row(struct printing *printing, const struct table *table, const struct row *row) {
    FILE *out = printing->out;
    const struct gates *gates = printing->gates;
    const struct row *ref = row_named(table, "ref");
    double over_ref = ref->taken ? row->over_textbook / ref->over_textbook : 0;
    double over_fast = row->over_textbook / row_named(table, "fast")->over_textbook;
    fprintf(out, "  %-22s%12.1f %6.1f%% %9s %11s %8s", row->name, row_time(row, table->rounds),
            100 * row_spread(row, table->rounds), ratio(over_ref), ratio(row->over_textbook),
            ratio(over_fast));
    if (row->threads > 1)
        fputs("  wall time", out);
    else if (row->boards_of)
        fprintf(out, "  %s easy", with_commas(row->taken));
    fputc('\n', out);

    struct difference difference = compare_row(table, row, gates);
    printing->unmet = first_error(printing->unmet, difference.error);
    if (difference.against) {
        printing->compared++;
        fputs("      ", out);
        print_change(printing, difference);
        if (gates->max_slowdown >= 0 &&
            100 * expm1(difference.mean - difference.margin) > gates->max_slowdown)
            break_gate(printing, table, row,
                       formatted("OVER the maximum of %g%%", gates->max_slowdown));
    }
    if (difference.lacking)
        fprintf(out, "      not compared: %s\n", difference.lacking);
    bool is_main = table->selection->choice->is_chosen
                       ? row->is_chosen && is_first_row(table, row) && !is_base_row(table, row)
                       : strcmp(row->name, "fast") == 0;
    if (is_main && gates->min_speedup > 0 && over_ref == 0)
        printing->unmet = first_error(
            printing->unmet,
            broken_error(
                "--min-speedup has nothing to compare with: ref finishes no board of %s/%s. Choose "
                "another --workload.",
                table->puzzle->name, table->workload));
    else if (is_main && over_ref < gates->min_speedup)
        break_gate(printing, table, row,
                   formatted("UNDER the minimum of %gx ref", gates->min_speedup));
    if (is_main)
        add_to_overall(printing, row, over_ref, over_fast, difference);
}

// The solver under test that got through the fewest boards speaks for all.
static void print_heading(const struct printing *printing, const struct table *table) {
    size_t verified = table->boards;
    for (const struct row *row = table->rows; row < table->rows + table->row_count; row++)
        verified = row->place >= 0 && row->threads == 1 ? MIN(verified, row->verified) : verified;
    verified = MAX(verified, boards_checked(table));
    fprintf(printing->out, "%s%s/%s%s: %s, %s answered as " TEXTBOOK " does\n",
            styled(stdout, BOLD), table->puzzle->name, table->workload, styled(stdout, PLAIN_TEXT),
            counted(table->boards, "board"),
            verified == table->boards ? "all" : with_commas(verified));
}

static void print_overall(const struct printing *printing, const struct overall *overall) {
    fprintf(printing->out, "Overall, by the geometric mean of %s, %s:\n  ",
            counted((uint64_t)overall->workloads, "workload"), overall->name);
    if (overall->compared > 0) {
        print_change(printing,
                     (struct difference){
                         overall->against, overall->mean / overall->compared,
                         sqrt(overall->variance) / overall->compared + overall->bias, .bias = 0});
        return;
    }
    if (overall->beside_ref)
        fprintf(printing->out, "%s ref, ", ratio(exp(overall->over_ref / overall->beside_ref)));
    fprintf(printing->out, "%s " TEXTBOOK, ratio(exp(overall->over_textbook / overall->workloads)));
    if (strcmp(overall->name, "fast") != 0)
        fprintf(printing->out, ", %s fast", ratio(exp(overall->over_fast / overall->workloads)));
    fputc('\n', printing->out);
}

int print_benchmark(FILE *out, const GPtrArray *tables, const struct gates *gates,
                    GPtrArray *broken_gates, const struct error **unmet) {
    g_autofree struct printing *printing = g_new(struct printing, 1);
    *printing = (struct printing){out, gates, broken_gates, .compared = 0};
    fprintf(out, "  %-20s%14s %7s %9s %11s %8s\n", "solver", "CPU ns a board", "spread", "vs ref",
            "vs " TEXTBOOK, "vs fast");
    uint64_t checked = 0;
    bool has_easy = false;
    FOR_EACH (const struct table *, table, tables) {
        print_heading(printing, table);
        checked += boards_checked(table);
        for (const struct row *row = table->rows; row < table->rows + table->row_count; row++)
            if (is_shown(row)) {
                print_row(printing, table, row);
                has_easy |= row->boards_of != 0;
            }
        for (const struct kernel *const *kernel = table->puzzle->library->kernels;
             !table->selection->choice->is_chosen && *kernel; kernel++)
            if (!row_named(table, (*kernel)->name))
                fprintf(out, "  %-22sskipped: this CPU lacks %s\n", (*kernel)->name,
                        kernel_lacks(*kernel, cpu_features()));
    }
    print_folded(
        out, 0, "Of these boards, %s also went through the check.%s", with_commas(checked),
        has_easy ? " A search that can finish only easy boards is timed on those, beside " TEXTBOOK
                   " on the same."
                 : "");
    fputc('\n', out);
    // The solver that the others are compared with needs no line of its own.
    for (const struct overall *overall = printing->overall; overall->name; overall++)
        if (overall->compared > 0 || printing->compared == 0)
            print_overall(printing, overall);
    *unmet = printing->unmet;
    return printing->compared;
}
