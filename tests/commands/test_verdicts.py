"""Clean means checked: no wrong solver passes, no right one is accused, and a report says what was counted."""
import json
import os
import re
import xml.etree.ElementTree as xml

from support import FEW, ROOT, SNAKES, THREE_ROLLS, TWO_TILTS, Case, changed, read_json, slow, snakes_with, split_boards, wait_until

MARBLES = (ROOT / "docs/examples/marbles.c").read_text()
STAMPED = (ROOT / "tests/solvers/wrong/stamp-wraps.c").read_text()


class Wrong(Case):
    def assert_caught(self, source, words):
        self.write("mine.c", source)
        for command in (["replay"], ["fuzz", "--time", 600]):
            text = self.twinsolve(*command, "--solver", "mine.c", code=1).out
            self.assertRegex(text, words)
        self.reproduces(text)
        return text

    def test_a_mistake_at_one_limit(self):
        start = "int ts_marbles_play(const ts_marbles *board, int limit, char *play) {"
        for source, words in [(MARBLES.replace(start, start + "if (limit < 1 << 30) limit = (unsigned char)limit;"), "a limit of"),
                              (MARBLES.replace("return next.tilts;", "return limit == next.tilts + 1 && limit != 10 ? -1 : next.tilts;"), "a limit of"),
                              (MARBLES.replace("return -1;", "return limit == 1 && board->rows > 4 ? 3 : -1;"), "a limit of 1 ")]:
            self.assert_caught(source, words)

    def test_a_stamp_that_wraps(self):
        for source in (STAMPED.replace("static uint8_t stamp", "static uint16_t stamp"),
                       STAMPED.replace("= ++stamp", "= stamp = stamp % 250 + 1")):
            self.assertIn("keep all three", self.assert_caught(source, "that wraps"))

    @slow
    def test_a_campaign_tries_a_longer_period_than_a_replay(self):
        self.write("mine.c", changed(changed(STAMPED, "static uint8_t stamp", "static uint32_t stamp"), "= ++stamp", "= stamp = (stamp + 1) % (1 << 17)"))
        self.twinsolve("replay", FEW, "--solver", "mine.c")
        text = self.twinsolve("fuzz", "snakes", "--solver", "mine.c", "--time", 600, "--jobs", 1, "--out", "c", code=1).out
        self.assertIn("that wraps", text)
        history = next((self.folder / "c").glob("findings/snakes/*.history")).read_text()
        self.assertGreater(max(map(int, re.findall(r"(?m)^count \d, (\d+) times$", history))), 65537)
        self.reproduces(text)

    def test_a_batch_that_runs_out_of_shared_room_fails_alone(self):
        self.write("mine.c", SNAKES + """
            void ts_snakes_batch(const ts_snakes *boards, int count, int *moves) {
                for (int i = 0, room = 250 * 3; i < count; i++)
                    moves[i] = (room -= boards[i].jump_count == 3 ? 3 : 0) < 0 ? -1 : ts_snakes_fewest(&boards[i]);
            }""")
        text = self.twinsolve("replay", "--solver", "mine.c", self.write("a.in", "2 1\n7 50\n56 94\n40 3\n"), code=1).out
        self.assertIn("at index 250 in a batch of 256", text)
        self.assertNotIn("passes alone", text)

    def test_a_hang_is_not_waited_out_again_under_the_sanitizers(self):
        self.write("mine.c", snakes_with("static int calls; if (++calls > 1) pause();"))
        text = self.twinsolve("replay", "--solver", "mine.c", self.write("a.in", THREE_ROLLS), "--json", "r.json", code=1).out
        self.assertIn("(mine: hang)", text)
        self.assertNotIn("again under", text)
        self.assertFalse(read_json(self.folder / "r.json")["sanitized"])

    def test_a_board_shrinks_though_smaller_ones_fail_in_another_way(self):
        # The count is one too high, and on a small board the play is illegal as well.
        self.write("mine.c", MARBLES.replace("return next.tilts;", "{ if (board->rows * board->cols < 30) play[0] = '?'; return next.tilts; }")
                   + "int ts_marbles_fewest(const ts_marbles *b) { char p[4097]; int n = ts_marbles_play(b, 4096, p); return n + (n > 0); }")
        boards = self.twinsolve("gen", "marbles", "--workload", "deep", "--count", 8).out
        for board in split_boards(boards):
            text = self.twinsolve("replay", "--solver", "mine.c", self.write("a.in", board), code=1).out
            self.assertRegex(text, r"Shrunk from .*a.in:\n\d \d\n")

    def test_a_cache_that_ignores_the_walls(self):
        self.write("mine.c", MARBLES.replace("int ts_marbles_play(", "static int search(") + """
            int ts_marbles_fewest(const ts_marbles *b) {
                static int last, answer;
                int key = ((b->red.row * 10 + b->red.col) * 10 + b->blue.row) * 10 + b->blue.col;
                if (key != last) answer = search(b, 4096, (char[4097]){0});
                last = key;
                return answer;
            }""")
        # A board's neighbours follow from its hash, so a few boards have none that shows it.
        board = self.write("a.in", self.twinsolve("gen", "marbles", "--workload", "10x10", "--count", 50).out)
        text = self.twinsolve("replay", "--solver", "mine.c", board, code=1).out
        self.assertGreaterEqual(int(re.search(r"(\d+) failures", text)[1]), 45)
        rows, columns = re.search(r"Shrunk from .*a.in:\n(\d+) (\d+)\n", text).groups()
        self.assertLess(int(rows) * int(columns), 100)
        self.assertIn("it keeps something between calls", text)

    def test_a_write_to_the_board(self):
        self.assert_caught(SNAKES.replace("return rolls[", "((int *)board->lands)[7] = 0; return rolls["), "wrote to the board")

    @slow
    def test_a_crash_in_a_destructor_or_a_constructor_names_its_solver(self):
        self.write("right.c", SNAKES)
        for when, words in (("destructor", "as the process ends, mine"), ("constructor", "before any call, mine")):
            self.assert_caught(snakes_with(before=f"__attribute__(({when})) static void end(void) {{ abort(); }}"), words)
            self.assertIn(words, self.twinsolve("replay", FEW, "--solver", "right.c", "--solver", "mine.c", code=1).out)

    def test_a_second_finding_of_a_kind_is_announced_under_its_own_name(self):
        fuzz = ("fuzz", "--solver", "mine.c", "--out", "c", "--seed", 1)
        self.write("mine.c", SNAKES.replace("return rolls[", "return (board->jump_count == 2) + rolls["))
        self.twinsolve(*fuzz, code=1)
        self.write("mine.c", SNAKES.replace("return rolls[", "return (board->jump_count == 9) + rolls["))
        text = self.twinsolve(*fuzz, code=1).out
        self.assertIn(": mine-too-many-2 (", text)
        self.assertIn("Saved as c/findings/snakes/mine-too-many-2.in", text)


