"""judge calls a zigzag function as it is pasted into the site."""

import json
import re

from judging import JudgeCase
from support import PROGRAM, ROOT, slow

PROGRAMS = ROOT / "tests/programs"
# A right search, with a place for each publicly reported mistake.
SEARCH = """
static int end_of(int **board, int n, int square) {
    int row = (square - 1) / n, col = (square - 1) % n;
    int cell = board[n - 1 - row][row % 2 && !IGNORES_THE_ZIGZAG ? n - 1 - col : col];
    return cell == -1 ? square : cell;
}
// Gives up only on a roll that comes straight back, so a longer cycle has no end. It aborts, to be quick.
static int by_levels(int **board, int n) {
    bool level[401] = {[1] = 1};
    for (int rolls = 0; rolls < 2000; rolls++) {
        if (level[n * n]) return rolls;
        bool reached[401] = {false}, has_moved = false;
        for (int at = 1; at < n * n; at++)
            for (int next = at + 1; level[at] && next <= at + 6 && next <= n * n; next++)
                if (end_of(board, n, next) != at) has_moved = reached[end_of(board, n, next)] = 1;
        if (!has_moved) return -1;
        memcpy(level, reached, sizeof level);
    }
    abort();
}
int snakesAndLadders(int **board, int n, int *widths) {
    if (ONE_STEP_CYCLES) return by_levels(board, n);
    int turn[401] = {[1] = 1}, seen[401] = {[1] = 1}, queue[2500] = {1};
    int goal = TOP_LEFT_IS_LAST && n % 2 ? n * n - n + 1 : n * n;
    for (int head = 0, tail = 1; head < tail; head++) {
        int at = queue[head];
        if (at == goal) return turn[at] - 1;
        if (ONLY_N_LEVELS && turn[at] > n) continue;
        for (int next = at + 1; next <= at + 6 && next <= n * n; next++) {
            int end = end_of(board, n, next);
            for (int links = 0; FOLLOWS_CHAINS && links < n * n; links++) end = end_of(board, n, end);
            if (ONE_VISITED_SET && seen[next]) continue;
            seen[next] = seen[end] = 1;
            if (!turn[end]) turn[end] = turn[at] + 1, queue[tail++] = end;
        }
    }
    return -1;
}"""
MISTAKES = ["FOLLOWS_CHAINS", "ONE_VISITED_SET", "ONLY_N_LEVELS", "IGNORES_THE_ZIGZAG", "TOP_LEFT_IS_LAST", "ONE_STEP_CYCLES"]


