"""A solver of the user's own, through fuzz, replay, bench and sweep."""
import hashlib
import shutil
import xml.etree.ElementTree as xml

from support import ROOT, SANITIZED, THREE_ROLLS, TWO_TILTS, Case, read_json, slow

SNAKES = (ROOT / "docs/examples/snakes.c").read_text()
MARBLES = (ROOT / "docs/examples/marbles.c").read_text()
NO_SIXES = SNAKES.replace("square + 6", "square + 5")


class OwnSolver(Case):
    def test_the_examples_pass_every_job(self):
        self.write("snakes.c", SNAKES)
        self.write("marbles.c", MARBLES)
        both = ("--solver", "snakes.c", "--solver", "marbles.c")
        self.twinsolve("fuzz", *both, "--time", 1, "--out", "c", "--junit", "f.xml", "--markdown", "s.md")
        report = read_json(self.folder / "c/report.json")
        self.assertEqual(report["solvers"], ["snakes/snakes", "marbles/marbles"])
        self.assertEqual(report["sources"][0]["sha256"], hashlib.sha256(SNAKES.encode()).hexdigest())
        self.assertEqual(xml.parse(self.folder / "f.xml").getroot().get("failures"), "0")
        for coverage in report["coverage"].values():
            self.assertEqual(coverage["lines_reached"], coverage["lines"])
            self.assertGreater(coverage["lines"], 10)
        self.assertEqual(set(report["coverage"]), {"snakes", "marbles"})
        self.assertIn("ref, marbles agree", self.twinsolve("replay", *both, "--markdown", "s.md").out)
        self.twinsolve("bench", *both, "--workload", "uniform", "--rounds", 2, "--markdown", "s.md")
        self.assertEqual((self.folder / "s.md").read_text().count("### twinsolve"), 3)
        self.twinsolve("sweep", "marbles", "--size", "4x5", "--solver", "marbles.c", "--out", "s")
        self.assertEqual(self.twinsolve("solve", "marbles-path", "--solver", "marbles.c", input=TWO_TILTS).out, "2\nDR\n")

    def test_a_finding_is_kept_until_it_is_fixed(self):
        source = self.write("it's mine.c", NO_SIXES)
        fuzz = ("fuzz", "--solver", source.name, "--no-corpus", "--out", "c")
        self.reproduces(self.twinsolve(*fuzz, "--time", 600, code=1).out)
        self.twinsolve(*fuzz, "--time", 0.1, "--junit", "f.xml", code=1)
        self.assertEqual(xml.parse(self.folder / "f.xml").getroot().get("failures"), "1")
        [finding] = read_json(self.folder / "c/report.json")["findings"]
        self.assertEqual((finding["solver"], finding["still_fails"]), ("it's mine", True))
        source.write_text(SNAKES)
        self.twinsolve(*fuzz, "--time", 0.1)
        self.assertFalse(read_json(self.folder / "c/report.json")["findings"][0]["still_fails"])
        self.assertNotIn('class="verdict bad"', (self.folder / "c/report.html").read_text())

    @slow
    def test_each_wrong_solver_is_found_from_nothing(self):
        sources = sorted((ROOT / "tests/solvers/wrong").iterdir())
        self.assertGreaterEqual(len(sources), 10)
        for number, source in enumerate(sources):
            with self.subTest(source.name):
                engine = ("libfuzzer", "afl")[number % 2]
                self.reproduces(self.twinsolve("fuzz", "--solver", source, "--engine", engine, "--no-corpus", "--seed", 3,
                                               "--jobs", 1, "--time", 600, code=1).out)

    @slow
    def test_right_solvers_are_not_accused(self):
        sources = sorted((ROOT / "tests/solvers/right").iterdir())
        self.assertGreaterEqual(len(sources), 3)
        self.twinsolve("replay", *[word for source in sources for word in ("--solver", source)])

    def test_headers_and_flags_reach_the_compiler_and_no_build_is_reused(self):
        self.write("mine.c", '#include "die.h"\n' + SNAKES.replace("square + 6", "square + FACES"))
        self.write("my headers/die.h", "#define FACES 6\n")
        flags = ("--solver", "mine.c", "--cflags", "-I'my headers'")
        sweep = ("sweep", "snakes", "--ladders", 1, "--snakes", 1, "--shard", "0/100000", "--out", "s", *flags)
        self.twinsolve("replay", *flags)
        self.twinsolve(*sweep)
        self.write("my headers/die.h", "#define FACES 5\n")
        self.reproduces(self.twinsolve("replay", *flags, code=1).out)
        self.assertIn("another build", self.twinsolve(*sweep, code=2).err)

    def test_two_files_may_have_the_same_names_and_may_print(self):
        noisy = '#include <cstdio>\ninline int &faces() { static int count = FACES; return count; }\n' + SNAKES.replace(
            "square + 6", "square + faces()").replace("rolls[1] = 0;", 'rolls[1] = 0; std::puts("noise");')
        self.write("old/mine.cpp", noisy.replace("FACES", "6"))
        self.write("new/mine.cpp", noisy.replace("FACES", "5"))
        text = self.twinsolve("replay", "--solver", "old/mine.cpp", "--solver", "new/mine.cpp", code=1).out
        self.assertIn("(mine-2: disagreement)", text)
        self.assertNotIn("(mine: ", text)
        self.assertNotIn("noise", text)
        self.assertEqual(self.twinsolve("solve", "snakes", "--solver", "old/mine.cpp", input=THREE_ROLLS).out, "3\n")

    def test_the_arrays_are_sized_exactly(self):
        self.write("snakes.c", SNAKES.replace("rolls[1] = 0;", "rolls[1] = *(volatile const int *)&board->lands[board->goal + 1] & 0;"))
        self.write("marbles.c", MARBLES.replace("int steps = 0;", "int steps = *(volatile const char *)&board->grid[0][board->cols + 1] & 0;"))
        for source, board in (("snakes.c", THREE_ROLLS), ("marbles.c", TWO_TILTS)):
            text = self.twinsolve("replay", "--solver", source, self.write("a.in", board), code=1).out
            self.assertRegex(text, rf"(?s)heap-buffer-overflow.*{source}:\d+")

    def test_what_is_no_solver_is_refused_with_the_cause(self):
        for text, words in [("int ts_snakes_fewest(oops", "error"), ("int helper(void) { return 1; }", "int ts_marbles_play(const ts_marbles *board"),
                            ("int main(void) { return 0; }", "twinsolve judge"), (SNAKES.replace("return rolls", "int lost(void); return lost() + rolls"), "lost"),
                            (SNAKES.encode("utf-16"), "UTF-16")]:
            self.assertIn(words, self.call(SANITIZED, "replay", "--solver", self.write("mine.c", text), code=2).err)
        self.write("mine.c", SNAKES)
        self.assertIn("no solver for marbles", self.twinsolve("fuzz", "marbles", "--solver", "mine.c", code=2).err)
        self.assertIn("nothing was checked", self.twinsolve("replay", "--solver", "mine.c", self.write("other/a.in", TWO_TILTS).parent, code=3).err)
        self.twinsolve("sweep", "snakes", "--ladders", 1, "--snakes", 0, "--solver", "mine.c", "--out", "s", code=3)

    def test_a_failure_that_does_not_repeat_is_kept_and_gets_no_command(self):
        once = f'if (remove("{self.write("once", "")}") == 0) return 0; rolls[1] = 0;'
        self.write("mine.c", "#include <stdio.h>\n" + SNAKES.replace("rolls[1] = 0;", once))
        text = self.twinsolve("fuzz", "--solver", "mine.c", "--time", 600, "--out", "c", code=1).out
        self.assertNotIn("To reproduce", text)
        self.assertEqual([finding["kind"] for finding in read_json(self.folder / "c/report.json")["findings"]], ["unrepeatable"])

    def test_a_debugger_stops_in_the_solver(self):
        if not shutil.which("gdb"):
            self.skipTest("gdb is not installed")
        self.write("mine.c", NO_SIXES)
        steps = [word for step in ("run", "break ts_snakes_fewest", "continue", "print board->goal") for word in ("-ex", step)]
        text = self.call("gdb", "-q", "-batch", *steps, "--args", self.program, "replay", self.write("a.in", THREE_ROLLS),
                         "--solver", "mine.c", "--cflags", "-O0 -g").out
        self.assertRegex(text, r"(?s)ts_snakes_fewest .*at mine.c:\d+.*\$1 = 100")
