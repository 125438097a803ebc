"""A copy of the source, changed as a developer would change it: with a new puzzle, and with faults in its kernels."""
import shutil
import signal
import subprocess
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path

from support import BUILD, PROGRAM, ROOT, WITH_SLOW_TESTS, Case, read_json, wait_until

FIVE_TILTS = "6 9\n#########\n#.R.B...#\n#.#.#.#.#\n#....O..#\n#...#.#.#\n#########\n"
TREE = Path(tempfile.mkdtemp())


def replace(name, old, new):
    text = (TREE / name).read_text()
    assert old in text, (name, old)
    (TREE / name).write_text(text.replace(old, new, 1))


def setUpModule():
    for name in ("puzzles", "ref", "fast", "api", "fuzz", "tool", "scripts", "corpus"):
        shutil.copytree(ROOT / name, TREE / name)
    shutil.copy(ROOT / "CMakeLists.txt", TREE)
    # The recipe for a new puzzle: its own files, and one line.
    shutil.copytree(ROOT / "tests/example", TREE, dirs_exist_ok=True)
    replace("puzzles/registry.h", "    PUZZLE(marbles)", "    PUZZLE(doubling) \\\n    PUZZLE(marbles)")

    # What no test here needs, and is slow to compile.
    replace("puzzles/registry.h", " \\\n    PUZZLE(zigzag)", "")
    replace("fast/snakes/kernels.c", "&snakes_avx2,", "")
    replace("fast/marbles/kernels.c", "&marbles_avx2,", "")
    for name in ("puzzles", "fast", "fuzz", "corpus"):
        shutil.rmtree(TREE / name / "zigzag")
    for name in ("ref/zigzag.c", "fast/snakes/avx2.c", "fast/marbles/avx2.c"):
        (TREE / name).unlink()

    shutil.copy(ROOT / "tests/faults/faults.h", TREE / "fast")
    replace("fast/marbles/packed.c", "const struct kernel", '#include "fast/faults.h"\nconst struct kernel')
    replace("fast/marbles/packed.c", ".solve = solve", ".solve = solve_with_fault, .solve_batch = solve_batch_with_fault")
    wide = '(getenv("FAULT") && !strcmp(getenv("FAULT"), "avx512"))'
    replace("fast/wide.h", "#pragma once", "#pragma once\n#include <stdlib.h>")
    replace("fast/marbles/avx512.c", "return tilts;", f"return tilts + (tilts == 5 && {wide});")
    replace("fast/snakes/avx512.c", "int rolls = at_start(search.to_go);", f"int rolls = at_start(search.to_go) + (at_start(search.to_go) == 5 && {wide});")
    for command in (["-S", TREE, "-B", TREE / "build", "-G", "Ninja", "-DCMAKE_C_COMPILER=gcc", "-DCMAKE_C_FLAGS_RELWITHDEBINFO=-O1"], ["--build", TREE / "build"]):
        result = subprocess.run(["cmake", *command], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr


def tearDownModule():
    shutil.rmtree(TREE)


class Rebuilt(Case):
    program = TREE / "build/twinsolve"


class NewPuzzle(Rebuilt):
    def test_it_is_solved_fuzzed_replayed_and_benchmarked(self):
        self.assertEqual(self.twinsolve("solve", "doubling", input="3 14\n7 7\n9 2\n").out, "3\n0\n-1\n")
        self.assertEqual(self.twinsolve("solve", "doubling", input=self.twinsolve("gen", "doubling", "--answer", 0).out).out, "0\n")
        self.twinsolve("fuzz", "doubling", "--time", 1, "--out", "c")
        for run in read_json(self.folder / "c/report.json")["runs"]:
            self.assertGreater(run["executions"], 0)
        self.twinsolve("corpus", "add", "c", "--corpus", "mine")
        self.assertIn("ref, backward agree", self.twinsolve("replay", "mine").out)
        self.assertRegex(self.twinsolve("bench", "doubling", "--rounds", 2).out, r"doubling/uniform +[\d.]+")
        self.twinsolve("judge", "doubling", "--count", 5, "--", self.program, "solve", "doubling")

    def test_what_it_lacks_is_said(self):
        self.assertIn("cannot be swept", self.twinsolve("sweep", "doubling", "--out", "s", code=2).err)
        self.assertIn("no SVG", self.twinsolve("solve", "doubling", "--svg", "a.svg", code=2).err)
        self.assertIn("no planted bugs", self.twinsolve("mutants", "doubling", code=2).err)

    def test_a_file_that_fits_two_puzzles_is_not_guessed_at(self):
        self.write("a.in", "0 0\n")
        self.write("a.out", "0\n")
        self.assertRegex(self.twinsolve("replay", "a.in", code=2).err, "^a.in:1: .*snakes or doubling.*--problem")
        self.twinsolve("replay", "a.in", "--problem", "doubling")
        self.twinsolve("replay", "a.in", "--problem", "snakes", code=1)


class Faults(Rebuilt):
    """Each fault against each command: exit 1, the solver named, and a board that reproduces it."""

    def found(self, fault, *arguments, env=None):
        env = {"FAULT": fault, "XDG_CACHE_HOME": str(TREE / "cache"), **(env or {})}
        text = self.twinsolve(*arguments, env=env, code=1).out
        self.assertIn("packed", text)
        self.reproduces(text, env=env)
        return text

    def in_each_command(self, fault, kind):
        # Boards of 5 tilts are in the corpus, so a campaign that passed them by would run out its time.
        self.assertIn(f"({kind}, ", self.found(fault, "fuzz", "marbles", "--time", 600, "--seed", 1, "--out", fault))
        [finding] = (self.folder / fault).glob("findings/marbles/*.in")
        self.assertEqual(finding.with_suffix(".out").read_text(), "5\n")

        shutil.copytree(finding.parent, self.folder / "test", dirs_exist_ok=True)
        self.write("test/z.in", "3 5\n#####\n#ROB#\n#####\n")
        self.assertIn(f"FAILED test/{finding.name} (packed: {kind})", self.found(fault, "replay", "test", "--junit", "r.xml"))
        cases = {case.get("name"): case.find("failure") for case in xml.parse(self.folder / "r.xml").iter("testcase")}
        self.assertIsNotNone(cases[f"test/{finding.name}"])
        self.assertIsNone(cases["test/z.in"])
        shutil.rmtree(self.folder / "test")
        if kind != "sanitizer":
            self.found(fault, "sweep", "marbles", "--size", "5x5", "--out", f"sweep-{fault}")
            self.twinsolve("sweep", "report", f"sweep-{fault}", code=1)
            self.assertIn("Saved as findings/marbles/", self.found(fault, "bench", "marbles", "--workload", "10x10"))

    def test_with_no_fault_all_is_clean(self):
        self.twinsolve("replay")

    def test_wrong_counts_and_plays(self):
        for fault in ("count", "batch", "play"):
            with self.subTest(fault):
                self.in_each_command(fault, "disagreement")

    def test_a_read_out_of_bounds(self):
        self.in_each_command("out-of-bounds", "sanitizer")

    def test_a_crash_and_an_exit(self):
        for fault in ("crash", "exit"):
            with self.subTest(fault):
                self.in_each_command(fault, "crash")

    def test_an_endless_loop(self):
        self.in_each_command("loop", "hang")

    def test_an_endless_sleep(self):
        self.assertIn("hang", self.found("sleep", "replay", self.write("a.in", FIVE_TILTS)))

    def test_a_hung_sweep_or_benchmark_obeys_a_signal(self):
        for command in (["sweep", "marbles", "--size", "5x5", "--out", "s"], ["bench", "marbles"]):
            process = self.start(*command, env={"FAULT": "loop"})
            wait_until(lambda: len(self.own_processes()) >= 3 or process.poll() is not None)
            process.send_signal(signal.SIGINT)
            self.assertIn(process.wait(200), (1, 3))
            self.assertEqual(self.own_processes(), {})

    def test_a_branch_on_uninitialised_memory(self):
        if not WITH_SLOW_TESTS:
            self.skipTest("it needs a whole build with MemorySanitizer; set TWINSOLVE_SLOW_TESTS=1")
        text = self.found("uninitialised", "fuzz", "marbles", "--sanitizer", "memory", "--time", 600)
        self.assertIn("use-of-uninitialized-value", text)
        self.twinsolve("replay", "--sanitizer", "memory", env={"XDG_CACHE_HOME": str(TREE / "cache")})

    def test_faults_that_need_earlier_calls_keep_their_history(self):
        for fault, engine in (("late-loop", "afl"), ("stamp", "libfuzzer")):
            self.found(fault, "fuzz", "marbles", "--solver", "packed", "--engine", engine, "--jobs", 1, "--no-corpus", "--time", 600, "--out", fault)
            self.assertEqual(len(list((self.folder / fault).glob("findings/marbles/*.history"))), 1)
        self.assertGreater(read_json(self.folder / "late-loop/report.json")["stalls"], 0)
        self.found("stamp", "sweep", "marbles", "--size", "5x6", "--out", "s")

    def test_a_fault_beside_a_certain_neighbour(self):
        self.found("neighbour", "fuzz", "marbles", "--time", 600)
        self.found("neighbour", "sweep", "marbles", "--size", "5x5", "--out", "s")

    def test_a_fault_that_only_the_shipped_build_has(self):
        self.found("gcc", "fuzz", "marbles", "--time", 0.2)
        self.found("gcc", "replay")

    def test_a_fault_in_a_kernel_that_this_cpu_lacks(self):
        env = {"FAULT": "avx512", "TWINSOLVE_CPU_DISABLE": "avx512"}
        text = self.twinsolve("replay", env=env, code=1).out
        for puzzle in ("snakes", "marbles"):
            self.assertRegex(text, rf"FAILED \S+/{puzzle}/.*\(avx512-emulated: disagreement\)")
        self.reproduces(self.twinsolve("fuzz", "snakes", "--time", 0.2, env=env, code=1).out, env=env)

    def test_what_other_source_built_or_checked_is_refused(self):
        self.call(PROGRAM, "sweep", "marbles", "--size", "4x4", "--out", "s")
        self.assertIn("another build", self.twinsolve("sweep", "marbles", "--size", "4x4", "--out", "s", code=2).err)

        (self.folder / "mixed").mkdir()
        shutil.copy(self.program, self.folder / "mixed")
        for name in ("libexec", "share"):
            (self.folder / "mixed" / name).symlink_to(BUILD / name)
        self.assertIn("built from other source", self.call("mixed/twinsolve", "fuzz", "marbles", code=3).err)
        self.assertIn("no sanitized build", self.call("mixed/twinsolve", "replay", env={"FAULT": "count", "TWINSOLVE_CORPUS": str(TREE / "corpus")}, code=1).out)
