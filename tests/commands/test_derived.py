"""`fast`, as it is derived from a file of rules."""
import re
import shutil

from support import BUILD, MAZE, ROOT, Case, changed, line_rules, read_json, slow

LARGE_MAZE = MAZE.replace("20", "1000")


class Derived(Case):
    def assert_graphs_agree(self, compiler, language):
        for shape in range(5):
            with self.subTest(shape=shape):
                self.call(compiler, "-x", language, "-O2", "-Wall", "-Wextra", "-Wconversion", "-Werror", f"-I{ROOT}", f"-I{ROOT}/api",
                          f"-DSHAPE={shape}", ROOT / "tests/derived/graphs.c", "-o", "graphs")
                graphs, won, packed = map(int, re.findall(r"\d+", self.call("./graphs").out))
                self.assertTrue(graphs / 10 < won < graphs * 0.9)
                # Each shape but one meets both the bitset and the hash table.
                self.assertTrue(packed == 0 if shape == 2 else 0 < packed < graphs, packed)

    def test_random_graphs_under_gcc(self):
        self.assert_graphs_agree("gcc", "c")

    def test_random_graphs_under_gcc_as_cxx(self):
        self.assert_graphs_agree("g++", "c++")

    def test_random_graphs_under_clang(self):
        self.assert_graphs_agree("clang-22", "c")

    def test_random_graphs_under_clang_as_cxx(self):
        self.assert_graphs_agree("clang++-22", "c++")

    def test_rules_alone_are_fuzzed_on_both_engines(self):
        self.twinsolve("fuzz", self.write("maze.c", MAZE), "--time", 1, "--out", "c")
        report = read_json(self.folder / "c/report.json")
        self.assertEqual({run["engine"] for run in report["runs"] if run["executions"]}, {"libfuzzer", "afl"})
        self.assertGreater(report["asked"]["maze/fast"]["settled_by_ref"], 0)

    @slow
    def test_a_fault_in_the_packing_is_caught_and_no_solver_is_blamed_for_it(self):
        self.copy_puzzles()
        home = self.folder / "home"
        home.mkdir()
        shutil.copy(self.program, home)
        (home / "libexec").symlink_to(BUILD / "libexec")
        shutil.copytree(BUILD / "share", home / "share")
        [packing] = home.rglob("packing.h")
        packing.write_text(changed(packing.read_text(), "layout->bits += __builtin_popcount(mask);", "layout->bits += __builtin_popcount(mask & 15);"))
        self.program = home / "twinsolve"
        for solver in ((), ("--solver", "maze_solver.c")):
            self.twinsolve("fuzz", "maze.c", *solver, "--time", 600, "--engine", "libfuzzer", "--seed", 1, "--out", len(solver), code=1)
            self.assertEqual({path.name.split("-")[0] for path in self.folder.glob(f"{len(solver)}/findings/maze/*.in")}, {"fast"})

    def test_a_mistake_is_shrunk_to_a_few_cells_at_the_full_bounds(self):
        self.copy_puzzles()
        self.write("maze.c", LARGE_MAZE)
        self.write("maze_wrong.c", (self.folder / "maze_wrong.c").read_text().replace("20", "1000"))
        self.twinsolve("fuzz", "maze.c", "--solver", "maze_wrong.c", "--time", 600, "--seed", 1, "--out", "c", code=1)
        [finding] = self.folder.glob("c/findings/maze/*.in")
        self.assertLessEqual(len(finding.read_text()), 24)

    def test_the_most_positions_are_searched_and_one_more_is_refused(self):
        for count, code in ((1 << 25, 0), ((1 << 25) + 1, 2)):
            self.write("line.c", line_rules(1, f"(2 * x + (move == 'b')) % {count}", goal_most=1 << 26))
            result = self.twinsolve("solve", "line.c", input=f"0 {1 << 26}\n", code=code)
            self.assertEqual(result.out, "" if code else "-1\n")
            self.assertEqual("33,554,432 positions" in result.err, code == 2)

    def test_a_best_play_shows_what_each_move_changes(self):
        text = self.twinsolve("solve", self.write("maze.c", MAZE), "--show", input="1 3\n010\n").out
        self.assertRegex(text, r"start  row = 0, col = 0, walls_broken = 0\n +1\. R +col = 1, walls_broken = 1\n +2\. R +col = 2\n")

    def test_rules_may_make_a_macro_of_any_word(self):
        self.write("maze.cpp", MAZE + "#define int long long\n#define count 7\n#define state\n")
        self.assertEqual(self.twinsolve("solve", "maze.cpp", input="2 2\n01\n10\n").out, "3\n")