class Counted(Case):
    def test_replay_and_a_campaign_count_what_each_solver_was_asked(self):
        self.write("mine.c", SNAKES)
        self.twinsolve("replay", FEW, "--solver", "mine.c", "--solver", "packed", "--json", "r.json")
        asked = read_json(self.folder / "r.json")["asked"]
        self.assertEqual(set(asked), {"snakes/mine", "snakes/packed"})
        self.assertEqual(asked["snakes/packed"]["boards"], len(list(FEW.glob("*.in"))))
        self.assertGreater(asked["snakes/packed"]["questions"], 2 * asked["snakes/mine"]["questions"])

        text = self.twinsolve("fuzz", "snakes", "--time", 0.1, "--engine", "libfuzzer", "--jobs", 1, "--out", "c", env={"TWINSOLVE_CPU_DISABLE": "avx512"}).out
        report = read_json(self.folder / "c/report.json")
        executions = sum(run["executions"] for run in report["runs"])
        self.assertTrue(executions / 4 < report["asked"]["snakes/packed"]["boards"] <= executions)
        self.assertGreater(report["asked"]["snakes/avx512-emulated"]["boards"], executions / 200)
        self.assertIn(f"{report['asked']['snakes/avx512-emulated']['questions']:,} questions", text)

    def test_a_solver_that_was_asked_nothing_is_exit_3(self):
        self.write("aborts.c", snakes_with("abort();"))
        sweep = ("sweep", "snakes", "--ladders", 1, "--snakes", 0, "--solver", "packed", "--solver", "aborts.c", "--out", "s")
        for _ in range(2):
            self.assertIn("aborts: it was asked about no board", self.twinsolve(*sweep, code=3).err)
        self.assertFalse(json.loads(self.twinsolve("sweep", "report", "s", code=3).out)["complete"])
        both = ("--solver", self.write("snakes.c", SNAKES), "--solver", self.write("marbles.c", MARBLES))
        self.assertIn("marbles: it was asked", self.twinsolve("replay", FEW, *both, code=3).err)
        self.assertIn("marbles: it was asked", self.twinsolve("bench", *both, "--boards", self.write("a.in", THREE_ROLLS), code=3).err)

    def test_the_benchmark_says_how_many_answers_it_checked(self):
        self.write("slow.c", snakes_with("for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 1000;) {}"))
        text = self.twinsolve("bench", "--solver", "slow.c", "--workload", "uniform", "--rounds", 2).out
        self.assertLess(int(re.search(r"20,480 boards, ([\d,]+) answered", text)[1].replace(",", "")), 1100)

    def test_only_its_own_solver_fixes_a_finding(self):
        self.write("bad.c", SNAKES.replace("square + 6", "square + 5"))
        self.twinsolve("fuzz", "--solver", "bad.c", "--out", "c", code=1)
        text = self.twinsolve("fuzz", "snakes", "--time", 0.1, "--out", "c", "--junit", "f.xml").out
        self.assertIn("bad-too-many was not retried", text)
        self.assertNotIn("fixed", text)
        self.assertIsNotNone(xml.parse(self.folder / "f.xml").find(".//testcase[@name='bad-too-many']/skipped"))

    def test_every_build_is_from_the_source_as_it_was_at_the_start(self):
        source = self.write("mine.c", snakes_with("\nif (board->goal < 0)\n abort(); // as it was\n"))
        process = self.start("fuzz", "--solver", "mine.c", "--time", 1, "--out", "c")
        wait_until((self.folder / "c/report.json").exists)
        source.unlink()
        self.assertEqual(process.wait(), 0)
        self.assertRegex(process.stdout.read(), r"mine.c:\d+: abort\(\); // as it was")

    def test_the_advice_follows_the_coverage(self):
        text = self.twinsolve("fuzz", "--solver", self.write("mine.c", SNAKES), "--engine", "libfuzzer", "--jobs", 1, "--time", 0.5).out
        self.assertIn("though no new line", " ".join(text.split()))


