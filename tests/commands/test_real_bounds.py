"""Costs, starts, cases and limits in a file of rules, and the order in which boards are tried."""
import re

from support import EXAMPLES, MAZE, ROOT, Case, changed, line_rules, slow

PROGRAMS = ROOT / "tests/programs/rules"
LARGE_MAZE = MAZE.replace("20", "1000")
TOLLS, FLOOD, JUGS = (EXAMPLES / f"puzzles/{name}.c" for name in ("tolls", "flood", "jugs"))
COST = "\nint ts_puzzle_cost(const struct ts_puzzle *b, const struct ts_position *f, char move, const struct ts_position *t) { return %s; }"
FIVE_SEEDS = range(1, 6)


class RealBounds(Case):
    def judge(self, *arguments, seed=1, **options):
        return self.twinsolve("judge", "--seed", seed, "--save", f"saved-{len(list(self.folder.iterdir()))}", *arguments, **options).out

    def assert_fails_early(self, rules, *program, seeds=FIVE_SEEDS, longest_play):
        for seed in seeds:
            text = self.judge(rules, "--count", 20, "--no-sanitizers", *program, seed=seed, code=1)
            self.assertIn("FAILED: wrong answer", text)
            self.assertLessEqual(len(re.findall(r"(?m)^ +\d+\. ", text)), longest_play, text)

    def judge_wall(self, flags, code, rules=LARGE_MAZE):
        return self.judge(self.write("wall.c", rules), PROGRAMS / "wall.c", "--time", 0.1, "--cflags", flags, code=code)

    @slow
    def test_a_right_program_passes_at_the_full_bounds_however_short_the_time(self):
        text = self.judge_wall("-O2", 0)
        self.assertIn("The largest board had 1,000,002 values", text)
        self.assertGreater(int(re.search(r"longest\s+play\s+had\s+([\d,]+)", text)[1].replace(",", "")), 400000)

    @slow
    def test_a_distance_in_a_short(self):
        text = self.judge_wall("-DDISTANCE=short", 1)
        self.assertLess(len(text), 6000)
        [output] = self.folder.glob("saved-*/hack-000.out")
        self.assertGreater(int(output.read_text()), 32767)

    @slow
    def test_a_queue_of_half_the_size(self):
        self.judge_wall("-DSLOTS=1", 1)

    @slow
    def test_a_promise_of_a_win(self):
        self.assertIn("FAILED: crash", self.judge_wall("-DPROMISED", 1, MAZE))
        promising = changed(MAZE, '"LRUD"', '"LRUD", .always_wins = true')
        self.judge_wall("-DPROMISED", 0, promising)
        self.assertIn("promises", self.twinsolve("validate", "wall.c", input="1 4\n0110\n", code=2).err)

    @slow
    def test_the_problems_memory(self):
        self.assertIn("out of memory", self.judge_wall("-DWASTED=100", 1, changed(MAZE, '"LRUD"', '"LRUD", .megabytes = 64')))
        self.judge_wall("-DWASTED=30", 0, changed(MAZE, '"LRUD"', '"LRUD", .megabytes = 64'))

    def test_garbage_does_not_count_against_java(self):
        self.write("Main.java", """public class Main { static byte[] kept; public static void main(String[] words) {
            new java.util.Scanner(System.in).nextInt();
            byte[][] recent = new byte[40][];
            for (int i = 0; i < 1000; i++) kept = recent[i % 40] = new byte[1 << 20];
            System.out.println(1); } }""")
        self.write("test/a.in", "1 1\n0\n")
        self.judge(self.write("maze.c", changed(MAZE, '"LRUD"', '"LRUD", .megabytes = 80')), "Main.java", "--count", 1)

    @slow
    def test_a_program_that_is_too_slow_at_the_full_bounds(self):
        self.assertIn("FAILED: time-out", self.judge(self.write("flood.c", changed(FLOOD.read_text(), ".seconds = 1", ".seconds = 0.1")), "--time", 0.1, "--", "python3", PROGRAMS / "flood.py", "rescan", code=1))

    @slow
    def test_an_ordinary_search_in_python_passes_at_the_full_bounds(self):
        self.assertIn("1,000,002 values", self.judge(self.write("flood.c", changed(FLOOD.read_text(), ".seconds = 1", ".seconds = 100")), PROGRAMS / "flood.py", "--time", 0.1))

    @slow
    def test_the_first_cost_to_reach_a_position_is_not_the_least(self):
        self.write("free.c", line_rules(100000, "move == 'a' ? (x < 100000 ? 2 * x : x) : move == 'b' ? x + (x < 200000) : x - (x > 0)")
                   .replace('"ab"', '"abc"') + COST % "move != 'a'")
        self.write("first.c", """#include "free.c"
            int main(void) {
                static int costs[200001], queue[200001], to;
                if (scanf("%d %d", queue, &to) != 2) return 1;
                costs[*queue] = 1;
                for (int head = 0, tail = 1; !costs[to]; head++)
                    for (char move = 'a'; move <= 'c'; move++)
                        if (!costs[queue[tail] = after(queue[head], move)]) costs[queue[tail++]] = costs[queue[head]] + (move != 'a');
                printf("%d\\n", costs[to] - 1);
            }""")
        self.assert_fails_early("free.c", "first.c", "--cflags", f"-I{ROOT}/api -I{self.folder}", longest_play=8)

    @slow
    def test_a_gap_that_crosses_the_end_of_a_row(self):
        self.write("wraps.py", """
cols = int(input())
level, moves, seen = {"".join(input().split() + input().split())}, 0, set()
while level and "1234567"[:2 * cols - 1] + "0" not in level:
    seen |= level
    level = {tray.translate({48: tray[to], ord(tray[to]): "0"}) for tray in level for step in (1, -1, cols, -cols)
             if 0 <= (to := tray.index("0") + step) < 2 * cols} - seen
    moves += 1
print(moves if level else -1)""")
        self.assert_fails_early(PROGRAMS / "tiles.c", "wraps.py", longest_play=12)

    @slow
    def test_one_move_too_few_or_too_many_at_a_limit(self):
        rules = ROOT / "tests/solvers/marbles_rules.c"
        self.write("tilt.c", f'#include "{rules}"\n' + 'void ts_puzzle_print(FILE *out, const struct ts_puzzle *b, int n) { fprintf(out, "%d\\n", n > 10 ? -1 : n); }')
        program = 'n=$("$0" solve marbles); echo $((n > $1 ? -1 : n))'
        for most, code in ((9, 1), (10, 0), (11, 1)):
            self.judge("tilt.c", "--count", 20, "--", "sh", "-c", program, self.program, most, code=code)

    def test_what_one_case_leaves_for_the_next(self):
        self.judge(JUGS, PROGRAMS / "jugs.py", "--count", 200)
        self.assertIn("That input has 2 cases", self.judge(JUGS, "--", "python3", PROGRAMS / "jugs.py", "keep", code=1))
        [saved] = self.folder.glob("saved-*/hack-000.in")
        self.assertRegex(saved.read_text(), r"^(\d+ \d+ \d+\n){2}0 0 0\n$")

    @slow
    def test_what_many_large_cases_use_up_together(self):
        self.copy_puzzles()
        self.write("maze.c", changed(MAZE, '"LRUD"', '"LRUD", .cases = 10'))
        self.write("main.c", '''#include "maze_solver.c"
            int main(void) {
                static struct ts_puzzle b;
                int cases, cells = 0;
                if (scanf("%d", &cases) != 1) return 1;
                while (cases-- && scanf("%d %d", &b.rows, &b.cols) == 2) {
                    for (int i = 0; i < b.rows * b.cols; i++) if (scanf(" %c", &b.grid[i / b.cols][i % b.cols]) != 1 || ++cells > ROOM) return 1;
                    ts_puzzle_print(stdout, &b, ts_puzzle_fewest(&b));
                }
            }''')
        judge = ("maze.c", "main.c", "--time", 0.1, "--no-sanitizers", "--cflags", f"-I{ROOT}/api -I{self.folder}", "--cflags")
        self.judge(*judge, "-DROOM=4000")
        self.assertIn("10 cases", self.judge(*judge, "-DROOM=3999", code=1))

    def test_a_corridor_winds_through_each_layer_of_a_grid(self):
        layered = FLOOD.read_text().replace("rows, cols, rocks", "layers, rows, cols, rocks").replace("1000][1000", "400][20")
        for old, new in (("    ts_int(format, &board->rows, 1, 1000);", 'ts_int(format, &board->layers, 1, 20); ts_text(format, " "); ts_int(format, &board->rows, 1, 20);'),
                         ("1, 1000", "1, 20"), ("r < board->rows", "r < board->layers * board->rows"), ("board->rows * board->cols", "board->layers * board->rows * board->cols"),
                         ('"LRUD"', '"LRUDAB"'), ("at->row >= board->rows", "at->row >= board->layers * board->rows"),
                         ("    at->row += ", "if (at->row % board->rows == (move == 'U' ? 0 : move == 'D' ? board->rows - 1 : -1)) return TS_LOST;"
                          "at->row += board->rows * ((move == 'A') - (move == 'B')) + ")):
            layered = changed(layered, old, new)
        boards = self.twinsolve("gen", self.write("layers.c", layered), "--workload", "large").out
        self.assertGreater(max(map(int, self.twinsolve("solve", "layers.c", input=boards).out.split())), 2000)

    def test_the_samples_are_read_wherever_failures_are_saved(self):
        self.write("test/a.in", "1 2\n00\n")
        self.write("test/a.out", "3\n")
        self.assertIn("test/a.in", self.twinsolve("judge", self.write("maze.c", MAZE), "--save", "elsewhere", "--", "true", code=2).err)

    @slow
    def test_a_sample_with_several_cases_is_read_as_it_stands(self):
        counted = self.write("counted.c", changed(JUGS.read_text(), ', .end = "0 0 0", .label = "Case %d: "', ""))
        for rules, sample, output in ((JUGS, "3 5 4\n2 4 3\n0 0 0\n", "Case 1: 6\nCase 2: -1\n"), (counted, "2\n3 5 4\n2 4 3\n", "6\n-1\n")):
            self.write("test/a.in", sample)
            self.write("test/a.out", output)
            self.assertEqual(self.twinsolve("solve", rules, "test/a.in").out, output)
            self.assertIn("2 boards", self.twinsolve("replay", "--problem", rules, "test").out)
        self.assertIn("expected case 3", self.twinsolve("validate", counted, input="3\n3 5 4\n2 4 3\n", code=2).err)

    def test_exported_tests_hold_several_cases(self):
        self.twinsolve("export", JUGS, "--format", "oj", "out")
        self.assertIn("0 not legal, 0 wrong answers", self.twinsolve("audit", JUGS, "out").out)
        self.assertGreater(max(path.read_text().count("Case") for path in self.folder.glob("out/*.out")), 10)

    @slow
    def test_each_solver_does_costs_and_starts(self):
        for rules, boards, answers in ((TOLLS, "3 3\n091\n191\n111\n1 1\n7\n2 3\n500\n990\n", "4\n0\n0\n"), (FLOOD, "1 5\n~...~\n1 3\n~#.\n1 1\n.\n", "2\n-1\n-1\n")):
            for solver in ("ref", "textbook", "fast"):
                self.assertEqual(self.twinsolve("solve", rules, "--solver", solver, input=boards).out, answers)

    @slow
    def test_a_campaign_tries_the_large_boards(self):
        self.write("wall.c", LARGE_MAZE.replace("1000", "300"))
        self.write("mine.c", changed((EXAMPLES / "puzzles/maze_wrong.c").read_text(), "maze.c", "wall.c").split("int ts_puzzle_fewest")[0] + """
            int ts_puzzle_fewest(const struct ts_puzzle *b) {
                static struct { struct ts_position at; short moves; } queue[180000];
                char seen[b->rows][b->cols][2];
                __builtin_memset(seen, 0, sizeof seen);
                if (b->rows * b->cols == 1) return 0;
                for (int head = 0, tail = seen[0][0][0] = 1; head < tail; head++)
                    for (int way = 0; way < 4; way++) {
                        struct ts_position at = queue[head].at;
                        ts_outcome outcome = ts_puzzle_move(b, &at, "LRUD"[way]);
                        if (outcome == TS_WON) return (short)(queue[head].moves + 1);
                        if (outcome == TS_LOST || seen[at.row][at.col][at.walls_broken]) continue;
                        seen[at.row][at.col][at.walls_broken] = 1;
                        queue[tail].at = at, queue[tail++].moves = (short)(queue[head].moves + 1);
                    }
                return -1;
            }""")
        self.twinsolve("fuzz", "wall.c", "--solver", "mine.c", "--time", 0.5, "--engine", "libfuzzer", "--out", "c", code=1)
        [answer] = self.folder.glob("c/findings/wall/*.out")
        self.assertGreater(int(answer.read_text()), 32767)

    def test_functions_that_do_not_go_together_name_the_rules(self):
        starts = "\nint ts_puzzle_starts(const struct ts_puzzle *b) { return 1; }"
        for rules, words in ((MAZE + COST % "256", "256"), (MAZE + COST % "-1", "-1"), (MAZE + starts, "ts_puzzle_nth_start"),
                             (changed(MAZE, '"LRUD"', '"LRUD", .end = "0"'), r"\.cases")):
            with self.subTest(words):
                self.assertRegex(self.twinsolve("solve", self.write("bad.c", rules).name, input="1 2\n00\n", code=2).err, f"^twinsolve: bad.c.*{words}")
