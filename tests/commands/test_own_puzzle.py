"""A puzzle of the user's own, as one file of rules, through each command."""
import re
import shutil

from support import CORPUS, ROOT, SANITIZED, Case, read_json, slow

EXAMPLES = ROOT / "docs/examples/puzzles"
MAZE = (EXAMPLES / "maze.c").read_text()
MARBLES = ROOT / "tests/solvers/marbles_rules.c"


class OwnPuzzle(Case):
    def setUp(self):
        super().setUp()
        self.copy_puzzles()

    @slow
    def test_samples_test_the_rules_before_a_program_is_judged(self):
        self.write("test/a.in", "2 3\r\n\r\n0 1 0\r\n110")
        self.write("test/a.out", "4\r\n")
        self.assertIn("1 with a stored answer", self.call(SANITIZED, "replay", "--no-sanitizers", "--problem", "maze.c", "test").out)
        self.write("test/a.out", "3\n")
        self.assertIn("but the rules give", self.twinsolve("replay", "--problem", "maze.c", "test", code=1).out)
        self.assertIn("test/a.in", self.twinsolve("judge", "maze.c", "--", "true", code=2).err)

    def test_a_wrong_solver_gives_a_small_board_that_becomes_a_test(self):
        for engine in ("libfuzzer", "afl"):
            text = self.twinsolve("fuzz", "maze.c", "--solver", "maze_wrong.c", "--engine", engine, "--seed", 1, "--jobs", 1,
                                  "--time", 600, "--out", engine, code=1).out
            [finding] = self.folder.glob(f"{engine}/findings/maze/*.in")
            self.assertLessEqual(len(finding.read_text()), 24)
            self.assertRegex(text, r"A best play:\n  start  row = 0, col = 0, walls_broken = 0\n  1\. [RD]   (row|col) = 1")
        self.reproduces(text)
        self.twinsolve("corpus", "add", "afl", "--problem", "maze.c")
        self.twinsolve("replay", "--problem", "maze.c", "--solver", "maze_wrong.c", code=1)

        # The other rules let no wall be broken, which this solver does not know either.
        self.write("maze.c", MAZE.replace("walls_broken > 1", "walls_broken > 0"))
        text = self.twinsolve("fuzz", "maze.c", "--solver", "maze_wrong.c", "--time", 600, "--out", "afl", code=1).out
        self.assertIn("rules in maze.c have changed", text)
        self.assertIn("maze.c", self.twinsolve("fuzz", "snakes", "--out", "afl", code=2).err)

    def test_the_optimized_solvers_pass_and_are_timed(self):
        for name in ("maze", "tiles"):
            self.twinsolve("fuzz", f"{name}.c", "--solver", f"{name}_solver.c", "--time", 0.5, "--seed", 1, "--out", name)
            asked = read_json(self.folder / name / "report.json")["asked"][f"{name}/{name}_solver"]
            self.assertGreater(asked["settled_by_ref"], 0)
        self.twinsolve("bench", "maze.c", "--solver", "maze_solver.c", "--workload", "winnable", "--rounds", 2, "--json", "b.json")
        names = {row["run_name"] for row in read_json(self.folder / "b.json")["benchmarks"]}
        self.assertEqual(names, {f"maze/winnable/{name}" for name in ("maze_solver", "fast", "ref", "textbook")})

    def test_rules_may_be_cxx_and_have_the_name_of_a_built_in_puzzle(self):
        self.assertEqual(self.twinsolve("solve", self.write("snakes.cpp", MAZE), input="2 2\n01\n10\n").out, "3\n")

    @slow
    def test_large_numbers_and_long_plays(self):
        text = self.call(SANITIZED, "solve", "lift.c", input="1000000 1 1000000 1 0\n100 2 1 1 0\n10 1 10 2 1\n").out
        self.assertEqual(text, "999999\nuse the stairs\n6\n")
        boards = self.twinsolve("gen", "lift.c", "--answer", 30, "--count", 2, "--seed", 1).out
        self.assertEqual(self.twinsolve("solve", "lift.c", "--solver", "ref", input=boards).out, "30\n30\n")

    @slow
    def test_a_program_is_judged_by_what_the_rules_print(self):
        main = '''#include "maze_solver.c"
            int main(void) {
                static struct ts_puzzle b;
                if (scanf("%d %d", &b.rows, &b.cols) != 2) return 1;
                for (int i = 0; i < b.rows * b.cols; i++) if (scanf(" %c", &b.grid[i / b.cols][i % b.cols]) != 1) return 1;
                int moves = ts_puzzle_fewest(&b);
                printf("%d\\n", moves < 0 || moves > MOST ? -1 : moves + 1);
            }'''
        self.write("main.c", main)
        judge = ("judge", "maze.c", "main.c", "--no-sanitizers", "--seed", 1, "--count", 100, "--cflags", f"-I{ROOT}/api -I{self.folder}")
        self.twinsolve(*judge, "--cflags", "-DMOST=999")
        self.twinsolve(*judge, "--cflags", "-DMOST=50", code=1)
        self.assertGreater(int((self.folder / "test/hack-000.out").read_text()), 51)

    def test_a_solver_may_stop_where_the_output_does(self):
        self.write("maze.c", MAZE.replace("moves == -1 ?", "moves == -1 || moves > 3 ?"))
        self.write("a.in", "1 5\n00000\n1 4\n0000\n")
        solver = (EXAMPLES / "maze_solver.c").read_text()
        for most, code in ((3, 0), (2, 1)):
            self.write("mine.c", solver.replace("head < tail; moves++", f"head < tail && moves <= {most}; moves++"))
            self.twinsolve("replay", "--problem", "maze.c", "--solver", "mine.c", "a.in", code=code)

    def test_marbles_as_such_a_file_agrees_with_the_built_in_puzzle(self):
        boards = sorted(CORPUS.glob("marbles/*/*.in"))
        self.assertEqual(self.twinsolve("solve", MARBLES, *boards).out, "".join(path.with_suffix(".out").read_text() for path in boards))
        self.twinsolve("fuzz", MARBLES, "--solver", f"{MARBLES} -DGIVES_UP_AFTER=22", "--engine", "libfuzzer", "--jobs", 1, "--seed", 1,
                       "--time", 600, "--out", "c", code=1)
        [answer] = self.folder.glob("c/findings/*/*.out")
        self.assertGreater(int(answer.read_text()), 22)

    def test_a_bad_board_gets_its_line_and_cause(self):
        cases = [("21 1\n", 1, "rows, a number from 1 to 20"), ("2 2\n00\n0\n", 3, "the line ends"), ("2 2\n00\n", 2, "the text ends"),
                 ("1 2\n000\n", 2, "the end of the line"), ("1 3\n0x0\n", 2, 'one of "01"'), ("99999999999 1\n", 1, "rows")]
        paths = [self.write(f"{number}.in", text).name for number, (text, _, _) in enumerate(cases)]
        errors = self.call(SANITIZED, "validate", "maze.c", *paths, code=2).err
        for path, (_, line, cause) in zip(paths, cases):
            self.assertRegex(errors, f"(?m)^{path}:{line}: .*{cause}")
        self.assertRegex(self.twinsolve("validate", "tiles.c", input="2\n1 1\n2 0\n", code=2).err, ":2: .*1 of '1', but it has 2")

    @slow
    def test_each_mistake_in_the_rules_is_exit_2_and_names_their_file(self):
        move = "    at->row += "
        for old, new, words in [
                ("at->row >= board->rows || ", "", r"(?s)ts_puzzle_move\(\) crashes.*bad.c:\d+.*out of bounds"),
                (move, "while (*(volatile const int *)&board->rows == 3) {}" + move, "hangs"),
                ('ts_text(format, " ");', "", "cannot read what it prints"),
                ('ts_text(format, " ");', 'ts_require(format, false, "too strict");', r"bad.c:\d+: no board.*too strict"),
                ("grid[20][20]", "grid[20][19]", "array large enough"),
                ("grid[20][20]", "grid[4097][4096]", "16,777,216"),
                ("++at->walls_broken > 1", "++at->walls_broken < 0", "33,554,432 positions"),
                ('TS_PUZZLE("LRUD");', "", "TS_PUZZLE")]:
            with self.subTest(words):
                text = MAZE.replace(old, new)
                if "33,554" in words:
                    text = text.replace("return outcome_at(board, at);\n}", "return TS_PLAYING;\n}")
                self.assertNotEqual(text, MAZE)
                error = self.twinsolve("solve" if "33,554" in words else "gen", self.write("bad.c", text).name, input="2 2\n01\n10\n", code=2).err
                self.assertRegex(error, "^twinsolve: bad.c")
                self.assertRegex(error, words)

    def test_rules_that_fail_later_are_not_blamed_on_the_solver(self):
        self.write("bad.c", MAZE.replace("    at->row += ", "if (at->row == 13 && at->col == 0 && board->cols == 1 && board->rows == 17 && "
                                         "board->grid[9][0] == '1') *(volatile int *)0 = 0;\n    at->row += "))
        board = self.write("a.in", "17 1\n" + "0\n" * 9 + "1\n" + "0\n" * 7)
        result = self.twinsolve("replay", "--problem", "bad.c", "--solver", "maze_solver.c", board, code=2)
        self.assertRegex(result.err, r"bad.c: ts_puzzle_move\(\) crashes")
        self.assertNotIn("maze_solver", result.out + result.err)

    @slow
    def test_tests_are_exported_and_a_sweep_is_refused(self):
        self.twinsolve("export", "maze.c", "--format", "oj", "out")
        self.assertIn("200 tests: 0 not legal, 0 wrong answers", self.twinsolve("audit", "maze.c", "out").out)
        answers = [int(path.read_text()) for path in self.folder.glob("out/*.out")]
        self.assertIn(-1, answers)
        self.assertGreater(max(answers), 60)
        for rules in ("maze.c", "maze.so"):
            self.assertTrue(re.search("cannot be numbered", self.twinsolve("sweep", rules, code=2).err))
