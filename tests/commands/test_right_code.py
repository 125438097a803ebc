"""Code that is right as a program is right here, in any shell, and good input is taken."""
import re

from judging import JudgeCase
from support import ROOT, SNAKES, THREE_ROLLS, changed, line_rules, slow, snakes_with

RIGHT = ROOT / "tests/programs/right/snakes"
OWN_NEW = """#include <cstdlib>
    #include <string>
    void *operator new(size_t size) { return (char *)malloc(size + 16) + 16; }
    void operator delete(void *memory) noexcept { if (memory) free((char *)memory - 16); }
    """
# About 100 MB of stack.
DEEP = "static int down(int depth) { volatile char frame[1000]; frame[depth % 1000] = 1; return depth ? down(depth - 1) + frame[depth % 1000] : 0; }"


class Solvers(JudgeCase):
    @slow
    def test_a_solver_keeps_its_names_its_allocator_and_a_programs_stack(self):
        self.write("own_new.cpp", OWN_NEW + snakes_with("std::string text(board->goal, 'a'); text.append(text); if (text[150] != 'a') abort();"))
        self.write("names.c", snakes_with("if (ts_solve() + ts_version() != 3) abort();", "int one = 1;"
                                          "[[gnu::noinline]] int ts_solve(void) { return one; } [[gnu::noinline]] int ts_version(void) { return 2 * one; }"))
        self.write("deep.c", snakes_with("static bool done; if (!done && down(100000) != 100000) abort(); done = true;", DEEP))
        self.write("clones.c", changed(SNAKES, "int ts_snakes_fewest", '__attribute__((target_clones("avx2", "default"))) int ts_snakes_fewest'))
        self.write("empty.s", ".text\n")
        self.write("stack.c", snakes_with("", """#include <stdio.h>
            __attribute__((constructor)) static void look(void) {
                FILE *maps = fopen("/proc/self/maps", "r");
                for (char line[999]; fgets(line, sizeof line, maps);) if (strstr(line, "[stack]") && strstr(line, " rwx")) abort();
            }"""))
        solvers = ("own_new.cpp", "names.c", "deep.c", "clones.c", "stack.c empty.s")
        board = self.write("a.in", THREE_ROLLS)
        self.twinsolve("replay", board, *(word for solver in solvers for word in ("--solver", solver)))
        self.assertEqual(self.twinsolve("solve", "snakes", board, "--solver", "deep.c").out, "3\n")
        self.twinsolve("fuzz", "--solver", "deep.c", "--time", 0.1, "--engine", "libfuzzer", "--jobs", 1)

    def test_rules_with_negative_cells_padding_and_an_enum(self):
        self.write("row.c", """#include <twinsolve_puzzle.h>
            enum way { BACK = -1, ON = 1 };
            struct ts_position { int x; bool is_odd; enum way way; };
            struct ts_puzzle { int count; struct ts_position first; signed char cells[3000]; };
            TS_PUZZLE("ab");
            // What a compiler may leave in the padding.
            static void spoil(struct ts_position *at) { static char noise; ((char *)&at->is_odd)[1] = ++noise; }
            void ts_puzzle_format(ts_format *f, struct ts_puzzle *b) {
                ts_int(f, &b->count, 1, 3000);
                for (int i = 0, cell; i < b->count; b->cells[i++] = cell) { ts_text(f, " "); ts_int(f, &cell, -1, 1); }
                spoil(&b->first);
            }
            ts_outcome ts_puzzle_start(const struct ts_puzzle *b, struct ts_position *at) { *at = b->first; at->way = BACK; return TS_PLAYING; }
            ts_outcome ts_puzzle_move(const struct ts_puzzle *b, struct ts_position *at, char move) {
                at->is_odd = (at->x += move == 'a' ? 1 : -1) % 2;
                spoil(at);
                return at->x < 0 || at->x == b->count ? TS_LOST : b->cells[at->x] == 1 ? TS_WON : TS_PLAYING;
            }
            int ts_puzzle_if_no_win(const struct ts_puzzle *b, int farthest, int reached) { return reached; }""")
        text = self.twinsolve("solve", "row.c", "--show", input="3000" + 3000 * " -1" + "\n2 0 1\n", env={"CC": "clang-22"}).out
        self.assertRegex(text, r"(?s)^3000\n.*way = -1\n")


