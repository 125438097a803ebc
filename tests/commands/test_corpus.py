"""replay and corpus, under the sanitizers and with no engine. The program itself has them, so replay needs no second build."""

import re
import resource
import xml.etree.ElementTree as xml

from support import CORPUS, PROGRAM, SANITIZED, THREE_ROLLS, TWO_TILTS, Case, slow

# For a test about files, and not about the kernels. Each solver waits for its stamps to wrap, which is slow under the sanitizers.
ONE_SOLVER = ("--solver", "textbook", "--no-sanitizers")


class Replay(Case):
    program = SANITIZED

    @slow
    def test_the_corpus_passes(self):
        self.twinsolve("replay", "--no-sanitizers", "--junit", "replay.xml")
        root = xml.parse(self.folder / "replay.xml").getroot()
        cases = [case for case in root.iter("testcase") if case.find("skipped") is None]
        self.assertEqual(len(cases), len(list(CORPUS.rglob("*.in"))))
        self.assertEqual(len(cases), len(list(CORPUS.rglob("*.out"))))
        self.assertEqual(root.get("failures"), "0")

    @slow
    def test_the_corpus_exposes_every_planted_bug(self):
        for puzzle in ("snakes", "marbles", "zigzag"):
            bugs = self.planted_bugs(puzzle)
            self.assertGreaterEqual(len(bugs), 12)
            for bug in bugs:
                self.call(PROGRAM, "replay", CORPUS / puzzle, "--mutant", bug, code=1)

    def test_a_wrong_stored_answer_fails_and_its_name_stays_text(self):
        self.write("a <&\"> 한\x01.in", TWO_TILTS)
        self.write("a <&\"> 한\x01.out", "3\n")
        self.assertIn("stored answer is 3, but ref gives 2", self.twinsolve("replay", ".", *ONE_SOLVER, "--junit", "r.xml", code=1).out)
        case = xml.parse(self.folder / "r.xml").find("testsuite/testcase")
        self.assertEqual(case.get("name"), './a <&"> 한?.in')
        self.assertIn("#R.B#", case.find("failure").text)

    def test_a_wrong_ans_file_or_stored_play_fails(self):
        self.write("a.in", TWO_TILTS)
        for answer, code in (("2\nDR\n", 0), ("2\nRD\n", 1), ("3\nDRR\n", 1)):
            self.write("a.ans", answer)
            self.twinsolve("replay", "a.in", *ONE_SOLVER, "--problem", "marbles-path", code=code)

    def test_a_folder_that_links_to_its_parent_is_read_once(self):
        self.write("test/deep/a.in", TWO_TILTS)
        (self.folder / "test/deep/back").symlink_to("..")
        self.assertRegex(self.twinsolve("replay", "test", *ONE_SOLVER).out, r"\b1 board\b")

    def test_nothing_to_check_and_broken_files_are_errors(self):
        self.twinsolve("replay", ".", code=3)
        self.write("a.in", TWO_TILTS.replace("#####\n#R", "####\n#R"))
        self.assertRegex(self.twinsolve("replay", "a.in", code=2).err, "^a.in:2: row 1 has 4 cells")
        self.write("a.in", THREE_ROLLS)
        self.write("a.out", "three\n")
        self.assertRegex(self.twinsolve("replay", "a.in", code=2).err, "^a.out:1: ")

    def test_a_kernel_that_cannot_run_is_skipped_or_refused(self):
        board = self.write("a.in", TWO_TILTS)
        lacking = {"TWINSOLVE_CPU_DISABLE": "bmi2"}
        self.assertIn("marbles/avx2 is skipped", self.twinsolve("replay", board, "--no-sanitizers", "--junit", "r.xml", env=lacking).out)
        self.assertIsNotNone(xml.parse(self.folder / "r.xml").find("testsuite/testcase/skipped"))
        result = self.twinsolve("solve", "marbles", board, env={**lacking, "TWINSOLVE_KERNEL": "avx2"}, code=2)
        self.assertIn("which this CPU lacks", result.err)


class Corpus(Case):
    program = SANITIZED

    def corpus(self, *arguments, **options):
        return self.twinsolve("corpus", *arguments, "--corpus", "mine", **options).out

    def test_add_drops_duplicates_and_overwrites_nothing(self):
        self.write("one/a.in", TWO_TILTS)
        self.write("one/b.in", TWO_TILTS.replace("\n", "\r\n"))
        self.write("two/a.in", TWO_TILTS.replace("R.B", "B.R"))
        self.assertIn("added 2 boards, dropped 1 duplicate", self.corpus("add", "one", "two"))
        self.assertEqual((self.folder / "mine/marbles/named/a.in").read_text(), TWO_TILTS)
        self.assertEqual((self.folder / "mine/marbles/named/a.out").read_text(), "2\n")
        self.assertIn("marbles  added 0 boards", self.corpus("add", "one", "two"))

    def test_add_writes_nothing_if_a_source_is_broken(self):
        self.corpus("add", self.write("a.in", TWO_TILTS), self.write("b.in", "1 1\n"), code=2)
        self.assertFalse((self.folder / "mine").exists())

    def test_a_board_that_cannot_be_written_leaves_no_answer(self):
        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

        self.corpus("add", self.write("a.in", TWO_TILTS), preexec_fn=little_room, code=3)
        self.assertEqual([path for path in (self.folder / "mine").rglob("*") if path.is_file()], [])

    def test_add_keeps_out_a_board_whose_answer_is_not_refs(self):
        self.write("a.out", "3\n")
        result = self.twinsolve("corpus", "add", self.write("a.in", TWO_TILTS), "--corpus", "mine", code=1)
        self.assertRegex(result.out + result.err, r"\b3\b.*\b2\b")
        self.assertEqual(list(self.folder.glob("mine/**/*.in")), [])

    def test_prune_keeps_the_target_of_a_link(self):
        self.write("mine/marbles/fuzzed/x.in", TWO_TILTS)
        self.write("mine/marbles/named/note.txt", "")
        (self.folder / "mine/marbles/named/keep.in").symlink_to("../fuzzed/x.in")
        self.corpus("prune", "marbles")
        self.assertEqual((self.folder / "mine/marbles/named/keep.in").read_text(), TWO_TILTS)

    def test_prune_keeps_features_bugs_named_boards_and_findings(self):
        bulk = self.call(PROGRAM, "gen", "marbles", "--uniform", "--count", 500, "--seed", 1).out
        self.write("found.orig", TWO_TILTS)
        self.corpus("add", self.write("bulk.txt", bulk + TWO_TILTS))
        self.corpus("add", self.write("dull.in", "3 5\n#####\n#ORB#\n#####\n"), self.write("found.in", TWO_TILTS))
        before = self.corpus("stats", "marbles")
        self.assertGreater(int(re.search(r"removed (\d+)", self.corpus("prune", "marbles"))[1]), 100)
        self.assertEqual(self.corpus("stats", "marbles").split("features covered")[1], before.split("features covered")[1])
        self.assertTrue((self.folder / "mine/marbles/named/dull.in").exists())
        self.assertTrue((self.folder / "mine/marbles/findings/found.in").exists())
        self.twinsolve("replay", "mine", *ONE_SOLVER)
