"""Boards for any puzzle: samples, climbs, budgets and the large boards. Each search here is counted in boards."""
import re

from judging import JudgeCase
from support import EXAMPLES, MAZE, ROOT, changed, line_rules, read_json, slow

RUSH, SAMPLE = (EXAMPLES / f"puzzles/rush.{suffix}" for suffix in ("c", "in"))
SOLVER = changed((EXAMPLES / "puzzles/rush_solver.c").read_text(), '"rush.c"', f'"{RUSH}"')
STRIP = changed(changed(changed(changed(MAZE, "grid[20][20]", "grid[3000]"), "rows, 1, 20", "rows, 1, 3000"),
                        "cols, 1, 20", "cols, 1, 3000 / board->rows"), "grid[r][c]", "grid[r * board->cols + c]")
STRIP = changed(STRIP, "grid[at->row][at->col]", "grid[at->row * board->cols + at->col]")
# A way from node 1 to node n, over edges that all differ. With 30 nodes there are only 900.
EDGES = """#include <twinsolve_puzzle.h>
    struct ts_puzzle { int n, m; bool joins[31][31]; };
    struct ts_position { int node; };
    TS_PUZZLE(TS_NUMBERED(30));
    void ts_puzzle_format(ts_format *f, struct ts_puzzle *b) {
        ts_int(f, &b->n, 2, 30); ts_text(f, " "); ts_int(f, &b->m, 0, 2000); ts_text(f, "\\n");
        for (int i = 0, from, to; i < b->m; i++) {
            ts_int(f, &from, 1, b->n); ts_text(f, " "); ts_int(f, &to, 1, b->n); ts_text(f, "\\n");
            ts_require(f, !b->joins[from][to], "the edges differ");
            b->joins[from][to] = true;
        }
    }
    ts_outcome ts_puzzle_start(const struct ts_puzzle *b, struct ts_position *at) { at->node = 1; return TS_PLAYING; }
    ts_outcome ts_puzzle_move(const struct ts_puzzle *b, struct ts_position *at, char move) {
        return !b->joins[at->node][(int)move] ? TS_LOST : (at->node = move) == b->n ? TS_WON : TS_PLAYING;
    }"""


class HardBoards(JudgeCase):
    def test_samples_are_the_first_boards(self):
        self.assertEqual(self.twinsolve("solve", RUSH, SAMPLE).out, "8\n")
        self.assertIn("Add a sample", self.twinsolve("fuzz", RUSH, code=2).err)
        self.assertFalse((self.folder / "campaigns").exists())
        self.write("test/1.in", SAMPLE.read_text())
        self.twinsolve("validate", RUSH, input=self.twinsolve("gen", RUSH, "--count", 20, "--seed", 1).out)
        self.write("test/1.out", "9\n")
        self.assertIn("test/1.in is wrong", self.twinsolve("export", RUSH, "--format", "oj", "out", code=2).err)
        self.assertIn("bad.in:1: ", self.twinsolve("bench", RUSH, "--samples", SAMPLE, "--samples", self.write("bad.in", "AAo\n"), code=2).err)

    @slow
    def test_a_climb_from_an_easy_sample_finds_hard_boards(self):
        boards = self.twinsolve("gen", RUSH, "--samples", SAMPLE, "--workload", "deep").out
        answers = [int(word) for word in self.twinsolve("solve", RUSH, input=boards).out.split()]
        self.assertGreaterEqual(len(answers), 16)
        self.assertGreaterEqual(min(answers), 20)

    @slow
    def test_a_maze_is_climbed_and_a_search_that_fails_says_how_near_it_came(self):
        board = self.twinsolve("gen", self.write("maze.c", MAZE), "--answer", 176, "--seed", 1).out
        self.assertEqual(self.twinsolve("solve", "maze.c", input=board).out, "177\n")
        ring = self.write("ring.c", line_rules(9, "(x + 1) % 10"))
        self.assertIn("the nearest had 9", self.twinsolve("gen", ring, "--answer", 12, "--seed", 1, code=3).err)

    def test_a_finding_keeps_no_vehicle_that_it_does_not_need(self):
        self.write("mine.c", changed(SOLVER, "head < tail; moves++", "head < tail && moves <= 12; moves++"))
        self.twinsolve("fuzz", RUSH, "--samples", SAMPLE, "--solver", "mine.c", "--time", 800, "--jobs", 1, "--seed", 1, "--out", "c", code=1)
        board = (self.folder / "c/findings/rush/mine-too-many.in").read_text()
        fewer = [board.replace(name, "o") for name in set(board) - set("Aox\n")]
        fewer += [board[:i] + "o" + board[i + 1:] for i in range(36) if board[i] == "x"]
        self.assertLessEqual(max(map(int, self.twinsolve("solve", RUSH, input="".join(fewer)).out.split())), 12)

    @slow
    def test_a_board_past_the_limits_is_dropped_if_it_was_made_and_refused_if_it_was_given(self):
        rules = self.write("far.c", line_rules(2000000000, "x / 2 * (move == 'a') + (x - (x > 0)) * (move == 'b')"))
        text = self.twinsolve("fuzz", rules, "--time", 0.1, "--jobs", 1, "--engine", "libfuzzer", "--seed", 1, "--out", "c").out
        self.assertGreater(read_json(self.folder / "c/report.json")["runs"][0]["over_budget"], 0)
        self.assertIn("over budget", text)
        self.assertIn("33,554,432 positions", self.twinsolve("solve", rules, input="1999999999 2000000000\n", code=2).err)

    def test_sizes_that_trade_off_get_each_corner_and_the_middle(self):
        text = self.twinsolve("gen", self.write("strip.c", STRIP), "--workload", "large").out
        self.assertEqual(set(re.findall(r"(?m)^\d+ \d+$", text)), {"3000 1", "1 3000", "54 55"})

    def test_a_list_ends_where_no_more_items_fit_and_a_pass_says_so(self):
        self.write("edges.c", EDGES)
        text = " ".join(self.twinsolve("fuzz", "edges.c", "--time", 0.1, "--jobs", 1, "--engine", "libfuzzer").out.split())
        self.assertRegex(text, r"n up to 30 of 30, m up to (8[5-9]\d|900) of 2,000")

    @slow
    def test_exported_boards_expose_many_mistakes(self):
        self.twinsolve("export", self.write("maze.c", MAZE), "--format", "oj", "strong")
        missed = self.call("python3", ROOT / "tests/programs/rules/maze_mistakes.py", "strong").out.split()[::2]
        self.assertLessEqual(set(missed), {"ring-of-32", "no-wall-upward", "no-wall-leftward"})
