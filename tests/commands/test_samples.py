"""Answers known from elsewhere: the official samples, and boards solved independently."""

import unittest

from support import PROGRAM, ROOT, SANITIZED, Case

SHARED = ROOT.parent / "shared"


@unittest.skipUnless((SHARED / "samples").is_dir(), "../shared/samples is not here")
class Samples(Case):
    program = SANITIZED

    def test_both_solvers_give_each_known_answer(self):
        paths = [*SHARED.glob("samples/[0-9]*/*.in"), *SHARED.glob("boards/*/*.in")]
        self.assertGreaterEqual(len(paths), 30)
        for path in paths:
            expected = path.with_suffix(".out").read_text().split()
            for solver in ("ref", "fast"):
                words = self.twinsolve("solve", path.parent.name, path, "--solver", solver).out.split()
                self.assertEqual(words[0], expected[0], path)
                self.assertEqual([len(word) for word in words], [len(word) for word in expected], path)
        self.call(PROGRAM, "replay", *paths)

    def test_the_example_gives_the_published_answers_of_rush_hour(self):
        rules, solver = (ROOT / f"docs/examples/puzzles/{name}.c" for name in ("rush", "rush_solver"))
        text = self.call(PROGRAM, "replay", "--problem", rules, "--solver", solver, SHARED / "samples/rush").out
        self.assertIn("8 with a stored answer", text)
        self.assertIn("the longest play had 60 moves", text)
