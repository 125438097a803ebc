"""How judge treats programs that misbehave, and the user's files."""

import shutil
import signal

from judging import JudgeCase
from support import PROGRAM, ROOT, SANITIZED, TWO_TILTS, slow, wait_until

SOLUTION = (ROOT / "tool/contest/export/packages/snakes/solution.c").read_text()


class Judge(JudgeCase):
    program = SANITIZED

    def judge(self, script, problem="snakes", code=1, count=3):
        """The script can call `right` to answer as it should."""
        script = f'right() {{ "$0" solve {problem}; }}; {script}'
        result = self.run_judge(problem, "--count", count, "--seed", 1, "--", "sh", "-c", script, PROGRAM, code=code)
        self.assertEqual(self.own_processes(), {})
        return result.out

    def test_spacing_and_line_ends_do_not_matter(self):
        text = self.judge(r"right | sed 's/^/  /; s/$/ \r\n/'", "marbles-path", code=0, count=20)
        self.assertRegex(text, r"right on 20 boards \(seed 1\).\nThe largest board had 10x10.\nReached: rows up to 10 of 10, .*\s.*\nIts slowest run took .* ms.*\nThis is evidence, not proof")
        self.assertFalse((self.folder / "test").exists())

    @slow
    def test_each_kind_of_failure_is_told_apart(self):
        for script, words in [
            ("echo 0", ["wrong answer", "Shrunk to:\n\n1 1\n"]),
            ("true", ["wrong answer", "printed nothing"]),
            ("echo debug; right", ["stray output", "    debug\n"]),
            ("yes", ["stray output", "flooded"]),
            (r"right; printf 'oh \033[2Jno' >&2; exit 7", ["crash", "code 7", "oh ?[2Jno"]),
            ("kill -SEGV $$", ["crash", "signal 11"]),
            ("tail /dev/zero", ["out of memory"]),
        ]:
            text = self.judge(script)
            for word in words:
                self.assertIn(word, text)
            self.assertNotIn("behaves like", text)

    def test_children_do_not_outlive_the_run(self):
        self.judge("sleep 500 & setsid sleep 500 & right", code=0)
        for number in (signal.SIGINT, signal.SIGKILL):
            process = self.start("judge", "snakes", "--", "sh", "-c", "setsid sleep 500 & sleep 500")
            wait_until(lambda: "sleep" in self.own_processes().values())
            process.send_signal(number)
            self.assertNotEqual(process.wait(900), 0)
            wait_until(lambda: not self.own_processes())

    def test_a_wrong_play_shows_the_tilt_at_which_it_fails(self):
        for script, words in [("right | tr LRUD RLDU", r"fails at tilt \d+ \([LRUD]\)"), ("right | head -1", "play is missing"),
                              ("right | tr LRUD lrud", "fails at tilt 1: that character"),
                              ("echo 1 L", r"fails at tilt 1 \(L\)")]:
            self.assertRegex(self.judge(script, "marbles-path", count=50), words)

    def test_failures_are_saved_beside_the_users_files_and_tried_first(self):
        mine = self.write("test/hack-000.out", "mine")
        self.write("test/000-other.in", TWO_TILTS)
        command = ("marbles-count", "--", PROGRAM, "solve", "marbles-count", "--mutant", "allows-9")
        self.assertIn("Saved as test/hack-001.in", self.run_judge(*command, code=1).out)
        self.assertEqual((self.folder / "test/hack-001.out").read_text(), "10\n")
        self.assertRegex(self.run_judge(*command, code=1).out, "(?s)on board 1 .*Already saved as test/hack-001.in")
        self.assertEqual(mine.read_text(), "mine")

    def test_a_fault_that_only_a_sanitizer_sees_fails(self):
        source = self.write("풀이 $(1) 'a'.c", SOLUTION.replace("visit(1, 1);", "visit(1, 1); volatile int unused = turn[100 + tail]; (void)unused;"))
        text = self.run_judge("snakes", source.name, "--count", 5, code=1).out
        self.assertRegex(text, r"(?s)FAILED: sanitizer report.*\.c:\d+:\d+: runtime error: index 101")
        source.write_text(SOLUTION)
        self.assertIn("also under the sanitizers", self.run_judge("snakes", source.name, "--count", 5).out)

    def test_what_cannot_be_built_or_run_is_said_plainly(self):
        for name, text, words in [("a.cpp", "int main() { oops; }", "oops"), ("a.py", "def (", "SyntaxError"),
                                  ("a.js", "let = = 1", "SyntaxError"), ("A.java", "class A { oops }", "error"),
                                  ("a.rb", "", "after --")]:
            self.assertIn(words, self.run_judge("snakes", self.write(name, text), code=2).err)
        self.assertIn("install g++", self.run_judge("snakes", "a.cpp", env={"PATH": "/nowhere"}, code=3).err)
        self.assertIn("did not start", self.run_judge("snakes", "--", "./absent", code=2).err)

    def test_java_runs_whatever_its_file_and_class_are_named(self):
        source = '\ufeffpackage a.b;\npublic class Answer { public static void main(String[] a) { new Runnable() { public void run() { System.out.println(0); } }.run(); } }'
        text = self.run_judge("snakes", self.write("뱀 1.java", source.encode() + " // 뱀".encode("cp949")), code=1).out
        self.assertIn("Your program printed:\n    0\n", text)

    @slow
    def test_of_several_java_classes_the_one_that_a_judge_would_run_is_run(self):
        seven, eight = (f"public static void main(String[] a) {{ System.out.println({n}); }}" for n in (-7, -8))
        sources = [f"public class Sol {{ {seven} static class Main {{ {eight} }} }} class A {{ {eight} }}",
                   f"class Zed {{ {seven} }} class Main {{ static void main(String[] a) {{}} }}",
                   "class B { static int n = -8; public static void main(String[] a) { System.out.println(n); } }"
                   "class Main extends B { static { n = -7; } }"]
        for source in sources:
            self.assertIn("Your program printed:\n    -7\n", self.run_judge("snakes", self.write("a.java", source), code=1).out)

    def test_kotlin_runs(self):
        if not shutil.which("kotlinc"):
            self.skipTest("kotlinc is not installed")
        source = self.write("a b.kt", "fun main(args: Array<String>) { println(0) }")
        self.assertIn("Your program printed:\n    0\n", self.run_judge("snakes", source, code=1).out)
