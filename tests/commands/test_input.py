"""Text as people bring it, through solve and validate under the sanitizers."""

import subprocess
import xml.etree.ElementTree as xml

from support import BUILD, CORPUS, PROGRAM, SANITIZED, THREE_ROLLS, TWO_TILTS, Case, named_board, slow

FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-8 mark": lambda text: "\ufeff" + text,
    "UTF-16 little": lambda text: ("\ufeff예제\n" + text).encode("utf-16-le"),
    "UTF-16 big": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-be"),
    "no last newline": str.strip,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "tabs and indentation": lambda text: text.replace(" ", "\t").replace("\n", " \n    "),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").replace("\n", "\u00a0\n"),
    "commas": lambda text: text.replace(" ", ", "),
    "spaced cells": lambda text: text.replace("#", "# ").replace(".", ". "),
    "lower case": str.lower,
    "zero for the hole": lambda text: text.replace("O", "0"),
    "title": lambda text: "예제 입력 1\n" + text,
    "comment": lambda text: "/**\n" + "".join(f" * {line}\n" for line in text.splitlines()) + " */\n",
    "hash comment": lambda text: "".join(f"# {line}\n" for line in text.splitlines()),
    "note after": lambda text: "'''\n" + text + "'''\nthis one caught my bug\n",
    "fence": lambda text: "Input:\n```text\n" + text + "```\n",
}

REFUSALS = [
    ("marbles", "", 1, "empty"),
    ("marbles", "5 3\n#####\n#ORB#\n#####\n", 2, "swapped"),
    ("marbles", "3 5\n#####\n#ORB\n#####\n", 3, "4 cells"),
    ("marbles", "3 5\n#####\n#ORB.\n#####\n", 3, "gap in the border"),
    ("marbles", "3 6\n######\n#ORBR#\n######\n", 3, "second red"),
    ("marbles", "3 5\n#####\n#O.B#\n#####\n", 1, "no red"),
    ("marbles", "3 5\n#####\n#OXB#\n#####\n", 3, "'X'"),
    ("marbles", "3 5\n#####\n#ORB#\n", 3, "too few rows"),
    ("marbles", "3 5\n#####\n#ORB#\n##.##\n" + TWO_TILTS, 4, "gap in the border"),
    ("marbles", "3 5\n#####\n#ORR#\n#####\n" + TWO_TILTS, 3, "second red"),
    ("marbles", "11 5\n", 1, "3 to 10"),
    ("snakes", "1 1\n2 9\n", 2, "too few jumps"),
    ("snakes", "1 1\n9 2\n20 5\n", 2, "goes down"),
    ("snakes", "1 1\n2 4294967305\n20 5\n", 2, "too large"),
    ("snakes", "1 1\n2 9\n9 5\n", 3, "where another jump ends"),
    ("snakes", "1 1\n2 101\n9 5\n", 2, "1 to 100"),
    ("snakes", "1 1\n2 9 7\n20 5\n", 2, "two whole numbers"),
    ("snakes", "-1 1\n", 1, "two whole numbers"),
    ("snakes", "> 1 1\n> 2 9\n> 20 5\n" + THREE_ROLLS, 1, "quote marks"),
    ("snakes", "\uff11 \uff11\n2 9\n20 5\n", 1, "full-width"),
    ("snakes", "2\n" + THREE_ROLLS * 2, 1, "count of tests"),
    ("snakes", THREE_ROLLS.encode("utf-16-le"), 1, "UTF-16"),
    ("marbles", "#####\n#ORB#\n#####\n" + TWO_TILTS, 1, "expected the header"),
    ("snakes", "\n" + "1" * 70000, 2, "64 KiB"),
]

WALL_OF_SNAKES = "1 6\n2 9\n" + "".join(f"{50 + i} {20 + i}\n" for i in range(6))


