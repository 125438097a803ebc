"""What the user named is what is checked, a verdict needs no clock, and a report is of this run."""
import os
import re
import signal
import xml.etree.ElementTree as xml

from support import EXAMPLES, FEW, MAZE, SNAKES, THREE_ROLLS, TWO_TILTS, Case, changed, line_rules, read_json, snakes_with, wait_until

LARGE_MAZE = MAZE.replace("20", "1000")
RING = line_rules(9, "(x + 1) % 10")


def with_cases(rules, facts):
    return changed(rules, 'TS_PUZZLE("ab")', f'TS_PUZZLE("ab", {facts})')


class Named(Case):
    def test_no_file_is_replaced_for_its_name(self):
        rules = self.write("wall.c", LARGE_MAZE)
        names = ("open.bytes", "crash-1", "id:1")
        boards = [self.write(name, "200 200\n" + 200 * (200 * "0" + "\n")) for name in names]
        self.assertEqual(self.twinsolve("solve", rules, *boards).out, 3 * "399\n")
        for name in names:
            self.assertIn(f"{name}:3: ", self.twinsolve("solve", "marbles", self.write(name, changed(TWO_TILTS, "R.B", "R?B")), code=2).err)

    def test_no_file_is_skipped_for_its_name(self):
        self.write("test/a.in", THREE_ROLLS)
        self.write("test/june/findings/b.in", THREE_ROLLS)
        self.write("test/june/findings/b.out", "4\n")
        self.assertIn("june/findings/b.in", self.twinsolve("replay", "test", "--no-sanitizers", code=1).out)
        self.write("test/june/findings/b.out", "3\n")
        self.write("test/level.a.in", changed(THREE_ROLLS, "50", "5O"))
        for command in (("replay", "test"), ("corpus", "add", "test", "--corpus", "kept"), ("audit", "snakes", "test"), ("judge", "snakes", "--", "true")):
            self.assertIn("level.a.in:2: ", self.twinsolve(*command, code=2).err)

    def test_boards_that_no_solver_takes_are_refused_or_marked(self):
        self.write("test/a.in", THREE_ROLLS)
        self.write("test/b.in", TWO_TILTS)
        replay = ("replay", "--solver", "one-pass-dp", "--no-sanitizers")
        self.assertIn("b.in has boards of marbles", self.twinsolve(*replay, "test/a.in", "test/b.in", code=2).err)
        self.twinsolve(*replay, "test", "--junit", "r.xml")
        self.assertIsNotNone(xml.parse(self.folder / "r.xml").find(".//testcase[@name='test/b.in']/skipped"))
        self.write("few.in", THREE_ROLLS + "0 0\n")
        self.assertIn("board 2 is not legal", self.twinsolve("bench", "--solver", "one-pass-dp", "--boards", "few.in", code=2).err)

    def test_a_sample_that_the_rules_cannot_read_stops_judge(self):
        self.write("test/deep/a.in", "3 12\n")
        self.assertIn("test/deep/a.in:1: ", self.twinsolve("judge", self.write("ring.c", RING), "--", "true", code=2).err)

    def test_notes_around_cases(self):
        for facts, start, end in ((".cases = 5", "2", ""), ('.cases = 5, .end = "-1 -1"', "", "-1 -1")):
            forms = ["```\n{}\n0 3\n1 2\n{}\n```\n", "Input\n{}\n0 3\n1 2\n{}\nOutput: 3\n", "{} # two\n0 3\n1 2\n" if start else "0 3\n1 2\n{1} // the end\n"]
            paths = [self.write(f"{number}.in", form.format(start, end)) for number, form in enumerate(forms)]
            self.assertEqual(self.twinsolve("solve", self.write("ring.c", with_cases(RING, facts)), *paths).out, 3 * "3\n1\n")

    def test_a_large_struct_needs_no_count_of_page_faults(self):
        self.write("none.c", "#include <string.h>\n#include <sys/resource.h>\nint getrusage(__rusage_who_t w, struct rusage *u) { memset(u, 0, sizeof *u); return 0; }")
        self.call("cc", "-shared", "-fPIC", "none.c", "-o", "none.so")
        self.write("maze.c", LARGE_MAZE)
        self.write("mine.c", '#include "maze.c"\nint ts_puzzle_fewest(const struct ts_puzzle *b) { return b->rows + b->grid[2][1]; }')
        solve = ("solve", "maze.c", "--solver", "mine.c")
        self.assertEqual(self.twinsolve(*solve, input="3 3\n000\n000\n010\n1 1\n0\n", env={"LD_PRELOAD": f"{self.folder}/none.so"}).out, "53\n2\n")

    def test_a_build_is_known_by_what_was_built(self):
        table = '__asm__(".pushsection .rodata; die: .incbin \\"six\\"; .popsection"); extern const char die[] __attribute__((visibility("hidden")));\n'
        for index, (flags, before, sides, path, right, wrong) in enumerate((
                (" -MMD", '#include "d.h"\n', "DIE", "d.h", "#define DIE 6", "#define DIE 5"),
                ("", '#include "a$b/d.h"\n', "DIE", "a$b/d.h", "#define DIE 6", "#define DIE 5"), ("", table, "*die", "six", "\6", "\5"))):
            self.write("s.c", before + changed(SNAKES, "square + 6", f"square + {sides}"))
            sweep = ("sweep", "zigzag", "--size", "2x2", "--solver", "s.c" + flags, "--out", index)
            for text, code in ((right, 0), (right, 0), (wrong, 2)):
                self.write(path, text)
                self.twinsolve(*sweep, code=code)
        self.assertEqual(list(self.folder.glob("*.d")), [])

    def test_a_baseline_knows_its_boards(self):
        bench = ("bench", "snakes", "--solver", "packed", "--rounds", 2, "--boards")
        self.twinsolve(*bench, self.write("a.in", THREE_ROLLS), "--json", "b.json")
        gate = ("--baseline", "b.json", "--max-slowdown", 1e9)
        self.twinsolve(*bench, "a.in", *gate)
        other = self.write("b.in", changed(THREE_ROLLS, "94", "93"))
        self.assertIn("on other boards", self.twinsolve(*bench, other, *gate, code=3).err)
        self.write("b.json", changed((self.folder / "b.json").read_text(), '"workloads"', '"other"'))
        self.assertIn("does not record", self.twinsolve(*bench, "a.in", *gate, code=3).err)


