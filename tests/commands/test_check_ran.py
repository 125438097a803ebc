"""A pass means that the check ran. Where it cannot, the command says why and how to go on."""
import json
import re
import resource

from support import EXAMPLES, FEW, MAZE, ROOT, SNAKES, THREE_ROLLS, Case, changed, read_json, slow, snakes_with

PROGRAM = "#include <stdio.h>\n" + SNAKES + """
    SPECIFIER int twice(int x) { return 2 * x; }
    int main(void) {
        static int lands[101];
        int ladders, snakes, from;
        if (scanf("%d %d", &ladders, &snakes) != 2) return 1;
        for (int i = 0; i <= 100; i++) lands[i] = i;
        for (int i = 0; i < ladders + snakes; i++) if (scanf("%d", &from) != 1 || scanf("%d", &lands[from]) != 1) return 1;
        volatile int peek = lands[twice(50) + PAST * (ladders > 0)];
        printf("%d\\n", ts_snakes_fewest(&(ts_snakes){.goal = 100, .lands = lands}));
    }"""
BENCH = ("bench", "--workload", "uniform")
SPIN = "for (volatile int i = 0; i < TURNS; i++) {}"


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2500 << 20, 2500 << 20))


class CheckRan(Case):
    def test_a_program_that_links_only_when_optimized_is_sanitized(self):
        judge = ("judge", "snakes", self.write("main.c", PROGRAM), "--count", 3, "--cflags", f"-I{ROOT}/api -DSPECIFIER=inline", "--cflags")
        self.assertIn("out of bounds", self.twinsolve(*judge, "-DPAST=1", code=1).out)
        self.assertIn(", also under the sanitizers", self.twinsolve(*judge, "-DPAST=0").out)

    def test_what_cannot_be_sanitized_is_exit_3(self):
        refusal = "#if defined __SANITIZE_ADDRESS__ || defined __clang__\n#error not so\n#endif\n"
        for command in (("judge", "snakes", self.write("main.c", refusal + PROGRAM), "--count", 2, "--cflags", f"-I{ROOT}/api -DSPECIFIER= -DPAST=0"),
                        ("replay", FEW, "--solver", self.write("mine.c", refusal + SNAKES))):
            self.assertIn("--no-sanitizers", self.twinsolve(*command, code=3, env={"CC": "gcc"}).err)
            self.assertNotIn("under", self.twinsolve(*command, "--no-sanitizers", env={"CC": "gcc"}).out)

    def test_a_flag_cannot_turn_the_sanitizers_off_unsaid(self):
        for command in (("judge", "snakes", self.write("main.c", PROGRAM), "--count", 2, "--cflags", f"-I{ROOT}/api -DSPECIFIER= -DPAST=1 -fno-sanitize=all"),
                        ("replay", FEW, "--solver", f"{self.write('mine.c', SNAKES)} -fno-sanitize=address")):
            self.assertIn("--no-sanitizers", self.twinsolve(*command, code=3).err)

    def test_a_report_is_not_lost_with_the_standard_error(self):
        self.write("main.c", changed(PROGRAM, "int ladders,", 'if (!freopen("/dev/null", "w", stderr)) return 1; int ladders,'))
        judge = ("judge", "snakes", "main.c", "--count", 3, "--cflags", f"-I{ROOT}/api -DSPECIFIER=", "--cflags")
        self.assertIn("sanitizer report", self.twinsolve(*judge, "-DPAST=1", code=1).out)
        self.twinsolve(*judge, "-DPAST=0")

    def test_a_cxx_function_with_another_signature_is_not_passed_over(self):
        self.write("mine.cpp", SNAKES + "void ts_snakes_batch(const ts_snakes *, long, int *moves) { *moves = 99; }")
        self.assertIn("ts_snakes_batch", self.twinsolve("replay", FEW, "--solver", "mine.cpp", code=2).err)

    def test_a_flag_that_only_gcc_knows_gets_its_sanitizers(self):
        self.write("mine.c", snakes_with("volatile int peek = board->lands[board->goal + PAST]; (void)peek;"))
        replay = ("replay", FEW, "--json", "r.json", "--solver")
        self.assertIn("heap-buffer-overflow", self.twinsolve(*replay, "mine.c -fipa-pta -DPAST=1", code=1, env={"CC": "gcc"}).out)
        self.twinsolve(*replay, "mine.c -fipa-pta -DPAST=0", env={"CC": "gcc"})
        self.assertTrue(read_json(self.folder / "r.json")["sanitized"])

    @slow
    def test_sanitizers_that_cannot_start_blame_no_one(self):
        self.copy_puzzles()
        self.assertEqual(self.twinsolve("solve", "maze.c", input="1 2\n00\n", preexec_fn=limit_memory).out, "2\n")
        replay = ("replay", "--problem", "maze.c", "--solver", "maze_solver.c", self.write("a.in", "1 2\n00\n"))
        self.assertRegex(self.twinsolve(*replay, code=3, preexec_fn=limit_memory).err, "(?s)ulimit -v.*--no-sanitizers")
        self.twinsolve(*replay, "--no-sanitizers", preexec_fn=limit_memory)
        self.call("stdbuf", "-oL", self.program, "judge", "snakes", self.write("main.c", PROGRAM), "--count", 2,
                  "--cflags", f"-I{ROOT}/api -DSPECIFIER= -DPAST=0")

    def test_a_sanitizer_report_that_needs_an_earlier_board(self):
        source = changed((ROOT / "tests/programs/right/zigzag/reverse-in-place.c").read_text(), "snakesAndLadders", "search") + """
            int snakesAndLadders(int **board, int size, int *sizes) {
                static int *volatile last;
                volatile int peek = last ? *last : 0;
                free(last = calloc(1, sizeof(int)));
                last = KEEPS ? last : NULL;
                return search(board, size, sizes);
            }"""
        judge = ("judge", "zigzag", self.write("mine.c", source), "--count", 20, "--cflags")
        self.twinsolve(*judge, "-DKEEPS=0")
        self.assertRegex(self.twinsolve(*judge, "-DKEEPS=1", code=1).out, "(?s)after 1 earlier board.*use-after-free")

    @slow
    def test_rules_whose_output_shows_no_answer_are_refused(self):
        self.write("no.c", '#include "rules.c"\nint ts_puzzle_fewest(const struct ts_puzzle *b) { return -1; }')
        for old, new in (("fprintf(out, ", "printf("), ("moves == -1 ? -1 : moves + 1", "board->rows")):
            self.write("rules.c", changed(MAZE, old, new))
            for command in (("fuzz", "rules.c", "--solver", "no.c"), ("judge", "rules.c", "--", "true")):
                self.assertIn("rules.c: ts_puzzle_print()", self.twinsolve(*command, code=2).err)

    def test_every_row_is_gated(self):
        self.write("mine.c", SNAKES + "void ts_snakes_batch(const ts_snakes *b, int n, int *moves) { while (n--) { "
                   + SPIN + " moves[n] = ts_snakes_fewest(b + n); } }")
        gate = (*BENCH, "--max-slowdown", 900, "--solver", "old=mine.c -DTURNS=0", "--solver")
        self.assertRegex(self.twinsolve(*gate, "new=mine.c -DTURNS=300000", code=1).out, r"against old-batch: .*\n +OVER")
        self.twinsolve(*gate, "new=mine.c -DTURNS=0")

    def test_a_limit_finer_than_the_run_can_resolve_is_refused(self):
        bench = (*BENCH, "--solver", self.write("mine.c", SNAKES))
        self.twinsolve(*bench, "--json", "old.json")
        # Rounds this uneven leave any result inside the interval, whatever the machine does.
        rows = read_json(self.folder / "old.json")["benchmarks"]
        for number, row in enumerate(row for row in rows if row["name"].endswith("/mine")):
            row["cpu_time"] *= 100.0 ** (number % 3 - 1)
        self.write("old.json", json.dumps({"benchmarks": rows}))
        gate = (*bench, "--baseline", "old.json", "--max-slowdown")
        self.assertRegex(self.twinsolve(*gate, 5, code=3).err, r"The least that it can is \d+%.*--against")
        self.twinsolve(*gate, 1e6)

    def test_a_stamp_that_easy_boards_do_not_advance(self):
        source = changed((ROOT / "tests/solvers/wrong/stamp-wraps.c").read_text(), "static uint8_t stamp", "static STAMP stamp")
        self.write("mine.c", changed(source, "    uint8_t queue", """
            for (int die = 1; die <= 6; die++) if (board->lands[1 + die] + 6 >= board->goal) return 1 + (board->lands[1 + die] < board->goal);
            uint8_t queue"""))
        replay = ("replay", self.write("a.in", THREE_ROLLS), "--solver")
        self.assertIn("that wraps", self.twinsolve(*replay, "mine.c -DSTAMP=uint16_t", code=1).out)
        self.twinsolve(*replay, "mine.c -DSTAMP=uint64_t")

    @slow
    def test_a_last_check_that_time_cuts_short_gives_its_count(self):
        self.write("mine.c", snakes_with("usleep(4000);"))
        text = self.twinsolve("fuzz", "--solver", "mine.c", "--time", 0.2, "--engine", "libfuzzer", "--out", "c").out
        last = read_json(self.folder / "c/report.json")["last_check"]["snakes"]
        self.assertTrue(0 < last["checked"] < last["kept"])
        self.assertIn(f"about {last['checked']} of the {last['kept']} boards kept", " ".join(text.split()))

    def test_the_example_workflow_gates_only_a_solver_that_has_a_base(self):
        script = re.search(r"(?s)Benchmark against the base.*?run: \|\n(.*?)\n\n", (EXAMPLES / "twinsolve.yml").read_text())[1]
        script = changed(script, "twinsolve bench", f"{self.program} bench --workload uniform")
        variables = {"SOLVER": "solver.c -O1", "MAX_SLOWDOWN": "900", "GITHUB_STEP_SUMMARY": "summary.md"}
        (self.folder / "reports").mkdir()
        self.git("init")
        self.git("commit", "--allow-empty", "-m", "nothing yet")
        for has_base in (False, True):
            self.write("solver.c", f"{SNAKES} // {has_base}")
            self.git("add", "solver.c")
            self.git("commit", "-m", "solver")
            self.assertEqual("against solver@base" in self.call("bash", "-ec", script, env=variables).out, has_base)
