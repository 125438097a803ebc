"""A solver is built and loaded as a program would have it, whichever others are named, and a build knows its inputs."""
import os
import signal

from support import EXAMPLES, FEW, ROOT, SNAKES, Case, changed, read_json, snakes_with, wait_until

WITH_CORE = "int faces(void);\n" + changed(SNAKES, "square + 6", "square + faces()")
SLOWED = snakes_with("for (volatile int i = 0; i < turns(); i++) {}", '#include "turns.h"')
GATE = ("bench", "--workload", "uniform", "--max-slowdown", 900, "--against", "HEAD", "--solver")


class Builds(Case):
    def library(self, path, source, *flags, compiler="cc"):
        suffix = ".cpp" if compiler == "g++" else ".c"
        self.call(compiler, "-shared", "-fPIC", f"-I{ROOT}/api", self.write(path + suffix, source), "-o", path, *flags)

    def core(self, folder, faces):
        self.library(f"{folder}/libcore.so", f"int faces(void) {{ return {faces}; }}")

    def test_two_libraries_each_get_their_own_core_from_their_origin(self):
        for folder, faces in (("a", 6), ("b", 5), ("c", 6)):
            self.core(folder, faces)
            self.library(f"{folder}/libmine.so", WITH_CORE, f"-L{folder}", "-lcore", "-Wl,-rpath,$ORIGIN")
        bench = ("bench", "--workload", "uniform", "--rounds", 2, "--solver", "old=a/libmine.so", "--solver")
        self.assertIn("new-too-many", self.twinsolve(*bench, "new=b/libmine.so", code=1).out)
        self.twinsolve(*bench, "new=c/libmine.so")
        self.assertEqual(self.twinsolve("solve", "snakes", "--solver", "b/libmine.so", input="1 1\n2 3\n50 49\n").out, "20\n")

    def test_two_libraries_share_no_static_of_an_inline_function(self):
        for name, faces in (("one", 6), ("two", 5), ("three", 6)):
            self.library(f"{name}.so", f"inline int faces() {{ static volatile int count = {faces}; return count; }}\n" + WITH_CORE, compiler="g++")
        replay = ("replay", FEW, "--solver", "one.so", "--solver")
        self.assertIn("(two: disagreement)", self.twinsolve(*replay, "two.so", code=1).out)
        self.twinsolve(*replay, "three.so")

    def test_a_library_that_lld_linked_calls_its_own_function_and_not_that_of_libc(self):
        project = EXAMPLES / "project"
        self.call("clang-22", "-shared", "-fPIC", "-fuse-ld=lld", f"-I{ROOT}/api", f"-I{project}/include", *project.glob("src/*.c"), "-o", "libmine.so")
        self.twinsolve("replay", FEW, "--solver", "libmine.so")

    def test_a_library_that_the_linker_finds_is_an_input(self):
        self.write("shim.c", WITH_CORE)
        self.core(".", 6)
        sweep = ("sweep", "zigzag", "--size", "2x2", "--solver", "shim.c -L. -lcore", "--out", "s")
        self.twinsolve(*sweep)
        self.twinsolve(*sweep)
        text = self.twinsolve("replay", FEW, "--solver", "shim.c -L. -lcore", "--json", "r.json").out
        self.assertIn("libcore.so was built elsewhere", text)
        self.assertFalse(read_json(self.folder / "r.json")["sanitized"])
        self.core(".", 1)
        self.assertIn("another build", self.twinsolve(*sweep, code=2).err)

    def test_the_library_that_was_linked_is_the_one_that_is_loaded(self):
        self.write("shim.c", WITH_CORE)
        self.core("right", 6)
        self.core("wrong", 5)
        for linked, on_path, code in (("wrong", "right", 1), ("right", "wrong", 0)):
            self.twinsolve("replay", FEW, "--solver", f"shim.c -L{linked} -lcore", code=code, env={"LD_LIBRARY_PATH": str(self.folder / on_path)})

    def test_a_solver_finds_its_own_file_in_a_campaign_as_in_a_replay(self):
        self.write("table.dat", "6")
        self.write("mine.c", WITH_CORE + """#include <stdio.h>
            int faces(void) { static int count; if (!count) count = fgetc(fopen("table.dat", "r")) - '0'; return count; }""")
        self.twinsolve("fuzz", "--solver", "mine.c", "--time", 1)

    def commit_then_slow_down(self, folder):
        self.write(f"{folder}/mine.c", SLOWED)
        self.write(f"{folder}/turns.h", "#define turns() 0\n")
        for words in (["init"], ["add", "."], ["commit", "-m", "quick"]):
            self.git("-C", folder, *words)
        self.write(f"{folder}/turns.h", "#define turns() 300000\n")

    def test_a_base_is_of_its_revision_through_a_link_and_in_a_hook(self):
        self.commit_then_slow_down("repository")
        (self.folder / "link").symlink_to("repository")
        self.twinsolve(*GATE, self.folder / "link/mine.c", code=1)
        self.twinsolve(*GATE, "repository/mine.c", code=1, env={"GIT_DIR": ".git"})
        self.git("-C", "repository", "checkout", ".")
        self.twinsolve(*GATE, self.folder / "link/mine.c")

    def test_a_base_is_of_its_revision_in_a_submodule(self):
        self.commit_then_slow_down("origin")
        for words in (["init"], ["submodule", "add", "./origin", "part"], ["commit", "-m", "part"]):
            self.git(*words)
        self.write("part/turns.h", "#define turns() 300000\n")
        self.git("-C", "part", "commit", "-am", "slow")
        self.twinsolve(*GATE, "part/mine.c", code=1)

    def test_a_base_that_reads_a_library_of_today_is_refused(self):
        self.core("outside", 6)
        self.write("repository/mine.c", WITH_CORE)
        for words in (["init"], ["add", "."], ["commit", "-m", "first"]):
            self.git("-C", "repository", *words)
        self.assertIn("libcore.so", self.twinsolve(*GATE, f"repository/mine.c -L{self.folder}/outside -lcore", code=2).err)

    def test_a_partial_clone_is_only_read(self):
        self.commit_then_slow_down("origin")
        self.git("-C", "origin", "commit", "-am", "slow")
        self.git("-C", "origin", "config", "uploadpack.allowFilter", "true")
        self.git("clone", "--filter=blob:none", f"file://{self.folder}/origin", "clone")
        packs = sorted(self.folder.glob("clone/.git/objects/pack/*"))
        self.assertIn("partial clone", self.twinsolve(*(word + "^" if word == "HEAD" else word for word in GATE), "clone/mine.c", code=3).err)
        self.assertEqual(sorted(self.folder.glob("clone/.git/objects/pack/*")), packs)

    def test_a_build_that_is_interrupted_leaves_no_file(self):
        os.mkfifo(self.folder / "never.h")
        temporary = self.folder / "tmp"
        temporary.mkdir()
        process = self.start("replay", "--solver", self.write("mine.c", '#include "never.h"\n'), env={"TMPDIR": str(temporary)})
        wait_until(lambda: list(temporary.rglob("cc*")))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 3)
        wait_until(lambda: not list(temporary.iterdir()), seconds=20)

    def test_a_profile_reaches_a_batch(self):
        self.write("mine.c", snakes_with(before="#include <stdio.h>") + """
            void ts_snakes_batch(const ts_snakes *b, int n, int *moves) {
                static int calls;
                if (++calls == 100) fclose(fopen("reached", "w"));
                while (n--) moves[n] = ts_snakes_fewest(b + n);
            }""")
        self.twinsolve("bench", "--solver", "mine.c", "--workload", "uniform", "--profile", 0.5, env={"TMPDIR": str(self.folder)})
        self.assertTrue((self.folder / "reached").exists())
