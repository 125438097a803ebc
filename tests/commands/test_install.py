"""The installed tree, and what was written against earlier releases (see tests/frozen)."""

import json
import os
import re
import shutil
import zipfile

from support import BUILD, CORPUS, ROOT, Case, read_json, slow

FROZEN = ROOT / "tests/frozen"


class Install(Case):
    def install(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved")

    def test_the_installed_program_needs_no_source(self):
        prefix = self.install()
        self.program = prefix / "bin/twinsolve"
        self.assertTrue((prefix / "share/man/man1/twinsolve.1").exists())
        links = [page.parent / link for page in (prefix / "share/doc").rglob("*.md") for link in re.findall(r"\]\(([^)#]+)", page.read_text())]
        self.assertGreater(len(links), 50)
        self.assertEqual([link for link in links if not link.exists()], [])
        examples = prefix / "share/doc/twinsolve/docs/examples"
        self.assertTrue((examples / "twinsolve.yml").exists())
        self.twinsolve("fuzz", "--solver", examples / "marbles.c", "--time", 1)
        self.twinsolve("fuzz", examples / "puzzles/maze.c", "--solver", examples / "puzzles/maze_wrong.c", "--time", 600, code=1)
        self.call("cc", "-fsyntax-only", f"-I{prefix}/include", examples / "puzzles/maze_solver.c")
        self.twinsolve("replay", "--solver", "packed", "--problem", "snakes", "--junit", "replay.xml")
        self.assertIn(f"{prefix}/share/twinsolve/corpus", (self.folder / "replay.xml").read_text())
        result = self.twinsolve("fuzz", "snakes", "--engine", "afl", "--mutant", "drill-crash", code=1)
        self.assertIn(f"{prefix}/libexec/twinsolve/snakes-afl", result.out)
        self.twinsolve("export", "snakes", "--format", "icpc", "package")

    def test_the_libraries_export_only_the_api_and_need_only_libc(self):
        [shared] = self.install().rglob("libtwinsolve.so")
        for flag, library in (("-D", shared), ("-g", shared.with_suffix(".a"))):
            names = self.call("nm", flag, "--defined-only", "--format=just-symbols", library).out.split()
            self.assertEqual(sorted(names), (FROZEN / "exports.txt").read_text().split())
        self.assertEqual(self.call("readelf", "-d", shared).out.count("NEEDED"), 1)
        self.assertNotIn(b"both-fall-wins", shared.read_bytes())

    def test_the_frozen_program_builds_both_ways(self):
        prefix = self.install()
        [libraries] = [path.parent for path in prefix.rglob("libtwinsolve.so")]
        self.call("cmake", "-G", "Ninja", "-S", FROZEN / "program", "-B", "b", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "b")
        flags = self.call("pkg-config", "--cflags", "--libs", "twinsolve", env={"PKG_CONFIG_PATH": str(libraries / "pkgconfig")}).out.split()
        self.call("g++", "-Wall", "-Wextra", "-Werror", "-pedantic", "-xc++", FROZEN / "program/user.c", *flags, "-o", "b/cxx")
        for name in ("shared", "static", "cxx"):
            output = self.call(f"b/{name}", env={"LD_LIBRARY_PATH": str(libraries)}).out
            self.assertEqual(output, (FROZEN / "program/expected.txt").read_text())

    def test_the_frozen_campaign_opens_whole_and_resumes(self):
        shutil.copytree(FROZEN / "campaign", self.folder / "c")
        stored = read_json(FROZEN / "campaign/report.json")
        self.twinsolve("fuzz", "marbles", "--time", 1, "--no-corpus", "--out", "c")
        resumed = read_json(self.folder / "c/report.json")
        self.assertEqual(resumed["findings"], [{**finding, "still_fails": True} for finding in stored["findings"]])
        self.assertEqual(resumed["runs"][:len(stored["runs"])], stored["runs"])
        self.assertTrue((self.folder / "c/boards/marbles.txt").read_text().startswith((FROZEN / "campaign/boards/marbles.txt").read_text()))
        self.twinsolve("replay", "c", "--mutant", "both-fall-wins", code=1)
        self.twinsolve("corpus", "add", "c", "--corpus", "mine")
        # Its finding is an engine's input from before those were text.
        [finding] = self.folder.glob("c/findings/marbles/*.bytes")
        shown = [self.twinsolve("solve", "marbles", path, "--show").out for path in (finding, finding.with_suffix(".in"))]
        self.assertEqual(shown[0], shown[1])

    def test_the_frozen_sweeps_resume_to_their_stored_reports(self):
        text = self.twinsolve("sweep", "marbles", "--size", "4x4", "--out", "any").out
        lacking = re.findall(r"/(\w+) is skipped", text)
        for puzzle, flags in [("marbles", ["--size", "5x5"]), ("snakes", ["--ladders", 1, "--snakes", 0])]:
            shutil.copytree(FROZEN / "sweeps" / puzzle, self.folder / puzzle)
            self.twinsolve("sweep", puzzle, *flags, "--shard", "1/3", "--out", puzzle)
            report = json.loads(self.twinsolve("sweep", "report", puzzle).out)
            stored = read_json(FROZEN / "sweeps" / f"{puzzle}.json")
            stored["skipped_kernels"] += [f"{puzzle}/{kernel}" for kernel in lacking]
            for field, value in stored.items():
                self.assertEqual(report[field], value, field)

    def test_the_findings_of_release_1_1_reproduce_and_its_campaign_resumes(self):
        shutil.copytree(FROZEN / "1.1", self.folder, dirs_exist_ok=True)
        stored = read_json(self.folder / "campaign/report.json")
        self.assertEqual(len(list(self.folder.glob("campaign/findings/*/*.history"))), 2)
        for finding in stored["findings"]:
            board = f"campaign/findings/{finding['puzzle']}/{finding['name']}.in"
            self.twinsolve("replay", board, *finding["replay_flags"].split(), code=1)
        self.twinsolve("fuzz", "--solver", "stale-slides.c", "--solver", "stamp-wraps.c", "--out", "campaign", code=1)
        self.assertEqual(read_json(self.folder / "campaign/report.json")["findings"], stored["findings"])

    def test_the_sweep_and_the_baseline_of_release_1_1_open(self):
        shutil.copytree(FROZEN / "1.1", self.folder, dirs_exist_ok=True)
        self.twinsolve("sweep", "zigzag", "--size", "2x2", "--shard", "1/3", "--out", "zigzag")
        report = json.loads(self.twinsolve("sweep", "report", "zigzag").out)
        for field, value in read_json(self.folder / "zigzag.json").items():
            if field != "skipped_kernels":
                self.assertEqual(report[field], value, field)
        self.assertEqual(len(report["builds"]), 2)
        text = self.twinsolve("bench", "--solver", "snakes.c", "--workload", "uniform", "--baseline", "baseline.json").out
        self.assertIn("against the baseline", text)

    @slow
    def test_the_clusterfuzzlite_script_builds_working_targets(self):
        flags = "-O1 -DUNINLINED -fno-omit-frame-pointer -gline-tables-only -fsanitize=address -fsanitize=fuzzer-no-link"
        for name in ("out", "work"):
            (self.folder / name).mkdir()
        self.call(ROOT / ".clusterfuzzlite/build.sh", env={
            "CC": "clang-22", "CXX": "clang++-22", "CFLAGS": flags, "CXXFLAGS": flags, "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer",
            "SRC": str(ROOT.parent), "OUT": str(self.folder / "out"), "WORK": str(self.folder / "work")})
        puzzles = re.findall(r"^ +PUZZLE\((\w+)\)", (ROOT / "puzzles/registry.h").read_text(), re.MULTILINE)
        for target in (*puzzles, "parsers"):
            boards = list((CORPUS if target == "parsers" else CORPUS / target).rglob("*.in"))
            (self.folder / target).mkdir()
            if boards:
                zipfile.ZipFile(self.folder / f"out/{target}_seed_corpus.zip").extractall(self.folder / target)
            self.assertEqual(len(os.listdir(self.folder / target)), len(boards))
            self.assertIn("Done ", self.call(f"out/{target}", "-runs=1000", "-seed=1", target).err)
        # Only a board of the corpus, whole, exposes this bug at once.
        result = self.call("out/snakes", "-runs=0", "snakes", env={"TWINSOLVE_SOLVER": "square-number-bounds-rolls"}, code=77)
        self.assertIn("DISAGREEMENT", result.err)