class Right(Case):
    def test_a_thread_from_a_constructor(self):
        self.write("mine.c", snakes_with("char byte = 0; if (write(there[1], &byte, 1) + read(back[0], &byte, 1) != 2) abort();", """
            static int there[2], back[2];
            static void *echo(void *unused) {
                for (char byte; read(there[0], &byte, 1) == 1 && write(back[1], &byte, 1) == 1;) {}
                return unused;
            }
            __attribute__((constructor)) static void start(void) {
                pthread_t thread;
                if (pipe(there) || pipe(back) || pthread_create(&thread, NULL, echo, NULL)) abort();
            }"""))
        self.twinsolve("fuzz", "--solver", "mine.c", "--engine", "afl", "--time", 0.5, "--jobs", 1)

    @slow
    def test_tables_that_take_seconds_to_build(self):
        # It sleeps, which counts as the CPU does but leaves that to other tests.
        self.write("mine.c", snakes_with("static int built; if (!built++) sleep(5);"))
        commands = [("replay", FEW), ("fuzz", "--time", 0.5, "--jobs", 1, "--engine", "afl"), ("bench", "--workload", "uniform"),
                    ("sweep", "snakes", "--ladders", 1, "--snakes", 1, "--shard", "0/100000", "--out", "s")]
        for process in [self.start(*command, "--solver", "mine.c") for command in commands]:
            self.assertEqual(process.wait(), 0, process.communicate())

    def test_each_command_restarts_a_solver_that_leaks(self):
        # It would abort before the machine suffered.
        self.write("mine.c", snakes_with("static long leaked; char *volatile lost = malloc(1 << 23); memset(lost, 1, 1 << 23);"
                                         "if (++leaked > 256) abort();"))
        boards = self.write("boards.in", self.twinsolve("gen", "snakes", "--uniform", "--count", 270, "--seed", 1).out)
        self.twinsolve("replay", FEW, "--solver", "mine.c")
        self.twinsolve("bench", "--boards", boards, "--solver", "mine.c", "--rounds", 2)
        self.assertEqual(len(self.twinsolve("solve", "snakes", boards, "--solver", "mine.c").out.split()), 270)


