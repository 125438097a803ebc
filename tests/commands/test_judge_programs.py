"""judge takes programs as people write them, and its accusations hold."""

import os
import shutil

from judging import JudgeCase
from support import ROOT, THREE_ROLLS

SOLUTION = (ROOT / "tool/contest/export/packages/snakes/solution.c").read_text()
ANSWER = "turn[100] ? turn[100] - 1 : 0"


def solution_with(statement="", before="", answer=ANSWER):
    """A right program, which runs the statement once it has read the board."""
    return before + "\n" + SOLUTION.replace("visit(1, 1);", statement + " visit(1, 1);").replace(ANSWER, answer)


class Programs(JudgeCase):
    def judge(self, name, text, *flags, code=0, count=2, **options):
        result = self.run_judge("snakes", self.write(name, text), "--count", count, "--seed", 1, *flags, code=code, **options)
        return result.out + result.err

    def judge_on_three_rolls(self, name, text, *flags, code=0):
        """The one board is known, so a program that prints 3 is right."""
        self.write("test/three.in", THREE_ROLLS)
        return self.judge(name, text, *flags, code=code, count=1)

    def assert_nothing_saved(self):
        self.assertEqual(list(self.folder.glob("test/hack-*")), [])

    def test_the_original_judges_macros_and_properties_are_set(self):
        guard = "#if !defined BOJ || !defined ONLINE_JUDGE\n#error at home\n#endif"
        for name in ("a.c", "a.cpp"):
            self.judge(name, solution_with(before=guard), "--no-sanitizers")
        self.judge_on_three_rolls("Main.java", """class Main { public static void main(String[] a) {
            System.out.println(System.getProperty("BOJ") != null && System.getProperty("ONLINE_JUDGE") != null ? 3 : 0); } }""")

    def test_another_standard_is_tried_and_named(self):
        for standard, line in [("gnu++14", "#include <cstddef>\nusing namespace std; int byte; int get() { return byte; }"),
                               ("gnu++20", "template <class T> concept Any = true;")]:
            text = self.judge("a.cpp", solution_with(before=line))
            self.assertIn(f"Built with -std={standard},", text)
            self.assertIn("(seed 1), also under the sanitizers", text)

    def test_c_has_a_standard_of_its_own_whatever_the_compilers_default(self):
        line = '_Static_assert(__STDC_VERSION__ == 201112L, "C11"); typedef enum { false, true } bool;'
        self.assertNotIn("Built with", self.judge("a.c", solution_with(before=line), "--no-sanitizers"))

    def test_flags_reach_the_compiler_and_the_sanitizers_can_be_left_out(self):
        source = solution_with("volatile int most = MOST; most += 1;")
        flags = ("--cflags", "-DMOST=2147483647 -w", "--jobs", 1)
        self.assertNotIn("sanitizers", self.judge("a.c", source, *flags, "--no-sanitizers"))
        self.assertIn("signed integer overflow", self.judge_on_three_rolls("a.c", source, *flags, code=1))

    def test_a_kotlin_compile_error_says_which_compiler_is_needed(self):
        self.write("bin/kotlinc", '#!/bin/sh\necho "Main.kt:1:14: error: unresolved reference: readln" >&2; exit 1').chmod(0o755)
        text = self.judge("a.kt", "fun main() { readln() }", code=2, env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
        self.assertRegex(text, r"(?s)unresolved reference.*kotlinc of 1.6 or later")

    def test_rust_runs(self):
        if not shutil.which("rustc"):
            self.skipTest("rustc is not installed")
        self.judge_on_three_rolls("my answer.rs", 'fn main() { println!("3"); }')

    def test_go_runs(self):
        if not shutil.which("go"):
            self.skipTest("go is not installed")
        self.judge_on_three_rolls("a_test.go", 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString("3") }')

    def test_a_program_that_reads_a_file_gets_no_counterexample(self):
        for name, source in [("a.c", SOLUTION.replace("int main(void) {", 'int main(void) { freopen("input.txt", "r", stdin);')),
                             ("a.py", 'open("input.txt")')]:
            text = self.judge(name, source, "--no-sanitizers", code=1, count=50)
            self.assertIn("never read its standard input", text)
            self.assertNotIn("Shrunk", text)
            self.assert_nothing_saved()

    def test_an_answer_that_varies_is_called_that(self):
        only_once = f'({ANSWER}) + (fopen("{self.folder}/ran", "wx") ? 50 : 0)'
        self.assertIn("its output varies", self.judge("a.c", solution_with(answer=only_once), "--no-sanitizers", code=1))
        self.assert_nothing_saved()

    def test_recursion_that_fits_only_without_the_sanitizers_is_no_fault(self):
        deep = """static int deep(int n) {
            #ifdef __SANITIZE_ADDRESS__
            volatile char pad[40000];
            #else
            volatile char pad[1000];
            #endif
            pad[0] = 0; return n ? deep(n - 1) + pad[0] : 0; }"""
        self.assertIn(", also under the sanitizers", self.judge("a.c", solution_with("deep(8000);", deep), count=1))
        self.assertNotIn("FAILED", self.judge("a.c", solution_with("deep(30000);", deep), count=1, code=3))

    def test_a_sanitizer_report_does_not_hide_a_wrong_answer(self):
        self.write("test/three.in", THREE_ROLLS)
        source = solution_with("volatile int past = turn[101 + tail]; (void)past;", answer="turn[100] > 9 ? 0 : turn[100] - 1")
        self.assertRegex(self.judge("a.c", source, code=1, count=50),
                         "(?s)FAILED: wrong answer.*second fault.*FAILED: sanitizer report on board 1 ")

    def test_a_bug_is_named_by_its_boards_and_not_by_its_numbers(self):
        source = solution_with(answer="turn[100] ? turn[100] - 1 : 999").replace("visit(end,", "if (turn[square] <= next) visit(end,")
        text = self.judge("a.c", source, "--no-sanitizers", code=1, count=500)
        self.assertIn("printed:\n    999\n", text)
        self.assertIn("behaves like the planted bug square-number-bounds-rolls", text)

    def test_a_time_out_is_kept_well_past_the_limit(self):
        # With fewer than three jumps it is only just too slow.
        spin = """int count = 0; for (int i = 0; i < 101; i++) count += far_end[i] != 0;
                  while (count >= 3 || clock() < 1.2 * CLOCKS_PER_SEC) {}"""
        text = self.judge_on_three_rolls("a.c", solution_with(spin, "#include <time.h>"), "--no-sanitizers", code=1)
        self.assertIn("FAILED: time-out", text)
        self.assertTrue((self.folder / "test/hack-000.in").read_text().startswith("2 1\n"))

    def test_a_time_out_by_the_clock_is_not_blamed_on_cpu_time(self):
        text = self.judge("a.c", "#include <unistd.h>\nint main(void) { pause(); }", "--no-sanitizers", code=1, count=1)
        self.assertRegex(text, "(?s)FAILED: time-out.*5 s on the clock")

    def test_a_wrong_encoding_is_a_compile_error_that_names_it(self):
        self.assertRegex(self.judge("a.py", "pass\n# 뱀\n".encode("cp949"), code=2), r"a\.py:2: .*not UTF-8")
        self.assertIn("it is UTF-16", self.judge("a.cpp", SOLUTION.encode("utf-16"), code=2))
        self.judge_on_three_rolls("a.py", "# coding: cp949\nprint(3)  # 뱀\n".encode("cp949"))

    def test_python_may_use_twice_the_memory(self):
        self.judge_on_three_rolls("a.py", "table = b'x' * (600 << 20)\nprint(3)")
