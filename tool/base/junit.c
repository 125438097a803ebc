// A replay as JUnit XML: a suite for each puzzle and a case for each file.
#include "tool/base/text.h"
#include "tool/replay/replay.h"

struct totals {
    size_t tests, failures, skipped;
    double seconds;
};

static void add_totals(struct totals *totals, const struct replay *replay,
                       const struct checker *checker) {
    size_t before = totals->tests;
    for (size_t i = 0; i < replay->cases.count; i++) {
        const struct replay_case *test = &replay->cases.items[i];
        if (test->puzzle != checker->puzzle)
            continue;
        totals->tests++;
        totals->failures += test->failures > 0;
        totals->seconds += test->seconds;
    }
    for (int k = 0; totals->tests > before && k < checker->kernel_count; k++) {
        totals->tests += checker->kernels[k].lacks != NULL;
        totals->skipped += checker->kernels[k].lacks != NULL;
    }
}

static void print_totals(FILE *out, struct totals totals) {
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.6f\">\n",
            totals.tests, totals.failures, totals.skipped, totals.seconds);
}

static void print_case(FILE *out, const struct replay_case *test) {
    fprintf(out, "    <testcase classname=\"%s\" name=\"", test->puzzle->name);
    print_xml(out, test->path);
    fprintf(out, "\" time=\"%.6f\"", test->seconds);
    if (!test->failure) {
        fputs("/>\n", out);
        return;
    }
    fprintf(out, ">\n      <failure message=\"%s\">", counted(test->failures, "disagreement").text);
    print_xml(out, test->failure);
    fputs("</failure>\n    </testcase>\n", out);
}

void print_junit(FILE *out, const struct replay *replay) {
    struct totals all = {0};
    for (int p = 0; puzzles[p]; p++)
        add_totals(&all, replay, &replay->checkers[p]);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" JUNIT_MARK, out);
    print_totals(out, all);
    for (int p = 0; puzzles[p]; p++) {
        const struct checker *checker = &replay->checkers[p];
        struct totals totals = {0};
        add_totals(&totals, replay, checker);
        if (totals.tests == 0)
            continue;
        fprintf(out, "  <testsuite name=\"%s\"", puzzles[p]->name);
        print_totals(out, totals);
        for (size_t i = 0; i < replay->cases.count; i++)
            if (replay->cases.items[i].puzzle == puzzles[p])
                print_case(out, &replay->cases.items[i]);
        for (int k = 0; k < checker->kernel_count; k++)
            if (checker->kernels[k].lacks)
                fprintf(out,
                        "    <testcase classname=\"%s\" name=\"kernel %s\" time=\"0\">"
                        "<skipped message=\"this CPU lacks %s\"/></testcase>\n",
                        puzzles[p]->name, checker->kernels[k].name, checker->kernels[k].lacks);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}
