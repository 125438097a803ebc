"""What the benchmark reports. No test here depends on how fast anything is."""

import json

from support import Case, read_json


class Bench(Case):
    def test_a_file_gives_each_row_as_google_benchmark_json(self):
        self.write("boards.txt", self.twinsolve("gen", "snakes", "--uniform", "--count", 300, "--seed", 1).out)
        self.twinsolve("bench", "--boards", "boards.txt", "--json", "b.json", "--min-speedup", 1e-9)
        rows = read_json(self.folder / "b.json")["benchmarks"]
        for solver in ("ref", "literal", "textbook", "packed", "portable", "fast", "fast-play", "fast-batch"):
            rounds = [row for row in rows if row["name"] == f"snakes/file/{solver}"]
            self.assertEqual(len(rounds), 9, solver)
            for row in rounds:
                self.assertEqual((row["run_type"], row["time_unit"]), ("iteration", "ns"))
                self.assertGreater(row["real_time"], 0)
        result = self.twinsolve("bench", "snakes", "--boards", "boards.txt", "--min-speedup", 1e9, code=1,
                                env={"TWINSOLVE_CPU_DISABLE": "avx2"})
        self.assertIn("UNDER the minimum", result.out)
        self.assertRegex(result.out, "avx2 +skipped")

    def test_a_baseline_is_taken_relative_to_textbook(self):
        bench = ("bench", "snakes", "--workload", "uniform", "--solver", "packed", "--rounds", 5)
        self.twinsolve(*bench, "--json", "b.json")
        # Factors of a million leave nothing to the machine's speed.
        for factors, code in (({"packed": 1e-6, "textbook": 1e-12}, 0), ({"packed": 1e6, "textbook": 1e12}, 1)):
            baseline = read_json(self.folder / "b.json")
            for row in baseline["benchmarks"]:
                for field in ("cpu_time", "real_time"):
                    row[field] *= factors.get(row["name"].split("/")[2], 1)
            self.twinsolve(*bench, "--baseline", self.write("old.json", json.dumps(baseline)), "--max-slowdown", 10, code=code)

    def test_bad_boards_and_other_files_are_refused(self):
        self.twinsolve("bench", "--boards", self.write("empty.txt", ""), code=2)
        notes = self.write("notes.json", '{"mine": 1}')
        self.twinsolve("bench", "--json", notes, code=2)
        self.assertEqual(notes.read_text(), '{"mine": 1}')
