"""Campaigns that are stopped, killed, resumed, or let down by their surroundings."""

import os
import resource
import signal

from support import SANITIZED, Case, read_json, wait_until

BUGGY = ("marbles", "--mutant", "both-fall-wins", "--keep-going", "--no-corpus", "--jobs", 2, "--out", "c")


class Campaign(Case):
    def report(self):
        return read_json(self.folder / "c/report.json")

    def executions(self):
        return [run["executions"] for run in self.report().get("runs", [])]

    def start_and_await_work(self, *arguments):
        process = self.start("fuzz", "--time", 600, *arguments)
        wait_until(lambda: self.executions() and all(self.executions()))
        return process

    def test_a_signal_stops_every_child_and_leaves_a_true_report(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            before = sum(self.executions())
            process = self.start_and_await_work("snakes", "--jobs", 2, "--out", "c")
            wait_until(lambda: sum(self.executions()) > before)
            self.assertIn("in use", self.twinsolve("fuzz", "--out", "c", code=2).err)
            process.send_signal(number)
            self.assertEqual(process.wait(60), 0)
            self.assertEqual(self.own_processes(), {})
            self.assertEqual(self.report()["state"], "stopped")
            self.assertIn(f"{self.executions()[0]:,}", process.stdout.read())

    def test_a_killed_campaign_leaves_no_child_and_resumes(self):
        process = self.start_and_await_work(*BUGGY)
        wait_until(lambda: self.report()["findings"])
        process.kill()
        process.wait()
        before = self.executions()
        files = {path: path.read_bytes() for path in self.folder.glob("c/findings/*/*")}
        self.twinsolve("fuzz", *BUGGY, "--time", 2, code=1)
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("c/findings/*/*")}, files)
        self.assertEqual(sum(run["findings"] for run in self.report()["runs"]), 1)
        for now, then in zip(self.executions(), before, strict=True):
            self.assertGreater(now, then)
        wait_until(lambda: not self.own_processes())

    def test_a_failure_that_was_never_filed_is_filed_on_resuming(self):
        self.twinsolve("fuzz", *BUGGY, "--time", 1, code=1)
        [finding] = self.folder.glob("c/findings/marbles/*.bytes")
        self.write("c/work/marbles/0-killed/spool/disagreement-1", finding.read_bytes())
        self.write("c/report.json", (self.folder / "c/report.json").read_text().replace('"both-fall-wins-too-few"', '"other"'))
        self.assertIn("resume it", self.twinsolve("fuzz", "merge", "c", "--out", "sum", code=2).err)
        self.twinsolve("fuzz", "snakes", "--out", "c", "--time", 1, code=1)
        self.assertEqual(len(self.report()["findings"]), 2)

    def test_a_dead_engine_is_exit_3(self):
        for engine, name in [("libfuzzer", "snakes-libfuzze"), ("afl", "afl-fuzz")]:
            process = self.start("fuzz", "snakes", "--engine", engine, "--jobs", 1, "--time", 600, "--out", engine)
            wait_until(lambda: any(run["executions"] for run in read_json(self.folder / engine / "report.json").get("runs", [])))
            os.kill(next(id for id, own in self.own_processes().items() if own == name), signal.SIGTERM)
            self.assertEqual(process.wait(60), 3)
            self.assertIn(f"{engine} on snakes exited", process.stderr.read())
            self.assertEqual(self.own_processes(), {})

    def test_an_engine_that_is_missing_or_does_nothing_is_exit_3(self):
        self.assertIn("install afl++", self.twinsolve("fuzz", env={"PATH": "/nowhere"}, code=3).err)
        self.assertIn("install clang-22 libclang-rt-22-dev", self.call(SANITIZED, "fuzz", code=3).err)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.write("bin/afl-fuzz", "#!/bin/sh\necho all is well\n").chmod(0o755)
        result = self.twinsolve("fuzz", "--engine", "afl", "--out", "c", env={"PATH": str(self.folder / "bin")}, code=3)
        self.assertIn("exited with code 0 after 0 executions", result.err)
        self.assertEqual(self.report()["state"], "failed")

    def test_a_full_disk_is_exit_3_and_the_report_stays_whole(self):
        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.twinsolve("fuzz", "snakes", "--time", 1, "--out", "c")
        before = self.report()
        result = self.twinsolve("fuzz", "snakes", "--time", 1, "--out", "c", preexec_fn=little_room, code=3)
        self.assertIn("cannot write: File too large", result.err)
        self.assertEqual(self.report(), before)

    def test_the_users_settings_and_more_jobs_than_cores_do_no_harm(self):
        hostile = {"ASAN_OPTIONS": "abort_on_error=0", "AFL_BENCH_JUST_ONE": "1", "TWINSOLVE_SOLVER": "one-pass-dp"}
        self.twinsolve("fuzz", "snakes", "--engine", "afl", "--time", 2, "--jobs", 3, "--out", "c", env=hostile)
        self.assertGreater(self.executions()[0], 0)

    def test_a_folder_of_the_users_is_left_as_it_is(self):
        for name, text in [("work/thesis", "mine"), ("report.json", '{"mine": 1}'), ("report.json", '{"format_version": 2}')]:
            path = self.write(f"c/{name}", text)
            self.twinsolve("fuzz", "--time", 1, "--out", "c", code=2)
            self.assertEqual(path.read_text(), text)
