"""Nothing that was found is lost, and a report says what was counted."""
import json
import shutil

from support import CORPUS, FEW, ROOT, SNAKES, THREE_ROLLS, Case, line_rules, line_solver, read_json, slow

FROZEN = ROOT / "tests/frozen"


class Kept(Case):
    def test_a_history_stores_its_calls_and_joins_a_corpus_that_has_its_board(self):
        wrong = ROOT / "tests/solvers/wrong/stamp-wraps.c"
        self.twinsolve("fuzz", "--solver", wrong, "--time", 600, "--out", "c", code=1)
        [board] = self.folder.glob("c/findings/snakes/*.in")
        self.assertRegex(board.with_suffix(".history").read_text(), r"(?s)^calls in order\nboard 1\n.*\ncount \d")
        self.twinsolve("corpus", "add", self.write("same.in", board.read_text()), "--corpus", "kept")
        for added in (1, 0):
            self.assertIn(f"snakes   added {added} ", self.twinsolve("corpus", "add", board, "--corpus", "kept").out)
        self.twinsolve("corpus", "prune", "--corpus", "kept")
        [history] = self.folder.glob("kept/snakes/*/*.history")
        self.assertEqual(history.read_text(), board.with_suffix(".history").read_text())

    def test_a_damaged_history_gets_its_line(self):
        self.write("a.in", THREE_ROLLS)
        self.write("a.history", f"calls in order\nboard 1\n{THREE_ROLLS}count 1\ncount 2\n")
        self.assertIn("a.history:8: ", self.twinsolve("replay", "a.in", code=2).err)

    @slow
    def test_the_histories_of_earlier_releases_still_catch_their_solvers(self):
        for release in ("1.1", "1.2"):
            for solver, puzzle in (("stale-slides", "marbles"), ("stamp-wraps", "snakes")):
                self.twinsolve("replay", FROZEN / release / "campaign/findings" / puzzle, "--solver", FROZEN / release / f"{solver}.c", code=1)
        self.twinsolve("replay", FROZEN / "1.2/test", "--solver", FROZEN / "1.2/wide-counter.c", code=1)
        self.twinsolve("replay", FROZEN / "1.2/test", "--solver", FROZEN / "1.2/snakes.c")

    def test_a_link_to_a_board_brings_its_history(self):
        [board] = FROZEN.glob("1.2/test/*.in")
        (self.folder / "link.in").symlink_to(board)
        self.twinsolve("replay", "link.in", "--solver", FROZEN / "1.2/wide-counter.c", code=1)

    @slow
    def test_the_campaigns_and_baselines_of_release_1_2_open_whole(self):
        shutil.copytree(FROZEN / "1.2", self.folder, dirs_exist_ok=True)
        for folder, operands in (("campaign", ("--solver", "stale-slides.c", "--solver", "stamp-wraps.c")),
                                 ("maze-campaign", ("maze.c", "--solver", "maze_wrong.c", "--solver", "maze_stale.c"))):
            before = read_json(self.folder / folder / "report.json")
            text = self.twinsolve("fuzz", *operands, "--out", folder, code=1).out
            after = read_json(self.folder / folder / "report.json")
            self.assertEqual(text.count("that still fails"), 2)
            self.assertEqual([run["executions"] for run in after["runs"]][:len(before["runs"])], [run["executions"] for run in before["runs"]])
        self.twinsolve("replay", "--problem", "maze.c", "--solver", "maze_wrong.c", code=1)
        for operands, baseline in ((("--solver", "snakes.c"), "baseline.json"), (("maze.c", "--solver", "maze_solver.c"), "maze-baseline.json")):
            workload = read_json(self.folder / baseline)["benchmarks"][0]["name"].split("/")[1]
            self.assertIn("against the baseline", self.twinsolve("bench", *operands, "--workload", workload, "--baseline", baseline, "--rounds", 2).out)

    def test_what_release_1_3_stored_opens_whole(self):
        shutil.copytree(FROZEN / "1.3", self.folder, dirs_exist_ok=True)
        self.twinsolve("replay", "test", "--solver", "stamp-wraps.c", code=1)
        before = read_json(self.folder / "campaign/report.json")
        text = self.twinsolve("fuzz", "tolls.c", "--solver", "tolls_stamped.c", "--out", "campaign", code=1).out
        self.assertIn("that still fails", text)
        self.assertNotIn("have changed", text)
        after = read_json(self.folder / "campaign/report.json")
        self.assertEqual((after["findings"], after["runs"][0]["answers"]), (before["findings"], before["runs"][0]["answers"]))
        self.twinsolve("validate", "tolls.c", "campaign/boards/tolls.txt")
        for index in (1, 2):
            self.twinsolve("sweep", "zigzag", "--size", "2x2", "--shard", f"{index}/3", "--solver", "snakes.c", "--out", "zigzag")
        self.assertTrue(json.loads(self.twinsolve("sweep", "report", "zigzag").out)["complete"])
        self.twinsolve("bench", "--solver", "snakes.c", "--workload", "uniform", "--baseline", "baseline.json", "--max-slowdown", 1e9)

    def test_each_board_of_a_resumed_sweep_is_credited_to_the_build_that_ran_it(self):
        shutil.copytree(FROZEN / "1.2", self.folder, dirs_exist_ok=True)
        stored = [read_json(self.folder / f"zigzag/shard-{index}-of-20.json") for index in (0, 1)]
        sweep = ("sweep", "zigzag", "--size", "3x3", "--shard", "1/20", "--out", "zigzag", "--solver", "snakes.c")
        self.assertIn(f"{stored[1]['boards']:,} of them were checked by another build", self.twinsolve(*sweep).out)
        report = json.loads(self.twinsolve("sweep", "report", "zigzag", code=3).out)
        old, new = report["builds"]
        self.assertEqual(report["boards_by_build"][old], stored[0]["boards"] + stored[1]["boards"])
        self.assertEqual(report["boards_by_build"][old] + report["boards_by_build"][new], report["boards"])
        self.write("snakes.c", SNAKES + "// changed")
        self.twinsolve(*sweep, code=2)

        self.twinsolve("sweep", "marbles", "--size", "4x6", "--shard", "1/3", "--out", "marbles")
        report, whole = json.loads(self.twinsolve("sweep", "report", "marbles").out), read_json(self.folder / "marbles.json")
        self.assertEqual([report[key] for key in ("boards", "answers", "hardest")], [whole[key] for key in ("boards", "answers", "hardest")])

    @slow
    def test_a_wide_counter_that_a_campaign_wraps_is_no_unrepeatable_finding(self):
        self.write("ring.c", line_rules(499, "(move == 'a' ? x + 1 : 2 * x) % 500"))
        self.write("mine.c", line_solver("ring.c", 500, "(stamp + 1) % (1 << 18)"))
        text = self.twinsolve("fuzz", "ring.c", "--solver", "mine.c", "--time", 600, "--engine", "libfuzzer", "--jobs", 1, code=1).out
        self.assertNotIn("unrepeatable", text)
        self.reproduces(text)

    def test_a_repeated_board_is_not_another_and_the_rules_are_not_the_solver(self):
        self.write("nine_boards.c", line_rules(2, "(x + (move == 'a' ? 1 : 2)) % 3"))
        self.write("mine.c", line_solver("nine_boards.c", 3))
        # A resumed campaign meets the same boards again. A slow machine needs more calls for as many executions.
        calls = executions = 0
        while calls < 2 or executions < 1000:
            text = self.twinsolve("fuzz", "nine_boards.c", "--solver", "mine.c", "--time", 0.5, "--out", "c").out
            calls, executions = calls + 1, sum(run["executions"] for run in read_json(self.folder / "c/report.json")["runs"])
        self.assertRegex(" ".join(text.split()), r"about 9 boards.*running longer is unlikely to help")
        self.assertIn("nine_boards libfuzzer", text)
        files = read_json(self.folder / "c/report.json")["coverage"]["nine_boards"]["files"]
        self.assertEqual([file["file"].split("/")[-1] for file in files], ["mine.c"])
        self.assertIn("1 board and 2 repeats", self.twinsolve("replay", self.write("a.in", 3 * THREE_ROLLS)).out)

    def test_nothing_agrees_with_a_ref_that_finished_no_board(self):
        self.write("long.c", line_rules(9999, "(x + 1) % 10000"))
        self.write("mine.c", line_solver("long.c", 10000))
        for board, oracle in (("0 9999\n", "textbook"), ("0 3\n", "ref")):
            self.assertIn(f" {oracle}, mine agree", self.twinsolve("replay", "--problem", "long.c", "--solver", "mine.c", self.write("a.in", board)).out)

    @slow
    def test_a_corpus_may_have_several_puzzles(self):
        self.copy_puzzles()
        shutil.copytree(FEW, self.folder / "corpus/snakes/named")
        self.twinsolve("corpus", "add", self.write("a.in", "1 2\n00\n"), "--problem", "maze.c")
        self.twinsolve("corpus", "add", self.write("b.in", "10 1 10 2 1\n"), "--problem", "lift.c")
        self.assertIn("maze     1 board", self.twinsolve("replay", "--problem", "maze.c").out)
        self.assertIn("snakes   12 boards", self.twinsolve("replay", "--solver", self.write("mine.c", SNAKES), env={"TWINSOLVE_CORPUS": "corpus"}).out)

    def test_a_note_after_a_whole_line(self):
        self.assertEqual(self.twinsolve("solve", self.write("ring.c", line_rules(9, "(x + 1) % 10")), input="0 3 # 3\n1 2 // 1\n").out, "3\n1\n")

    def test_two_commands_add_to_one_corpus_at_once(self):
        for process in [self.start("corpus", "add", CORPUS / "snakes", "--corpus", "kept") for _ in range(3)]:
            self.assertEqual(process.wait(), 0, process.communicate())
        self.assertEqual(len(list(self.folder.rglob("*.in"))), len(list(CORPUS.glob("snakes/*/*.in"))))

    def test_a_pass_gives_the_true_size_of_its_slowest_board(self):
        self.write("test/a.in", "3 5\n#####\n#BRO#\n#####\n")
        self.assertIn("on a board of 3x5;", self.twinsolve("judge", "marbles", "--count", 1, "--", "echo", -1).out)
