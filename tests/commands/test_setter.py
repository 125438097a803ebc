"""audit and export."""

import re
import subprocess

from support import PROBLEMS, SANITIZED, TWO_TILTS, Case, slow


class Setter(Case):
    def compile(self, source):
        program = self.folder / f"{source.stem}.exe"
        self.call("gcc", "-O1", "-Wall", "-Werror", source, "-o", program)
        return program

    def test_audit_names_what_is_wrong_with_a_folder(self):
        for name, text in [("a.in", TWO_TILTS), ("a.out", "2\r\nDR\r\n"), ("b.in", TWO_TILTS.lower()), ("b.ans", "2\nRD\n")]:
            self.write(f"tests/{name}", text)
        text = self.call(SANITIZED, "audit", "marbles-path", "tests", code=1).out
        self.assertIn("tests/b.in is a duplicate of tests/a.in", text)
        self.assertIn("tests/b.ans:2: The play fails at tilt 2", text)
        self.assertIn("tests/b.in is not in the exact format", text)
        self.assertNotIn("a.out", text)
        self.assertNotIn("depth-22", text)
        exposer = re.search(r"SURVIVES allows-9.*\n +exposed by (.*)", text)[1]
        self.twinsolve("replay", exposer, "--mutant", "allows-9", code=1)
        self.write("tests/c.in", "3 3\n")
        self.assertRegex(self.call(SANITIZED, "audit", "marbles-path", "tests", code=2).err, "^tests/c.in:1: ")
        self.twinsolve("audit", "marbles", self.write("empty/notes", "").parent, code=3)

    def test_exported_tests_pass_their_audit_and_spare_a_folder_in_use(self):
        for problem in PROBLEMS:
            self.twinsolve("export", problem, "--format", "oj", problem)
            self.assertEqual(len(list((self.folder / problem).iterdir())), 400)
            self.assertIn("0 not legal, 0 wrong answers, 0 without an answer, 0 duplicates", self.twinsolve("audit", problem, problem).out)
        self.write("mine/.notes", "mine")
        self.call(SANITIZED, "export", "snakes", "--format", "oj", "mine", code=2)
        self.assertEqual([path.name for path in (self.folder / "mine").iterdir()], [".notes"])

    @slow
    def test_each_package_builds_and_judges_its_own_solutions(self):
        def run(*command, input):
            return subprocess.run(command, input=input, capture_output=True, text=True)

        for problem in PROBLEMS:
            package = self.folder / problem.replace("-", "")
            self.call(SANITIZED, "export", problem, "--format", "icpc", package)
            tests = sorted(package.glob("data/*/*.in"))
            self.assertEqual((len(tests), len(list(package.glob("data/sample/*.in")))), (200, 3))
            self.assertIn("\\section*{Output}", (package / "problem_statement/problem.en.tex").read_text())
            validator = self.compile(package / "input_validators/validator.c")
            self.assertEqual({run(validator, input=test.read_text()).returncode for test in tests}, {42})
            text = tests[0].read_text()
            for bad in ("", "0" + text, " " + text, text + "\n", text + "x", text[:-1], text.replace("\n", " \n"), text.replace("\n", "\r\n")):
                self.assertEqual(run(validator, input=bad).returncode, 43, bad)

            has_checker = "validation: custom" in (package / "problem.yaml").read_text()
            self.assertEqual(has_checker, problem == "marbles-path")
            checker = has_checker and self.compile(package / "output_validators/checker.c")

            def accepts(test, output):
                if not checker:
                    return output == test.with_suffix(".ans").read_text()
                code = run(checker, test, test.with_suffix(".ans"), self.folder, input=output).returncode
                self.assertIn(code, (42, 43))
                return code == 42

            solutions = list(package.glob("submissions/*/*.c"))
            self.assertGreaterEqual(len(solutions), 5)
            for source in solutions:
                program = self.compile(source)
                passes = all(accepts(test, run(program, input=test.read_text()).stdout) for test in tests)
                self.assertEqual(passes, source.parent.name == "accepted", source)
            if checker:
                test = self.write("own.in", TWO_TILTS)
                self.write("own.ans", "2\nDR\n")
                self.assertTrue(accepts(test, " 2 DR"))
                for bad in ("", "2", "2 RD", "2 DRL", "2 DR x", "3 LDR", "-1", "02 DR", "2 dr"):
                    self.assertFalse(accepts(test, bad), bad)
