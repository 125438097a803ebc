"""judge catches wrong programs within 500 boards, and accuses no right one."""

import re

from support import PROBLEMS, PROGRAM, ROOT, Case, puzzle_of, slow

HARMLESS = {"marbles": {"allows-11", "allows-11-if-first-in-queue", "allows-9"},
            **{problem: {"depth-22"} for problem in PROBLEMS if problem.startswith("marbles-")}}


def programs(kind):
    """Each is tests/programs/KIND/PROBLEM/NAME.SUFFIX. Those of zigzag are functions, with a test of their own."""
    return sorted(path for path in (ROOT / "tests/programs" / kind).glob("*/*") if path.parent.name != "zigzag")


class Strength(Case):
    def assert_bugs_are_caught_and_named(self, problem):
        for bug in set(self.planted_bugs(puzzle_of(problem))) - HARMLESS.get(problem, set()):
            with self.subTest(problem=problem, bug=bug):
                text = self.twinsolve("judge", problem, "--count", 500, "--time", 800, "--seed", 1, "--save", f"{problem}-{bug}", "--",
                                      PROGRAM, "solve", problem, "--mutant", bug, code=1).out
                self.assertEqual(re.findall(r"behaves like the planted bug ([\w-]+)", text), [bug])

    @slow
    def test_every_planted_bug_is_caught_and_never_given_a_wrong_name(self):
        for problem in PROBLEMS:
            self.assert_bugs_are_caught_and_named(problem)

    @slow
    def test_so_is_every_one_of_zigzag(self):
        self.assert_bugs_are_caught_and_named("zigzag")

    @slow
    def test_mistakes_of_other_kinds_are_caught(self):
        self.assertGreaterEqual(len(programs("wrong")), 10)
        for source in programs("wrong"):
            with self.subTest(source.name):
                text = self.twinsolve("judge", source.parent.name, source, "--count", 500, "--time", 800, "--seed", 1,
                                      "--save", source.stem, code=1).out
                self.twinsolve("validate", source.parent.name, f"{source.stem}/hack-000.in")
                self.assertNotIn("behaves like", text)

    @slow
    def test_right_programs_pass(self):
        self.assertGreaterEqual(len({source.suffix for source in programs("right")}), 3)
        for source in programs("right"):
            with self.subTest(source.name):
                self.twinsolve("judge", source.parent.name, source, "--count", 30, "--seed", 1)
