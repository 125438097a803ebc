"""A build with real faults in its kernels (see tests/faults)."""
import shutil
import signal
import xml.etree.ElementTree as xml

from support import snakes_with, BUILD, PROGRAM, Case, read_json, slow, wait_until

FIVE_TILTS = "6 9\n#########\n#.R.B...#\n#.#.#.#.#\n#....O..#\n#...#.#.#\n#########\n"


class Faults(Case):
    """Each fault against each command: exit 1, the solver named, and a board that reproduces it."""

    program = BUILD / "faulty/twinsolve"

    def found(self, fault, *arguments, env=None):
        env = {"FAULT": fault, "XDG_CACHE_HOME": str(self.folder / "cache"), **(env or {})}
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

    @slow
    def test_wrong_counts_and_plays(self):
        for fault in ("count", "batch", "play"):
            with self.subTest(fault):
                self.in_each_command(fault, "disagreement")

    def test_a_read_out_of_bounds(self):
        self.in_each_command("out-of-bounds", "sanitizer")

    @slow
    def test_a_crash_and_an_exit(self):
        for fault in ("crash", "exit"):
            with self.subTest(fault):
                self.in_each_command(fault, "crash")

    @slow
    def test_an_endless_loop(self):
        self.in_each_command("loop", "hang")

    def test_an_endless_sleep(self):
        self.assertIn("hang", self.found("sleep", "replay", self.write("a.in", FIVE_TILTS)))

    def test_a_hung_sweep_or_benchmark_obeys_a_signal(self):
        # A first call may take ten seconds of CPU time, so only the signal can end this one.
        self.write("mine.c", snakes_with('fclose(fopen("hung", "w")); for (;;) usleep(100000);', "#include <stdio.h>"))
        for command in (["sweep", "zigzag", "--size", "3x3", "--out", "s"], ["bench", "snakes"]):
            process = self.start(*command, "--solver", "mine.c")
            wait_until((self.folder / "hung").exists)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(200), 3)
            (self.folder / "hung").unlink()
            self.assertEqual(self.own_processes(), {})

    @slow
    def test_a_branch_on_uninitialised_memory(self):
        text = self.found("uninitialised", "fuzz", "marbles", "--solver", "packed", "--sanitizer", "memory", "--time", 600)
        self.assertIn("use-of-uninitialized-value", text)
        self.assertIn("Uninitialized value was created", text)
        self.write("local.c", snakes_with("static _Thread_local int calls; if (calls++ < 0) abort();"))
        self.twinsolve("replay", "--solver", "packed", "--solver", "local.c", "--sanitizer", "memory", env={"XDG_CACHE_HOME": str(self.folder / "cache")})

    @slow
    def test_faults_that_need_earlier_calls_keep_their_history(self):
        for fault, engine in (("late-loop", "afl"), ("stamp", "libfuzzer")):
            self.found(fault, "fuzz", "marbles", "--solver", "packed", "--engine", engine, "--jobs", 1, "--no-corpus", "--time", 600, "--out", fault)
            self.assertEqual(len(list((self.folder / fault).glob("findings/marbles/*.history"))), 1)
        self.assertGreater(read_json(self.folder / "late-loop/report.json")["stalls"], 0)
        # Even the first and shortest range of a sweep makes that many calls.
        self.found("late-count", "sweep", "marbles", "--size", "5x5", "--out", "s")

    def test_a_fault_beside_a_certain_neighbour(self):
        self.found("neighbour", "fuzz", "marbles", "--time", 600)
        self.found("neighbour", "sweep", "marbles", "--size", "5x5", "--out", "s")

    def test_a_fault_that_only_the_shipped_build_has(self):
        # The last check has a limit on its time, so it gets few boards.
        self.write("few/marbles/named/a.in", FIVE_TILTS)
        self.found("gcc", "fuzz", "marbles", "--time", 0.01, "--engine", "libfuzzer", env={"TWINSOLVE_CORPUS": "few"})
        self.found("gcc", "replay", "--problem", "marbles")

    def test_faults_at_one_limit(self):
        for fault in ("byte-limit", "limit-1"):
            with self.subTest(fault):
                self.found(fault, "replay", self.write("a.in", FIVE_TILTS))
                self.found(fault, "fuzz", "marbles", "--time", 600)

    def test_an_emulated_kernel_is_fuzzed_and_has_rare_boards_in_the_corpus(self):
        env = {"FAULT": "late-segment", "TWINSOLVE_CPU_DISABLE": "avx512"}
        self.assertIn("(avx512-emulated: disagreement)", self.twinsolve("replay", "--problem", "marbles", env=env, code=1).out)
        self.twinsolve("fuzz", "marbles", "--no-corpus", "--time", 600, "--seed", 1, "--out", "c", env=env, code=1)
        self.assertEqual(read_json(self.folder / "c/report.json")["findings"][0]["solver"], "avx512-emulated")

    def test_a_fault_in_a_kernel_that_this_cpu_lacks(self):
        env = {"FAULT": "avx512", "TWINSOLVE_CPU_DISABLE": "avx512"}
        text = self.twinsolve("replay", env=env, code=1).out
        for puzzle in ("snakes", "marbles"):
            self.assertRegex(text, rf"FAILED \S+/{puzzle}/.*\(avx512-emulated: disagreement\)")
        self.reproduces(self.twinsolve("fuzz", "snakes", "--time", 600, env=env, code=1).out, env=env)

    def test_what_other_source_built_or_checked_is_refused(self):
        self.call(PROGRAM, "sweep", "marbles", "--size", "4x4", "--out", "s")
        self.assertIn("another build", self.twinsolve("sweep", "marbles", "--size", "4x4", "--out", "s", code=2).err)

        (self.folder / "mixed").mkdir()
        shutil.copy(self.program, self.folder / "mixed")
        for name in ("libexec", "share"):
            (self.folder / "mixed" / name).symlink_to(BUILD / name)
        self.assertIn("built from other source", self.call("mixed/twinsolve", "fuzz", "marbles", code=3).err)
        self.assertIn("built from other source", self.call("mixed/twinsolve", "replay", "--problem", "marbles", code=3).err)
        self.call("mixed/twinsolve", "replay", "--problem", "marbles", "--no-sanitizers", env={"FAULT": "count"}, code=1)