class NoClock(Case):
    def test_small_boards_are_tried_however_short_the_time(self):
        # It is wrong only on 2 rows of 3, which no large board and no turn of the output has.
        self.write("main.c", '#include "maze_solver.c"\n' + """int main(void) {
            static struct ts_puzzle b;
            if (scanf("%d %d", &b.rows, &b.cols) != 2) return 1;
            for (int i = 0; i < b.rows * b.cols; i++) if (scanf(" %c", &b.grid[i / b.cols][i % b.cols]) != 1) return 1;
            ts_puzzle_print(stdout, &b, ts_puzzle_fewest(&b) + (b.rows > 2 && b.cols > 2 && b.rows + b.cols < 12)); }""")
        self.copy_puzzles()
        text = self.twinsolve("judge", "maze.c", "main.c", "--time", 1e-6, "--no-sanitizers", "--cflags", f"-I{EXAMPLES}/../../api -I{self.folder}", code=1).out
        self.assertIn("Shrunk to:\n\n3 3\n", text)

    def test_an_input_has_as_many_cases_as_the_problem_allows(self):
        self.write("ring.c", with_cases(line_rules(5000, "(x + 1) % 5001"), ".cases = 1000"))
        self.write("main.c", """#include <stdio.h>
            int main(void) {
                static unsigned char seen[5001];
                int cases, x, to;
                if (scanf("%d", &cases) != 1) return 1;
                for (int number = 1; number <= cases && scanf("%d %d", &x, &to) == 2; number++) {
                    int moves = 0;
                    for (; x != to && seen[x] != (unsigned char)number; x = (x + 1) % 5001, moves++) seen[x] = number;
                    printf("%d\\n", x == to ? moves : -1);
                }
            }""")
        self.twinsolve("judge", "ring.c", "main.c", "--time", 0.01, "--no-sanitizers", code=1)
        self.assertGreaterEqual(int((self.folder / "test/hack-000.in").read_text().split()[0]), 256)

    def test_the_slowest_run_may_be_a_full_input(self):
        self.write("main.c", """#include <stdio.h>
            #include <time.h>
            int main(void) {
                int cases, x, to;
                if (scanf("%d", &cases) != 1) return 1;
                while (cases == 300 && clock() < CLOCKS_PER_SEC / 2) {}
                while (cases-- && scanf("%d %d", &x, &to) == 2) printf("%d\\n", (to - x + 10) % 10);
            }""")
        text = self.twinsolve("judge", self.write("ring.c", with_cases(RING, ".cases = 300")), "main.c", "--time", 0.01, "--no-sanitizers").out
        self.assertIn("on an input of 300 cases", text)

    def test_a_step_that_outlasts_the_time_shows_progress(self):
        process = self.start("judge", "snakes", "--time", 0.01, "--jobs", 1, "--", "sleep", 1000)
        self.assertRegex(process.stderr.readline() + process.stderr.readline(), r"\(\d+ s on this step\)")
        process.terminate()
        self.assertEqual(process.wait(), 3)

    def test_a_short_campaign_checks_its_corpus_and_does_not_advise_to_stop(self):
        text = self.twinsolve("fuzz", "snakes", "--solver", "packed", "--time", 1e-6, "--engine", "libfuzzer", "--jobs", 1, "--out", "c").out
        self.assertGreater(read_json(self.folder / "c/report.json")["runs"][0]["executions"], 375 + 200 - 1)
        self.assertNotIn("unlikely", text)