class OwnFaults(Case):
    def test_each_report_survives_each_early_error(self):
        self.write("broken.c", "oops")
        for command, flags in (("replay", ("junit", "markdown", "json")), ("fuzz", ("junit", "markdown")), ("bench", ("markdown", "json"))):
            reports = [word for flag in flags for word in (f"--{flag}", f"{command}.{flag}")]
            for mistake in (("--solver", "broken.c"), ("--solver", "absent.c"), ("--solver", "nobody"), ("--cflags", "-O0")):
                self.twinsolve(command, *mistake, *reports, code=2)
            self.assertEqual((self.folder / f"{command}.markdown").read_text().count("did not finish"), 4)
        for command in ("replay", "fuzz"):
            self.assertEqual(xml.parse(self.folder / f"{command}.junit").getroot().get("errors"), "1")
        self.assertIn("--cflags", read_json(self.folder / "replay.json")["error"])

    def test_campaigns_that_start_in_one_second_get_a_folder_each(self):
        for process in [self.start("fuzz", "--mutant", "drill-crash", "--engine", "libfuzzer", "--jobs", 1) for _ in range(3)]:
            self.assertEqual(process.wait(), 1)
        self.assertEqual(len(list(self.folder.glob("campaigns/*"))), 3)

    def test_another_clang_on_the_path_changes_nothing(self):
        self.write("bin/clang-22", "#!/bin/sh\nexit 1\n").chmod(0o755)
        text = self.twinsolve("fuzz", "--solver", self.write("mine.c", SNAKES), "--time", 0.1, "--engine", "libfuzzer",
                              env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}).out
        self.assertIn("The boards kept reach", text)

    def test_a_baseline_with_an_impossible_time_is_refused(self):
        baseline = read_json(ROOT / "tests/frozen/1.1/baseline.json")
        for time in (5e-324, 0, -1, 1e308):
            baseline["benchmarks"][0]["cpu_time"] = time
            result = self.twinsolve("bench", "--baseline", self.write("old.json", json.dumps(baseline)), code=2)
            self.assertRegex(result.err, "^.*old.json:1: .*cpu_time")

    def test_a_mistake_in_the_order_of_calls_or_in_alignment(self):
        example = (ROOT / "docs/examples/marbles.c").read_text().replace("ts_marbles_play", "search")
        count = "int ts_marbles_fewest(const ts_marbles *b) { char play[4097]; is_ready = true; return search(b, 999, play); }"
        for name, body in (
                ("cold", "return is_ready ? search(b, limit, play) : -1;"),
                # Remembers a board's "no win", though that was only for want of moves.
                ("memo", "static long last, moves; long key = (long)(b->walls >> 1) ^ (b->red.row * 10 + b->red.col + 100 * b->blue.col + 1000 * b->blue.row) "
                         "^ (b->hole.row * 10 + b->hole.col) << 20; if (key == last && moves < 0) return -1; int found = search(b, limit, play); "
                         "if (key != last) moves = found; last = key; return found;"),
                ("aligned", "return (unsigned long)b->grid % 16 ? -1 : search(b, limit, play);")):
            with self.subTest(name):
                self.write("mine.c", f"{example} static bool is_ready; {count} int ts_marbles_play(const ts_marbles *b, int limit, char *play) {{ {body} }}")
                self.twinsolve("replay", "--solver", "mine.c", self.write("a.in", TWO_TILTS), code=1)
