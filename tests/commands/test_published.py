"""Input as people publish it: lists with no count, spaces as cells, and plays as pictures."""
import random
import re

from support import EXAMPLES, ROOT, SANITIZED, Case, read_json, slow

CRATES, HOPS = (ROOT / f"tests/programs/rules/{name}.c" for name in ("crates", "hops"))
RUSH = EXAMPLES / "puzzles/rush.c"
LEVELS = ["#####\n#@$.#\n#####\n", "  ####\n###  #\n#@ $ #\n#  . #\n######\n", "####\n#. ###\n#$   #\n#  @ #\n######\n"]
ANSWERS = "1\n8\n3\n"
HOPS_SOLVER = """#include "%s"
    int ts_puzzle_fewest(const struct ts_puzzle *b) {
        int hops[1000] = {0};
        for (int x = 1; x <= b->target; x++) {
            hops[x] = b->is_pit[x] && !(%s) ? 9999 : hops[x - 1] + 1;
            if (x >= 7 && hops[x] != 9999 && hops[x - 7] + 1 < hops[x]) hops[x] = hops[x - 7] + 1;
        }
        return hops[b->target] >= 9999 ? -1 : hops[b->target];
    }"""


class Published(Case):
    def test_a_collection_of_levels_is_read_as_it_lies(self):
        forms = ["\n".join(LEVELS),
                 "; A small set\n; by nobody\n\n" + "".join(f"; {number}\n\n{level}\n" for number, level in enumerate(LEVELS)),
                 "".join(f"Level {number}\n'A name'\n{level}\n\n" for number, level in enumerate(LEVELS)).replace("\n", "\r\n"),
                 "".join(f"{level}Title: number {number}\nAuthor: nobody\n\n" for number, level in enumerate(LEVELS)),
                 "   \n".join(level.replace("\n", "  \n") for level in LEVELS).rstrip()]
        paths = [self.write(f"{number}.txt", form) for number, form in enumerate(forms)]
        self.assertEqual(self.twinsolve("solve", CRATES, *paths).out, len(forms) * ANSWERS)
        damaged = [self.write(f"bad{number}.txt", text) for number, text in enumerate(("#####\n#@$x#\n#####\n", "#####\n#@$.#######\n", "#\n" * 10))]
        errors = self.twinsolve("validate", CRATES, *damaged, code=2).err
        for place in ("bad0.txt:2: ", "bad1.txt:2: this list is too long", "bad2.txt:10: this list is too long"):
            self.assertIn(place, errors)

    def test_a_list_is_read_as_it_is_shown_or_refused_with_its_cause(self):
        forms = ['[[7,"a"],[8,"b"]]\n14\n', '[[7, "a"], [8, "b"]]\r\n14', '[ [7,"a"],\n  [8,"b"] ]\n14\n',
                 '[\n  [7,"a"],\n  [8,"b"]\n]\n14\n', 'Input: pits = [[7,"a"],[8,"b"]], target = 14\n', 'pits =\n[[7,"a"],[8,"b"]]\ntarget =\n14\n']
        self.assertEqual(self.twinsolve("solve", HOPS, *(self.write(f"{n}.in", form) for n, form in enumerate(forms))).out, len(forms) * "8\n")
        many = ",".join(f'[{pit},"a"]' for pit in range(1, 302))
        refused = {"long": (f"[{many}]\n5\n", "too long: it may have at most 300"), "short": ("[]\n5\n", "too short"),
                   "open": ('[[7,"a"]\n5\n', 'expected "]" to close the list')}
        errors = self.twinsolve("validate", HOPS, *(self.write(name, text) for name, (text, _) in refused.items()), code=2).err
        for name, (_, cause) in refused.items():
            self.assertRegex(errors, f"{name}:1: .*{cause}")

    def test_boards_that_are_printed_read_back_the_same(self):
        """Random levels are written here, so the parser does not meet only what its own printer makes."""
        chance = random.Random(1)
        for rules, seeds in ((CRATES, [self.level(chance) for _ in range(40)]), (HOPS, ['[[7,"a"]]\n9\n'])):
            samples = self.write("samples.txt", "\n".join(seeds))
            self.call(SANITIZED, "gen", rules, "--samples", samples, "--uniform", "--count", 10, "--seed", 1)
            text = self.twinsolve("gen", rules, "--samples", samples, "--count", 150, "--seed", 1).out
            boards = text.split("\n\n")[:-1] if rules == CRATES else re.findall(".*\n.*\n", text)
            self.assertEqual(len(boards), 150)
            shown = self.twinsolve("solve", rules, "--show", self.write("made.txt", text), samples).out
            at = 0
            for board in boards + seeds:
                at = shown.index("\n" + board.rstrip("\n") + "\n", at) + 1

    @staticmethod
    def level(chance):
        rows = [[chance.choice("  #") for _ in range(chance.randint(3, 8))] + ["#"] for _ in range(chance.randint(1, 9))]
        for cell, piece in zip(chance.sample([(r, c) for r, row in enumerate(rows) for c in range(len(row) - 1)], 3), "@$."):
            rows[cell[0]][cell[1]] = piece
        return "".join("".join(row) + "\n" for row in rows)

    def test_a_list_is_filled_and_a_finding_keeps_only_the_items_that_it_needs(self):
        self.write("right.c", HOPS_SOLVER % (HOPS, "false"))
        self.twinsolve("fuzz", HOPS, "--solver", "right.c", "--time", 0.1, "--jobs", 1, "--engine", "libfuzzer", "--out", "right")
        self.assertEqual(read_json(self.folder / "right/report.json")["asked"]["hops/right"]["sizes"]["pits"], [300, 300])
        self.write("wrong.c", HOPS_SOLVER % (HOPS, "x > 500 && b->is_pit[x - 1]"))
        self.twinsolve("fuzz", HOPS, "--solver", "wrong.c", "--time", 800, "--jobs", 1, "--seed", 1, "--out", "wrong", code=1)
        [finding] = (self.folder / "wrong/findings/hops").glob("*.in")
        self.assertLessEqual(finding.read_text().count('"') // 2, 8)

    def test_a_play_is_shown_as_pictures(self):
        text = self.twinsolve("solve", RUSH, RUSH.with_suffix(".in"), "--show").out
        self.assertIn("  start\n    BB...C\n    D..E.C\n    DAAE.C\n", text)
        self.assertRegex(text, r"  8\. move 5\n(    .{6}\n){2}    ....AA\n")
        self.assertNotIn("does not win", text)

    @slow
    def test_what_rules_cannot_describe_is_exit_2_from_replay(self):
        self.write("test/a.in", LEVELS[0])
        for stored in ("R\n", "1\nR\n"):
            self.write("test/a.out", stored)
            self.assertIn("follows from one number", self.twinsolve("replay", "--problem", CRATES, "test", "--no-sanitizers", code=2).err)
        self.write("site.cpp", "class Solution { public: int minPushBox(int grid) { return grid; } };")
        self.assertIn("LeetCode function", self.twinsolve("replay", "--problem", CRATES, "--solver", "site.cpp", "test", code=2).err)