class Programs(JudgeCase):
    def judge(self, problem, name, text, **options):
        return self.run_judge(problem, self.write(name, text), "--count", 2, **options).out

    def test_a_program_with_its_own_new_and_only_the_plainest_delete(self):
        self.judge("snakes", "main.cpp", OWN_NEW + "#include <algorithm>\n#include <vector>\n"
                   "static std::vector<int> sorted = [] { std::vector<int> all(99); std::stable_sort(all.begin(), all.end()); return all; }();\n"
                   + (ROOT / "tool/contest/export/packages/snakes/solution.c").read_text())

    def test_the_users_settings_do_not_reach_a_program(self):
        self.write("one.c", line_rules(0, "x").replace('"ab"', '"ab", .megabytes = 32'))
        settings = {"FORCE_COLOR": "1", "JAVA_TOOL_OPTIONS": "-Xlog:gc -XX:+UseG1GC", "NODE_OPTIONS": "--no-such-option"}
        self.judge("one.c", "main.js", "require('fs').readFileSync(0); console.log(0);", env=settings)
        # It has a class of the name that the JDK's has, and an array of most of its 80 MB.
        self.judge("one.c", "Main.java", """public class Main { public static void main(String[] words) throws Exception {
            System.in.read(); System.out.println((new int[16 << 20])[5]); } } class Math {} class Double {}""", env=settings)

    def test_the_latest_forms_of_rust_and_java(self):
        self.write("one.c", line_rules(0, "x"))
        if tuple(map(int, re.search(r"(\d+)\.(\d+)", self.call("rustc", "--version").out).groups())) >= (1, 88):
            self.judge("one.c", "main.rs", 'fn main() { if let Some(Ok(line)) = std::io::stdin().lines().next() && line != "" { println!("0"); } }')
        if int(re.search(r"\d+", self.call("javac", "-version").out)[0]) < 25:
            self.skipTest("a compact source file needs JDK 25")
        self.judge("one.c", "Compact.java", 'void main() { IO.readln(); IO.println(0); }')

    def test_a_program_that_fails_before_it_reads_is_told_so(self):
        for name, text, advice in (("a.py", "import no_such_module", "its imports"), ("b.py", "open('input.txt')", "take that out")):
            self.assertIn(advice, self.judge("snakes", name, text, code=1))

    def test_a_byte_order_mark_is_wrong_output(self):
        self.judge("snakes", "a.py", "print(end='\\ufeff')\n" + (RIGHT / "bellman-ford.py").read_text(), code=1)

    def test_a_program_may_open_its_output_again(self):
        solve = f"{self.program} solve snakes"
        self.run_judge("snakes", "--count", 3, "--", "sh", "-c", f"printf $({solve}) >/dev/stdout; echo >/dev/stdout")
        self.run_judge("snakes", "--count", 3, "--", "sh", "-c", f"echo debug; {solve} >/dev/stdout", code=1)

    def test_the_sanitizers_own_limits_accuse_no_one(self):
        nested = "int flip = -1, two[] = {1, 2}; int by(const void *a, const void *b) { return flip * (*(int *)a - *(int *)b); } qsort(two, 2, sizeof *two, by);"
        huge = "void *volatile huge = malloc(1ul << 41); free(huge);"
        self.write("nested.c", snakes_with(nested))
        self.write("huge.c", snakes_with(huge))
        self.twinsolve("replay", self.write("a.in", THREE_ROLLS), "--solver", "nested.c", "--solver", "huge.c")
        for name, statement in (("own", nested + huge), ("limit", "setrlimit(RLIMIT_AS, &(struct rlimit){1 << 29, 1 << 29}); free(calloc(1, 1 << 20));")):
            self.write(f"{name}.c", f"#include <stdio.h>\n#include <stdlib.h>\n#include <sys/resource.h>\nint main() {{ {statement} puts(\"3\"); }}")
            self.write(f"{name}/a.in", THREE_ROLLS)
            self.run_judge("snakes", f"{name}.c", "--count", 1, "--save", name)

    def test_of_two_classes_with_the_function_none_is_guessed(self):
        self.write("two.py", "".join(f"class {name}:\n    def snakesAndLadders(self, board): return 1\n" for name in ("Brute", "Mine")))
        self.write("Two.java", "".join(f"class {name} {{ int snakesAndLadders(int[][] board) {{ return 1; }} }}\n" for name in ("Brute", "Mine")))
        for source in ("two.py", "Two.java"):
            self.assertIn("Several classes", self.run_judge("909", source, "--count", 3, code=2).err)
