import hashlib

from support import PROBLEMS, Case, slow, split_boards


class Gen(Case):
    def test_boards_are_legal(self):
        for problem in PROBLEMS:
            for flags in ([], ["--uniform"]):
                text = self.twinsolve("gen", problem, "--count", 60, "--seed", 1, *flags).out
                self.assertEqual(len(split_boards(text)), 60)
                self.twinsolve("validate", problem, input=text)

    def test_a_seed_gives_the_same_bytes_on_any_kernel_and_machine(self):
        for kernel in ("packed", "portable", ""):
            text = "".join(
                self.twinsolve("gen", problem, "--count", 20, "--seed", 7, *flags, env={"TWINSOLVE_KERNEL": kernel}).out
                for problem in ("snakes", "marbles-count") for flags in ([], ["--uniform"], ["--answer", 9]))
            self.assertEqual(hashlib.sha256(text.encode()).hexdigest()[:16], "00c724281f2f0778")

    def test_an_exact_answer_gives_distinct_boards(self):
        for puzzle, answers in [("snakes", [2, 11, 19]), ("marbles", [-1, 1, 11, 50])]:
            for answer in answers:
                text = self.twinsolve("gen", puzzle, "--answer", answer, "--count", 30, "--seed", 2).out
                self.assertEqual(len(set(split_boards(text))), 30)
                self.twinsolve("validate", puzzle, input=text)
                solved = self.twinsolve("solve", puzzle, "--solver", "ref", input=text).out
                self.assertEqual(solved, f"{answer}\n" * 30)

    @slow
    def test_an_answer_out_of_reach_is_said(self):
        result = self.twinsolve("gen", "snakes", "--answer", 1, "--seed", 1, code=3)
        self.assertIn("found no legal snakes board", result.err)
        self.assertEqual(result.out, "")