class Function(JudgeCase):
    def judge(self, source, *flags, count=300, code=1):
        result = self.run_judge("909", source, "--count", count, "--seed", 1, *flags, code=code)
        return result.out + result.err

    def judge_search(self, mistake, code):
        macros = " ".join(f"-D{name}={int(name == mistake)}" for name in MISTAKES)
        return self.judge(self.write("a.c", SEARCH), "--cflags", macros, "--no-sanitizers", "--save", f"saved-{mistake}", code=code)

    @slow
    def test_each_reported_mistake_is_caught_within_300_boards(self):
        self.judge_search(None, code=0)
        for mistake in MISTAKES:
            with self.subTest(mistake):
                self.assertIn("FAILED: ", self.judge_search(mistake, code=1))

    @slow
    def test_mistakes_of_other_kinds_are_caught_within_300_boards(self):
        sources = sorted(PROGRAMS.glob("wrong/zigzag/*"))
        self.assertGreaterEqual(len(sources), 10)
        for source in sources:
            with self.subTest(source.name):
                text = self.judge(source, "--no-sanitizers", "--save", source.stem)
                self.assertIn("FAILED: wrong answer", text)
                board = re.search(r"^\[\[[-\d,\[\]]+\]\]$", text, re.MULTILINE)[0]
                self.assertEqual(json.loads(board), json.loads((self.folder / source.stem / "hack-000.in").read_text()))

    def test_a_right_function_passes_in_each_language_whatever_it_prints(self):
        sources = sorted(PROGRAMS.glob("right/zigzag/*"))
        self.assertEqual({source.suffix for source in sources}, {".c", ".cpp", ".java", ".py", ".js"})
        for source in sources:
            with self.subTest(source.name):
                self.assertIn("right on 2 boards", self.judge(source, count=2, code=0))

    def test_errors_give_the_users_own_line_numbers(self):
        for name, text, code, words in [
            ("a.c", "int snakesAndLadders(int **b, int n, int *w) {\n\nreturn oops; }", 2, r"a\.c:3:"),
            ("Solution.java", "package 알고리즘.p;\nclass Solution { int snakesAndLadders(int[][] b) {\nreturn oops; } }", 2, r"(?s)\A(?!.*java:1:).*Solution\.java:3:"),
            ("Solution.java", "class Solution { int snakesAndLadders(int[][] b) {\n\nreturn b[99][0]; } }", 1, r"\(Solution\.java:3\)"),
            ("a.py", "class Solution:\n def snakesAndLadders(self, b):\n  return b[99]", 1, r'a\.py", line 3'),
            ("a.js", "var snakesAndLadders = function(b) {\n\nreturn b[99][0]; }", 1, r"a\.js:3:"),
        ]:
            with self.subTest(text):
                self.write("test/least.in", "[[-1,-1],[-1,-1]]\n")
                output = self.judge(self.write(name, text), "--no-sanitizers", count=1, code=code)
                self.assertRegex(output, words)
                self.assertNotRegex(output, r"caller\.(py|cjs)")

    def test_a_read_past_a_row_is_reported_at_its_line(self):
        source = SEARCH.replace("    return cell ==", "    volatile int past = board[row][n];\n    return cell ==")
        text = self.judge(self.write("a.c", source), "--cflags", " ".join(f"-D{name}=0" for name in MISTAKES), count=1)
        self.assertRegex(text, r"(?s)FAILED: sanitizer report.*heap-buffer-overflow.*a\.c:5")

    def test_a_solution_may_have_its_own_main_and_its_own_names(self):
        self.write("test/least.in", "[[-1,-1],[-1,-1]]\n")
        for name, text in [
            ("a.c", "int read, link; int snakesAndLadders(int **b, int n, int *w) { return 1; } int main() { puts(\"9\"); }"),
            ("Solution.java", "class Pair { int one = 1; } class Scanner {}\n"
                              "public class Solution { public int snakesAndLadders(int[][] b) { return new Pair().one; } }"),
            ("a.js", "class Queue { one = 1; } const fs = 0; function snakesAndLadders(b) { return new Queue().one; }"),
        ]:
            self.judge(self.write(name, text), "--no-sanitizers", count=1, code=0)

    def test_a_whole_program_is_taken_even_if_it_names_the_function(self):
        self.write("test/least.in", "[[-1,-1],[-1,-1]]\n")
        for name, text in [
            ("a.py", "def snakesAndLadders(b): return len(b) - 1\nprint(snakesAndLadders(eval(input())))"),
            ("b.py", "class Solution:\n def snakesAndLadders(self, b): return 1\nprint(Solution().snakesAndLadders(eval(input())))"),
            ("a.js", "const snakesAndLadders = (b) => 1; console.log(snakesAndLadders(JSON.parse(require('fs').readFileSync(0))));"),
        ]:
            self.judge(self.write(name, text), count=1, code=0)

    @slow
    def test_the_function_is_found_wherever_it_stands(self):
        self.write("test/least.in", "[[-1,-1],[-1,-1]]\n")
        for name, text in [
            ("a.java", "/* Solution */ public class Notes { AtomicInteger one = new AtomicInteger(1); public static void main(String[] a) {}\n"
                       "class Inner { private int snakesAndLadders(int[][] b) { return one.get(); } } }"),
            ("a.cpp", "struct Notes { class Inner { int snakesAndLadders(vector<vector<int>> &b) { return std::strlen(\"1\"); } }; };"),
            ("a.py", "class Notes:\n class Inner:\n  def snakesAndLadders(self, b): return 1"),
            ("a.js", "class Solution { snakesAndLadders(b) { return 1; } }"),
        ]:
            self.judge(self.write(name, text), "--no-sanitizers", count=1, code=0)

    def test_what_our_side_lacks_is_no_accusation(self):
        method = "class Solution:\n def snakesAndLadders(self, b):\n  "
        for name, text, words in [
            ("a.py", method + "return xrange(1)", "Python 2"), ("a.py", method + "return b[len(b) / 2]", "Python 2"),
            ("a.py", method + "return SortedList()", "not supplied"), ("a.py", "import absent\n" + method + "pass", "not supplied"),
            ("a.js", "var snakesAndLadders = (b) => new MinPriorityQueue();", "not supplied"),
        ]:
            self.assertIn(words, self.judge(self.write(name, text), code=2))
        self.assertFalse((self.folder / "test").exists())

    def test_state_that_is_left_over_is_caught_with_the_fewest_earlier_boards(self):
        source = self.write("a.c", SEARCH.replace("    int goal =", "    static int calls; if (++calls == 3) return 7777;\n    int goal ="))
        text = self.judge(source, "--no-sanitizers", "--cflags", " ".join(f"-D{name}=0" for name in MISTAKES))
        self.assertIn("fails after 2 earlier boards", text)
        self.assertEqual((self.folder / "test/hack-000.in").read_text(), "[[-1,-1],[-1,-1]]\n" * 3)

    @slow
    def test_a_slow_board_among_many_is_still_a_time_out_and_a_pass_gives_its_slowest(self):
        flags = ("--no-sanitizers", "--cflags", " ".join(f"-D{name}=0" for name in MISTAKES))
        self.assertRegex(self.judge(self.write("a.c", SEARCH), *flags, code=0), r"slowest run took [\d.]+ ms, on a board of \d+x\d+; that is \d+% of the limit of 2 s")
        self.write("test/a.in", "[[-1,-1,-1],[-1,-1,-1],[-1,-1,-1]]\n[[-1,-1],[-1,-1]]\n")
        self.write("a.c", SEARCH.replace("    int goal =", "    for (volatile int i = 0; n == 2; i++) {}\n    int goal ="))
        self.assertIn("FAILED: time-out on board 2", self.judge("a.c", *flags))

    def test_a_command_gets_the_text(self):
        self.run_judge("zigzag", "--count", 20, "--", PROGRAM, "solve", "zigzag")

    def test_a_file_without_the_function_is_refused(self):
        self.assertIn("neither the problem's function", self.judge(self.write("a.py", "class Solution: pass"), code=2))
