"""What is particular to the third puzzle. The unit tests hold its solvers against each other."""
import json
import shutil
import xml.etree.ElementTree as xml

from support import CORPUS, ROOT, SANITIZED, Case, read_json, slow

GRID = [[-1, -1, -1, -1], [-1, -1, 2, -1], [-1, 15, -1, -1], [-1, -1, -1, -1]]
TWO_ROLLS = json.dumps(GRID, separators=(",", ":")) + "\n"
SNAKES = (ROOT / "docs/examples/snakes.c").read_text()


class Zigzag(Case):
    def test_each_pasted_form_gives_the_clean_answer(self):
        for text in (TWO_ROLLS, json.dumps(GRID), json.dumps(GRID, indent=2).replace("\n", "\r\n"), "board =\n" + TWO_ROLLS,
                     f"Example 1:\nInput: board = {TWO_ROLLS}Output: 2\nExplanation: up the ladder.\n",
                     f"[Sample]\n```json\n{TWO_ROLLS}```\n", ("board = " + TWO_ROLLS).encode("utf-16")):
            self.assertEqual(self.call(SANITIZED, "solve", 909, input=text).out, "2\n")
            self.assertIn("zigzag", self.twinsolve("replay", self.write("a.in", text)).out)

    def test_a_board_is_found_among_notes_and_in_source_code(self):
        rows = json.dumps(GRID).replace("], ", "],\n")
        for text in ("int[][] b = " + rows.replace("[", "{").replace("]", "}") + ";", json.dumps({"board": GRID}, indent=1),
                     "void f() {\nint b[4][4] = {\n" + rows[1:].replace("[", "{").replace("]", "}") + ";\n}",
                     "".join(f"# {row}  # 1 2 3\n" for row in rows.splitlines()), rows.replace("]]", ",],\n]"),
                     f"3/9 ok\n'{TWO_ROLLS.strip()}' gave\n-1\n틀림\n"):
            with self.subTest(text):
                self.assertEqual(self.call(SANITIZED, "solve", 909, input=text).out, "2\n")
                self.assertIn("exact format", self.twinsolve("validate", 909, input=text, code=2).err)
        for damaged, cause in ((TWO_ROLLS + "-1,3],[-1,-1]]\n", "brackets"), ("-1 -1\n-1 3\n", "brackets"), ("[[-1,틀림],[-1,3]]", "틀림")):
            self.assertIn(cause, self.call(SANITIZED, "solve", 909, input=damaged, code=2).err)

    def test_each_fault_gets_its_line_and_cause(self):
        for text, line, cause in [
                ("[[-1,-1],\n[2,-1]]", 2, "first or last square"), ("[[3,-1],\n[-1,-1]]", 1, "first or last square"),
                ("[[-1,5],[-1,-1]]", 1, "a square of the board"), ("[[-1,0],[-1,-1]]", 1, "a square of the board"),
                ("[[-1,-1],\n[-1]]", 2, "cells"), ("[[-1,-1]]", 1, "too few rows"), ("[[-1,-1],[-1,-1],[-1,-1]]", 1, "a row too many"),
                ("[[-1,-1],\n[-1,-1]", 2, "ends before"), ("[[-1,-1],[-1,3.0]]", 1, "a comma"), ("[[-1]]", 1, "2 to 20"),
                (json.dumps([[-1] * 21] * 21), 1, "more than 20"), (TWO_ROLLS.strip() * 2, 1, "end of the line")]:
            with self.subTest(text):
                self.assertRegex(self.call(SANITIZED, "solve", "zigzag", input=text, code=2).err, f"^<stdin>:{line}: .*{cause}")

    def test_a_long_answer_is_generated_and_drawn(self):
        board = self.twinsolve("gen", "zigzag", "--answer", 300, "--seed", 1).out
        self.assertEqual(self.twinsolve("solve", "zigzag", "--solver", "ref", input=board).out, "300\n")
        self.assertIn("300. roll", self.call(SANITIZED, "solve", "zigzag", "--show", "--svg", "a.svg", input=board).out)
        xml.parse(self.folder / "a.svg")

    def test_the_smallest_sweep_has_the_census_that_can_be_worked_out(self):
        # Two cells of five values each, and a roll of 3 always wins.
        self.twinsolve("sweep", "zigzag", "--size", "2x2", "--out", "s")
        self.assertEqual(json.loads(self.twinsolve("sweep", "report", "s").out)["answers"], {"1": 25})
        self.twinsolve("sweep", "zigzag", "--size", "3x3", "--mutant", "follows-chains", "--shard", "90/100", "--out", "t", code=1)

    def test_a_finding_shrinks_to_a_small_side(self):
        self.twinsolve("fuzz", "--mutant", "no-zigzag", "--seed", 1, "--time", 600, "--out", "c", code=1)
        [finding] = self.folder.glob("c/findings/zigzag/*.in")
        self.assertLessEqual(len(json.loads(finding.read_text())), 5)

    def test_a_snakes_solver_serves_only_when_zigzag_is_named(self):
        self.write("mine.c", SNAKES.replace("board->goal", "(board->goal > 100 ? 100 : board->goal)"))
        self.assertNotIn("zigzag", self.twinsolve("replay", "--solver", "mine.c").out)
        self.reproduces(self.twinsolve("fuzz", "zigzag", "--solver", "mine.c", "--time", 600, code=1).out)

    @slow
    def test_a_pasted_function_is_checked_in_process(self):
        for kind, code in (("right", 0), ("wrong", 1)):
            for suffix in ("c", "cpp"):
                source = min((ROOT / "tests/programs" / kind / "zigzag").glob(f"*.{suffix}"))
                with self.subTest(source.name):
                    text = self.twinsolve("fuzz", "zigzag", "--solver", source, "--engine", "libfuzzer", "--time", 600 if code else 0.5, code=code).out
                    if code:
                        self.reproduces(text)

    def test_a_corpus_without_this_puzzle_is_no_error(self):
        shutil.copytree(CORPUS / "snakes/named", self.folder / "old/snakes/named")
        old = {"TWINSOLVE_CORPUS": "old"}
        self.twinsolve("replay", env=old)
        self.twinsolve("corpus", "stats", env=old)
        self.twinsolve("fuzz", "zigzag", "--time", 0.5, "--out", "c", env=old)
        self.assertTrue(all(run["executions"] for run in read_json(self.folder / "c/report.json")["runs"]))
