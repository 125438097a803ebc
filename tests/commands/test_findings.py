"""Real runs of both engines: clean ones, and ones that must find something."""

import html.parser
import shlex

from support import SANITIZED, Case, read_json, slow, split_boards, wait_until

ENGINES = ("libfuzzer", "afl")


class Findings(Case):
    def fuzz(self, out, *arguments, code=1):
        result = self.twinsolve("fuzz", "--seed", 1, "--out", out, *arguments, code=code)
        self.assertEqual(self.own_processes(), {})
        return result.out, read_json(self.folder / out / "report.json")

    @slow
    def test_a_clean_campaign_counts_executions_in_every_run(self):
        _, report = self.fuzz("c", "--time", 3, "--jobs", 1, code=0)
        self.assertEqual(report["format_version"], 1)
        self.assertEqual({(run["puzzle"], run["engine"]) for run in report["runs"]},
                         {(puzzle, engine) for puzzle in ("snakes", "marbles", "zigzag") for engine in ENGINES})
        for run in report["runs"]:
            self.assertGreater(run["executions"], 0)
            self.assertEqual(run["findings"], 0)
        for puzzle, coverage in report["coverage"].items():
            files = {file["file"] for file in coverage["files"]}
            self.assertEqual({name for name in files if name.endswith("/packed.c")}, {f"fast/{puzzle}/packed.c"})
            self.assertGreater(coverage["lines_reached"], 0.9 * coverage["lines"])
        self.assertEqual(len(report["coverage"]), 3)
        self.assertIn("added", self.twinsolve("corpus", "add", "c", "--corpus", "mine").out)
        self.twinsolve("replay", "mine", "--solver", "packed")

    @slow
    def test_each_engine_finds_planted_bugs_from_nothing(self):
        for engine in ENGINES:
            for puzzle, bug in [("marbles", "both-fall-wins"), ("marbles", "allows-11"), ("snakes", "one-pass-dp")]:
                out = f"it's <{engine}> {bug}"
                text, report = self.fuzz(out, "--engine", engine, "--mutant", bug, "--no-corpus", "--jobs", 1, "--time", 800)
                self.assertEqual([run["findings"] for run in report["runs"]], [1])
                self.assertTrue(report["findings"][0]["shrunk"])
                [board] = (self.folder / out / "findings" / puzzle).glob("*.in")
                self.assertIn(board.read_text(), text)
                self.twinsolve("validate", puzzle, board, board.with_suffix(".orig"))
                self.twinsolve("replay", board)
                self.call(*shlex.split(text.split("To reproduce: ")[1].splitlines()[0]), code=1)

    def test_a_seed_that_fails_is_not_passed_over(self):
        # AFL++ skips such seeds in silence, and gives up if it has no other.
        for engine in ENGINES:
            self.write("only/snakes/five.in", "1 1\n2 77\n73 36\n")
            result = self.twinsolve("fuzz", "snakes", "--engine", engine, "--mutant", "drill-crash", "--jobs", 1,
                                    "--out", engine, env={"TWINSOLVE_CORPUS": "only"}, code=1)
            self.assertIn("1 1\n2 77\n73 36\n", result.out)

    @slow
    def test_crashes_sanitizer_reports_and_hangs_are_findings(self):
        for engine in ENGINES:
            for drill, kind, words in [("overflow", "sanitizer", "heap-buffer-overflow"), ("crash", "crash", "signal"),
                                       ("undefined", "sanitizer", "integer overflow"), ("hang", "hang", "hang")]:
                text, report = self.fuzz(engine + drill, "snakes", "--engine", engine, "--mutant", f"drill-{drill}",
                                         "--no-corpus", "--jobs", 1, "--time", 800)
                self.assertEqual([finding["kind"] for finding in report["findings"]], [kind])
                self.assertIn(words, text)
                [answer] = (self.folder / (engine + drill)).glob("findings/snakes/*.out")
                self.assertEqual(answer.read_text(), "5\n")

    def test_keep_going_groups_duplicates_and_merge_sums_campaigns(self):
        for out in "ab":
            process = self.start("fuzz", "--out", out, "--mutant", "both-fall-wins", "--keep-going", "--no-corpus", "--time", 600, "--jobs", 2)
            wait_until(lambda: any(finding["duplicates"] for finding in read_json(self.folder / out / "report.json").get("findings", [])))
            process.terminate()
            self.assertEqual(process.wait(), 1)
        reports = [read_json(self.folder / out / "report.json") for out in "ab"]
        self.assertEqual(len(reports[0]["findings"]), 1)
        self.assertGreater(reports[0]["findings"][0]["duplicates"], 0)
        self.call(SANITIZED, "fuzz", "merge", "a", "b", "--out", "sum", code=1)
        merged = read_json(self.folder / "sum/report.json")
        self.assertEqual(sum(run["executions"] for run in merged["runs"]),
                         sum(run["executions"] for report in reports for run in report["runs"]))
        distinct = {path.read_text() for path in self.folder.glob("[ab]/findings/marbles/*.in")}
        self.assertEqual(len(merged["findings"]), len(distinct))
        self.assertEqual({path.read_text() for path in self.folder.glob("sum/findings/marbles/*.in")}, distinct)
        boards = [set(split_boards((self.folder / out / "boards/marbles.txt").read_text())) for out in ("a", "b", "sum")]
        self.assertEqual(boards[0] | boards[1], boards[2])
        self.twinsolve("fuzz", "merge", "a", "--out", "sum", code=2)
        self.twinsolve("fuzz", "merge", "a", "./a", "--out", "twice", code=2)

        tags = []
        parser = html.parser.HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
        parser.feed((self.folder / "sum/report.html").read_text())
        self.assertEqual(sum(tag == "svg" for tag, _ in tags), 4 + len(distinct))
        self.assertFalse([tag for tag, attributes in tags if tag == "script" or {"src", "href"} & set(attributes)])

    def test_the_table_of_planted_bugs_shows_what_was_found_and_what_was_not(self):
        self.twinsolve("mutants", "--mutant", "no-collision", "--trials", 1, "--time", 800, "--json", "m.json")
        results = read_json(self.folder / "m.json")["results"]
        self.assertEqual([(row["engine"], row["found"]) for row in results], [("libfuzzer", 1), ("afl", 1), ("uniform", 1)])
        result = self.twinsolve("mutants", "--mutant", "square-number-bounds-rolls", "--trials", 1, "--time", 0.001,
                                "--engine", "libfuzzer", code=1)
        self.assertIn("not found", result.out)
