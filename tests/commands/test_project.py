"""A solver as real projects are laid out, and what helps to fix it and to tune it."""
import shutil
from pathlib import Path

from support import BUILD, CORPUS, ROOT, THREE_ROLLS, TWO_TILTS, Case, read_json, slow

EXAMPLES = ROOT / "docs/examples"
SNAKES = (EXAMPLES / "snakes.c").read_text()
MARBLES = (EXAMPLES / "marbles.c").read_text()
SOURCES = "src/*.c -Iinclude"
NAMED = CORPUS / "snakes/named"


class Project(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES / "project", self.folder, dirs_exist_ok=True)

    def change(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    @slow
    def test_a_cmake_project_runs_twinsolve_from_ctest(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.call("cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.call("cmake", "--build", "b")
        self.assertIn("out of 3", self.call("ctest", "--test-dir", "b", "--output-on-failure").out)
        self.change("include/step.h", "FACES = 6", "FACES = 5")
        self.call("cmake", "--build", "b")
        self.call("ctest", "--test-dir", "b", "-R", "corpus", code=8)

    @slow
    def test_a_rust_library_is_checked_and_the_report_says_what_it_lacked(self):
        source = (EXAMPLES / "rust/snakes.rs").read_text()
        for faces, code in ((6, 0), (5, 1)):
            self.write("snakes.rs", source.replace("square + 6", f"square + {faces}"))
            self.call("rustc", "-O", "--crate-type", "staticlib", "snakes.rs")
            text = self.twinsolve("replay", "--solver", "libsnakes.a", NAMED, code=code).out
            self.assertIn("built elsewhere", text)
        self.write("snakes.rs", source.replace("lands[next]", "lands[next + 1]"))
        self.call("rustc", "-O", "--crate-type", "staticlib", "snakes.rs")
        self.assertIn("index out of bounds", self.twinsolve("replay", "--solver", "libsnakes.a", "test", code=1).out)

    def test_each_solver_has_its_own_name_and_flags_and_cflags_add_up(self):
        self.write("mine.c", SNAKES.replace("square + 6", "square + A + B + C"))
        self.call("cc", "-shared", "-fPIC", f"-I{ROOT}/api", "-Iinclude", "src/solver.c", "src/step.c", "-o", "libmine.so")
        text = self.twinsolve("replay", NAMED, "--solver", "six=mine.c -DC=3", "--solver", "five=mine.c -DC=2", "--solver", "libmine.so",
                              "--cflags", "-DA=1", "--cflags", "-DB=2", "--json", "r.json", code=1).out
        self.assertIn("(five: disagreement)", text)
        self.assertNotRegex(text, r"\((six|libmine): ")
        self.assertEqual(set(read_json(self.folder / "r.json")["asked"]), {"snakes/six", "snakes/five", "snakes/libmine"})

    def test_a_base_is_built_with_its_own_headers(self):
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        self.change("include/step.h", "FACES = 6", "FACES = 5")
        for words in (["init"], ["add", "."], ["commit", "-m", "base"]):
            self.call(*git, *words)
        self.change("include/step.h", "FACES = 5", "FACES = 6")
        before = self.call("git", "status", "--porcelain").out
        bench = ("bench", "--solver", SOURCES, "--workload", "uniform", "--rounds", 2, "--against")
        self.assertIn("solver@base fails the check", self.twinsolve(*bench, "HEAD", code=3).err)
        self.assertEqual(self.call("git", "status", "--porcelain").out, before)
        self.call(*git, "commit", "-am", "mended")
        self.assertIn("against solver@base: ", self.twinsolve(*bench, "HEAD").out)
        self.assertIn("no revision", self.twinsolve(*bench, "HEAD~9", code=2).err)

    def test_a_batch_is_checked_and_timed(self):
        batch = "void ts_snakes_batch(const ts_snakes *b, int n, int *moves) { for (int i = 0; i < (TYPE)n; i++) moves[i] = ts_snakes_fewest(b + i); }"
        self.write("mine.c", SNAKES + batch)
        self.assertIn("in a batch of 256.", self.twinsolve("replay", "--solver", "mine.c '-DTYPE=unsigned char'", "test", code=1).out)
        self.assertIn("mine-batch", self.twinsolve("bench", "--solver", "mine.c -DTYPE=int", "--workload", "uniform", "--rounds", 2).out)

    def test_a_profile_keeps_its_build_and_gen_prints_its_boards(self):
        text = self.twinsolve("bench", "--solver", SOURCES, "--workload", "uniform", "--profile", 0.1, env={"TMPDIR": str(self.folder)}).out
        self.assertIn("ts_snakes_fewest", self.call("nm", *Path(text.split()[-1]).glob("*/plain/solver.so")).out)
        boards = self.twinsolve("gen", "snakes", "--workload", "uniform").out
        self.assertEqual(len(self.twinsolve("solve", "snakes", input=boards).out.split()), 20480)

    def test_a_problem_has_its_limit(self):
        self.write("mine.c", MARBLES.replace("ts_marbles_play", "search") +
                   "int ts_marbles_fewest(const ts_marbles *b) { char play[99]; return search(b, MOST, play); }")
        replay = ("replay", "--solver", "mine.c", "--cflags")
        self.twinsolve(*replay, "-DMOST=10", "--problem", "marbles-count")
        self.twinsolve(*replay, "-DMOST=9", "--problem", "marbles-count", code=1)
        self.assertIn("name the problem marbles-count", self.twinsolve(*replay, "-DMOST=10", "--problem", "marbles", code=1).out)

    def test_a_finding_points_at_the_bug_and_a_play_is_said_to_be_whose_it_is(self):
        self.write("mine.c", MARBLES.replace('"LRUD"', '"LRU"'))
        text = self.twinsolve("replay", "--solver", "mine.c", self.write("a.in", TWO_TILTS), code=1).out
        self.assertRegex(text, r"(?s)A best play:.*The last position on that play that mine gets wrong")
        self.write("mine.c", MARBLES.replace("state.tilt = tilt", "state.tilt = 'U'"))
        self.assertIn("does not win", self.twinsolve("solve", "marbles", "--solver", "mine.c", "--show", input=TWO_TILTS).out)
        self.assertIn("a best play by ref", self.twinsolve("solve", "snakes", "--solver", SOURCES, "--show", input=THREE_ROLLS).out)