class Input(Case):
    program = SANITIZED

    def test_each_form_gives_the_clean_answer(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.twinsolve("solve", "marbles-path", input=form(TWO_TILTS)).out, "2\nDR\n")
                self.assertEqual(self.twinsolve("solve", "16928", "-", input=form(THREE_ROLLS * 2)).out, "3\n3\n")

    def test_each_fault_gets_its_file_line_and_cause(self):
        for problem, text, line, cause in REFUSALS:
            self.write("board.in", text)
            for command in ("solve", "validate"):
                with self.subTest(cause):
                    result = self.twinsolve(command, problem, "board.in", code=2)
                    self.assertRegex(result.err, f"^board.in:{line}: .*{cause}")
                    self.assertEqual(result.out, "")

    def test_solve_takes_unambiguous_boards_that_are_not_legal(self):
        for text, answer in [("0 0\n", 17), ("1 1\n2 100\n9 1\n", 1), ("2 1\n2 94\n3 94\n9 4\n", 2),
                             (WALL_OF_SNAKES, -1)]:
            self.assertEqual(self.twinsolve("solve", "snakes", input=text).out, f"{answer}\n")
            self.twinsolve("validate", "snakes", input=text, code=2)

    def test_the_boards_before_a_fault_are_answered(self):
        result = self.twinsolve("solve", "marbles", input=TWO_TILTS * 2 + "3 3\n", code=2)
        self.assertEqual(result.out, "2\n2\n")

    def test_each_problem_prints_its_own_output(self):
        board = named_board("marbles", "allows-11")
        for problem, output in [("13459", "0\n"), ("13460", "-1\n"), ("15644", "-1\n"), ("15653", "11\n")]:
            self.assertEqual(self.twinsolve("solve", problem, board).out, output)

    def test_an_answer_comes_while_the_input_is_still_open(self):
        with subprocess.Popen([PROGRAM, "solve", "marbles"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as process:
            print(TWO_TILTS, file=process.stdin, flush=True)
            self.assertEqual(process.stdout.readline(), "2\n")

    def test_a_picture_replaces_only_an_earlier_picture(self):
        board = self.write("board.in", TWO_TILTS)
        for _ in range(2):
            self.assertIn("2 R wins", self.twinsolve("solve", "marbles", board, "--show", "--svg", "a.svg").out)
            self.assertTrue(xml.parse(self.folder / "a.svg").getroot().tag.endswith("svg"))
        self.twinsolve("solve", "marbles", board, "--svg", board, code=2)
        self.assertEqual(board.read_text(), TWO_TILTS)

    def test_bad_usage_is_exit_2_and_each_command_has_help(self):
        for words in [[], ["dance"], ["solve"], ["solve", "chess"], ["solve", "snakes", "--sho"],
                      ["solve", "snakes", "absent.in"], ["gen", "snakes", "--count", "1x"],
                      ["gen", "snakes", "--seed", "-1"], ["fuzz", "--time", "nan"], ["fuzz", "--mutant", "x"],
                      ["solve", "snakes", "--mutant", "allows-11"], ["corpus", "eat"], ["replay", "mine.c"], ["judge", "snakes", "--"]]:
            self.assertTrue(self.twinsolve(*words, code=2).err)
        for command in "solve validate gen fuzz replay corpus mutants bench judge audit export sweep".split():
            self.assertIn("Example:\n  twinsolve ", self.twinsolve(command, "--help").out)
        self.assertIn("\n  kernel  ", self.twinsolve("fuzz", "--help").out)
        self.assertNotIn("Terms", self.twinsolve("validate", "--help").out)

    def test_output_that_cannot_be_written_is_exit_3(self):
        self.call("sh", "-c", '"$0" solve marbles >/dev/full', PROGRAM, input=TWO_TILTS, code=3)

    def test_a_closed_pipe_loses_no_report(self):
        process = self.start("replay", "--no-sanitizers", "--mutant", "allows-9", CORPUS / "marbles/named", "--junit", "r.xml")
        process.stdout.close()
        self.assertEqual(process.wait(300), 3)
        self.assertTrue(list(xml.parse(self.folder / "r.xml").iter("failure")))

    @slow
    def test_the_parsers_survive_fuzzing(self):
        for name, form in FORMS.items():
            self.write(f"seeds/{name}", form(TWO_TILTS * 2))
            self.write(f"seeds/{name} snakes", form(THREE_ROLLS))
            self.write(f"seeds/{name} zigzag", form("board = [[-1, -1],\n[-1, 3]]\n"))
        target = BUILD / "libexec/twinsolve/parsers-libfuzzer"
        result = self.call(target, "-runs=10000", "-seed=1", "seeds", CORPUS / "snakes/named")
        self.assertIn("Done 10000 runs", result.err)