class ThisRun(Case):
    def errors(self):
        return int(xml.parse(self.folder / "r.xml").getroot().get("errors"))

    def test_no_green_report_outlives_a_bad_run(self):
        self.write("a.in", "7 8\n")
        self.write("good.c", RING)
        self.write("bad.c", changed(line_rules(9999, "(x + 1) % 10000"), "return (at->x = b->from)", "if (b->from == 7 && b->to == 8) return 7; return (at->x = b->from)"))
        reports = ("--junit", "r.xml", "--json", "r.json")
        self.twinsolve("replay", "a.in", "--problem", "good.c", "--no-sanitizers", *reports)
        green = {name: (self.folder / name).read_text() for name in ("r.xml", "r.json")}
        self.assertEqual(self.errors(), 0)
        for mistake in (("--problem", "bad.c"), ("--no-such-flag",), ("--markdown", "no/folder.md")):
            for name, text in green.items():
                self.write(name, text)
            self.twinsolve("replay", "a.in", *mistake, *reports, code=2)
            self.assertEqual(self.errors(), 1)
            self.assertTrue(read_json(self.folder / "r.json")["error"])

    def test_a_stopped_campaign_marks_what_did_not_run(self):
        process = self.start("fuzz", "--time", 6000, "--out", "c", "--junit", "r.xml", "--markdown", "r.md")
        wait_until(lambda: any(run["executions"] for run in read_json(self.folder / "c/report.json").get("runs", [])))
        self.assertEqual(self.errors(), 1)
        process.terminate()
        self.assertEqual(process.wait(), 0)
        self.assertIsNotNone(xml.parse(self.folder / "r.xml").find(".//testsuite[@name='zigzag']/testcase/skipped"))
        self.assertIn("stopped early", (self.folder / "r.md").read_text())

    def test_solvers_whose_names_are_not_ascii_get_a_finding_each(self):
        solvers = [word for name in ("가", "나") for word in ("--solver", self.write(f"{name}.c", changed(SNAKES, "square + 6", "square + 5")))]
        self.twinsolve("fuzz", *solvers, "--keep-going", "--time", 0.1, "--engine", "libfuzzer", "--jobs", 1, "--out", "c", code=1)
        self.assertEqual({finding["solver"] for finding in read_json(self.folder / "c/report.json")["findings"]}, {"가", "나"})

    def test_an_export_that_was_killed_can_be_made_again(self):
        self.write("out/.unfinished-export/001.in", "")
        self.twinsolve("export", "snakes", "--format", "oj", "out")
        self.assertEqual(len(os.listdir(self.folder / "out")), 400)

    def test_a_solver_that_the_kernel_kills_gets_its_board(self):
        self.write("mine.c", snakes_with("if (board->jump_count == 3) raise(SIGKILL);", "#include <signal.h>"))
        self.assertIn(f"died of signal {signal.SIGKILL:d}", self.twinsolve("replay", self.write("a.in", THREE_ROLLS), "--solver", "mine.c", code=1).out)

    def test_a_compile_error_names_each_file(self):
        self.write("a.c", SNAKES)
        self.write("b.c", "oops")
        self.assertIn("a.c b.c does not compile", self.twinsolve("replay", FEW, "--solver", "a.c b.c", code=2).err)

    def test_all_of_right_rules_is_reached(self):
        self.twinsolve("fuzz", self.write("maze.c", MAZE), "--time", 0.1, "--engine", "libfuzzer", "--jobs", 1, "--out", "c")
        files = read_json(self.folder / "c/report.json")["coverage"]["maze"]["files"]
        self.assertEqual([(os.path.basename(file["file"]), file["unreached"]) for file in files], [("maze.c", [])])

    def test_the_workflows_use_no_retired_action(self):
        for path in (EXAMPLES / "twinsolve.yml", EXAMPLES / "../../.github/workflows/ci.yml"):
            self.assertGreaterEqual(min(map(int, re.findall(r"uses: actions/\S+@v(\d+)", path.read_text()))), 5)

    def test_both_files_of_answers_count_and_no_option_is_dropped(self):
        self.write("test/a.in", THREE_ROLLS)
        for right, wrong in (("out", "ans"), ("ans", "out")):
            self.write(f"test/a.{right}", "3\n")
            self.write(f"test/a.{wrong}", "9\n")
            self.assertIn(f"In a.{wrong}: ", self.twinsolve("replay", "test", "--no-sanitizers", code=1).out)
            self.assertIn(f"a.{wrong}:1: ", self.twinsolve("audit", "snakes", "test", code=1).out)
            self.assertIn("stored answer is wrong", self.twinsolve("judge", "snakes", "--count", 1, "--", "true", code=2).err)
        self.assertIn("--boards takes one value", self.twinsolve("bench", "--boards", "a", "--boards", "test/a.in", code=2).err)

    def test_no_pass_remains_of_an_earlier_call(self):
        self.write("mine.c", SNAKES)
        self.write("other.c", SNAKES)
        fuzz = ("fuzz", "--time", 0.1, "--jobs", 1, "--engine", "libfuzzer", "--out", "c", "--junit", "r.xml", "--solver")
        bench = ("bench", "--solver", "mine.c", "--boards", self.write("a.in", THREE_ROLLS), "--rounds", 2, "--json", "b.json")
        self.twinsolve(*fuzz, "other.c")
        self.twinsolve(*fuzz, "mine.c")
        self.assertIsNotNone(xml.parse(self.folder / "r.xml").find(".//testcase[@name='libfuzzer other']/skipped"))
        self.twinsolve(*bench)
        self.write("mine.c", "broken")
        self.twinsolve(*fuzz, "mine.c", code=2)
        self.twinsolve(*bench, code=2)
        self.assertEqual(read_json(self.folder / "c/report.json")["state"], "failed")
        self.assertNotIn("No findings", (self.folder / "c/report.html").read_text())
        self.assertEqual(read_json(self.folder / "b.json")["benchmarks"], [])
