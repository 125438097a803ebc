"""Time and signals that belong to the oracle, the rules or the tool are never the solver's."""
from support import MAZE, ROOT, Case, changed, line_rules, line_solver, slow


class Blame(Case):
    @slow
    def test_the_time_of_a_large_search_by_the_oracle(self):
        self.write("wide.c", line_rules(999999, "(move == 'a' ? x + 1 : 3 * x) % 1000000", goal_most=1000000))
        self.write("mine.c", line_solver("wide.c", 1000000))
        self.twinsolve("replay", "--problem", "wide.c", "--solver", "mine.c", self.write("a.in", "5 1000000\n"))
        self.twinsolve("fuzz", "wide.c", "--solver", "mine.c", "--time", 3, "--jobs", 1, "--engine", "libfuzzer")

    def test_a_class_whose_name_is_not_ascii_with_no_locale(self):
        source = (ROOT / "tests/programs/right/snakes/dijkstra.java").read_text()
        self.write("Dice.java", changed(source, "class Main", "class 뱀"))
        self.call("env", "-u", "LANG", "-u", "LC_ALL", self.program, "judge", "snakes", "Dice.java", "--count", 2)

    def test_a_python_3_mistake_with_a_range_gets_a_board(self):
        self.write("mine.py", "class Solution:\n    def snakesAndLadders(self, board: list) -> int:\n        range(3).reverse()\n")
        self.assertRegex(self.twinsolve("judge", "zigzag", "mine.py", "--count", 2, code=1).out, r"(?s)crash.*\[\[-1")

    def test_output_with_the_byte_of_a_no_break_space(self):
        self.write("rules.c", changed(MAZE, '"%d\\n"', '"정답 à %d\\n"'))
        self.write("a.in", "1 2\n00\n")
        for stored, code in (("정답 à 2\n", 0), ("정답 á 2\n", 1)):
            self.write("a.out", stored)
            self.twinsolve("replay", "--problem", "rules.c", "a.in", code=code)

    def test_a_pointer_in_either_struct_is_named(self):
        for struct, member, statement in (("ts_puzzle", "int rows, cols;", '    ts_text(format, " ");'), ("ts_position", "int row, col, walls_broken;", "    at->row += ")):
            assignment = "board->name = board->grid[0];" if struct == "ts_puzzle" else "at->name = board->grid[0];"
            self.write("rules.c", changed(changed(MAZE, member, member + " const char *name;"), statement, assignment + statement))
            self.assertIn(f"struct {struct} has a pointer", self.twinsolve("gen", "rules.c", code=2).err)
