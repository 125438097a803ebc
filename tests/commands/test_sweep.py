import json
import shutil

from support import EXAMPLES, changed, SANITIZED, Case, read_json, wait_until


class Sweep(Case):
    def sweep(self, out, *flags, size="5x5", code=0):
        return self.call(SANITIZED, "sweep", "marbles", "--size", size, "--out", out, *flags, code=code)

    def report(self, folder, code=0):
        return json.loads(self.call(SANITIZED, "sweep", "report", folder, code=code).out)

    def test_the_smallest_sweep_has_the_census_that_can_be_worked_out(self):
        # Of the six orders in a row of three, red wins alone in ROB and BOR.
        self.sweep("s", size="3x5")
        self.assertEqual(self.report("s")["answers"], {"-1": 4, "1": 2})
        self.twinsolve("sweep", "snakes", "--ladders", 0, "--snakes", 0, "--out", "t")
        self.assertEqual(self.report("t")["answers"], {"17": 1})

    def test_shards_sum_to_a_single_run_and_missing_ones_are_named(self):
        self.sweep("whole", "--jobs", 1)
        whole = self.report("whole")
        self.assertEqual((whole["complete"], whole["boards"], whole["disagreements"]), (True, 32256, 0))
        self.assertEqual(self.twinsolve("solve", "marbles", input=whole["hardest"]["board"]).out, f"{max(map(int, whole['answers']))}\n")
        for index in (4, 0, 2, 2):
            self.sweep("parts", "--shard", f"{index}/5", "--jobs", 3)
        partial = self.report("parts", code=3)
        self.assertEqual((partial["complete"], partial["missing_shards"]), (False, [1, 3]))
        for index in (1, 3):
            self.sweep("parts", "--shard", f"{index}/5")
        self.assertEqual(self.report("parts"), whole)

    def test_a_killed_sweep_resumes(self):
        # The first run sleeps in each call, so it cannot finish before it is killed.
        start = "int ts_marbles_play(const ts_marbles *board, int limit, char *play) {"
        self.write("mine.c", "#include <stdlib.h>\n#include <unistd.h>\n"
                   + changed((EXAMPLES / "marbles.c").read_text(), start, start + 'if (getenv("SLOW")) usleep(50);'))
        flags = ("sweep", "marbles", "--size", "6x6", "--shard", "1/300", "--solver", "mine.c", "--jobs", 1, "--out")
        process = self.start(*flags, "killed", env={"SLOW": "1"})
        wait_until(lambda: read_json(self.folder / "killed/shard-1-of-300.json").get("boards"))
        process.kill()
        process.wait()
        left = read_json(self.folder / "killed/shard-1-of-300.json")["boards"]
        twin = self.start(*flags, "killed")
        self.twinsolve(*flags, "killed")
        self.assertEqual(twin.wait(200), 0)
        self.twinsolve(*flags, "whole", "--jobs", 2)
        self.assertEqual(self.report("killed", code=3), self.report("whole", code=3))
        self.assertLess(left, self.report("whole", code=3)["boards"])

    def test_a_planted_bug_is_caught_and_shrunk(self):
        self.sweep("s", "--mutant", "both-fall-wins", code=1)
        report = self.report("s", code=1)
        self.assertGreater(report["disagreements"], 0)
        board = self.folder / "s" / report["findings"][0]
        self.assertIn(board.read_text()[:3], ("3 5", "5 3"))
        self.twinsolve("replay", board, "--mutant", "both-fall-wins", code=1)
        for index in range(3):
            self.sweep("parts", "--mutant", "both-fall-wins", "--shard", f"{index}/3", code=1)
        self.assertEqual(self.report("parts", code=1), report)

    def test_other_sweeps_and_damaged_files_are_refused(self):
        self.sweep("a", "--shard", "0/2", size="4x4")
        self.sweep("a", "--shard", "1/2", size="4x5", code=2)
        self.sweep("b", "--shard", "1/2", size="4x5")
        shutil.copy(self.folder / "b/shard-1-of-2.json", self.folder / "a")
        self.assertIn("different sweeps", self.twinsolve("sweep", "report", "a", code=2).err)
        path = self.folder / "b/shard-1-of-2.json"
        text = path.read_text()
        for damaged in ("", text[:90], text.replace('"disagreements": 0', '"disagreements": 1')):
            path.write_text(damaged)
            self.assertRegex(self.call(SANITIZED, "sweep", "report", "b", code=2).err, r"shard-1-of-2.json:\d+: .*damaged")
        (self.folder / "empty").mkdir()
        self.twinsolve("sweep", "report", "empty", code=3)
        for flags in (["--size", "3x4"], ["--size", "10x10"], ["--size", "5"], ["--size", "5x5", "--shard", "2/2"], ["--ladders", 1]):
            self.twinsolve("sweep", "marbles", "--out", "c", *flags, code=2)

    def test_a_sweep_of_days_says_so_and_a_stopped_one_is_no_success(self):
        process = self.start("sweep", "marbles", "--size", "8x8", "--out", "s")
        process.stderr.readline()
        self.assertRegex(process.stderr.readline(), "This will take about .* days")
        process.terminate()
        self.assertEqual(process.wait(60), 3)
