"""./run on systems other than this one: apt, the compilers and CMake are stand-ins on a bare PATH."""

import os
import pty
import shutil
import subprocess

from support import ROOT, Case

REAL_TOOLS = "bash cat chmod cp dirname env find flock grep mkdir mktemp nproc readlink rm sed sort tee touch".split()

# Like the real one, it installs nothing if one name is unknown.
APT_GET = r"""
[[ $1 == install ]] || exit 0
names=()
for word in "${@:2}"; do [[ $word == -* || $word == *=* ]] || names+=("$word"); done
for name in "${names[@]}"; do
    [[ -d $TEST_FOLDER/offered/$name ]] || { echo "E: Unable to locate package $name"; exit 100; }
done
for name in "${names[@]}"; do
    cp -r "$TEST_FOLDER/offered/$name/." "$TEST_FOLDER/system"
    echo "$name" >>"$TEST_FOLDER/installed"
done
"""
APT_CACHE = r"""[[ ! -d $TEST_FOLDER/offered/$2 ]] || printf '%s:\n  Installed: (none)\n  Candidate: 1:1.0\n' "$2" """
CLANG = 'echo "$TEST_FOLDER/system/llvm"'
# It makes the targets of each engine that is there, and counts its steps as ninja does.
CMAKE = r"""
build=$TEST_FOLDER/tree/build
if [[ $1 != --build ]]; then
    mkdir -p "$build/libexec/twinsolve"
    rm -f "$build"/left-out-*
    for pair in libfuzzer:clang-22 afl:afl-fuzz; do
        if command -v "${pair#*:}"; then
            touch "$build/libexec/twinsolve/snakes-${pair%:*}"
        else
            echo "The ${pair%:*} targets are left out." >"$build/left-out-${pair%:*}.txt"
        fi
    done
elif [[ ! -e $build/twinsolve ]]; then
    for step in {1..200}; do
        echo "[$step/200 $step.000] Building C object $step.o"
        ((step != 50)) || echo "[7/7 0.900] Linking the inner build's last program"
    done
    [[ ! -e $TEST_FOLDER/broken ]] || { echo "error: expected ';'"; exit 1; }
    cp "$TEST_FOLDER/twinsolve" "$build"
fi
"""


class Setup(Case):
    def setUp(self):
        super().setUp()
        for name in ("run", "scripts/needs.sh", "scripts/tour"):
            self.write(f"tree/{name}", (ROOT / name).read_text()).chmod(0o755)
        for name, body in {"apt-get": APT_GET, "apt-cache": APT_CACHE, "cmake": CMAKE, "sudo": 'exec "$@"',
                           "gcc": "", "g++": "", "ninja": "", "pkg-config": ""}.items():
            self.script(f"system/bin/{name}", body)
        for name in REAL_TOOLS:
            (self.folder / "system/bin" / name).symlink_to(shutil.which(name))
        self.script("twinsolve", 'echo "$*" >>"$TEST_FOLDER/commands"')
        self.write("installed", "")
        self.path = {"PATH": str(self.folder / "system/bin")}

    def script(self, name, body):
        self.write(name, f"#!/usr/bin/env bash\n{body}\n").chmod(0o755)

    def offer(self, afl=True):
        self.script("offered/clang-22/bin/clang-22", CLANG)
        self.write("offered/libclang-rt-22-dev/llvm/lib/linux/libclang_rt.fuzzer-x86_64.a", "")
        for name in ("llvm-cov", "llvm-profdata", "llvm-symbolizer"):
            self.script(f"offered/llvm-22/bin/{name}-22", "")
        if afl:
            self.script("offered/afl++/bin/afl-fuzz", "")

    def run_script(self, *arguments, **options):
        return self.call("tree/run", *arguments, env=self.path, **options)

    def lines(self, name):
        return (self.folder / name).read_text().splitlines()

    def test_it_installs_what_is_missing_once(self):
        self.offer()
        self.assertNotIn("Missing", self.run_script("build").err)
        self.assertCountEqual(self.lines("installed"), ["clang-22", "libclang-rt-22-dev", "llvm-22", "afl++"])
        again = self.run_script("build")
        self.assertEqual((again.out, again.err), ("", ""))

    def assert_tour(self, campaigns, left_out):
        result = self.run_script()
        commands = self.lines("commands")
        self.assertEqual([commands[0], commands[-1]], ["replay" if campaigns else "replay --no-sanitizers", "bench"])
        self.assertEqual([command.partition("--engine ")[2] for command in commands[1:-1]], campaigns)
        for engine in ("libfuzzer", "afl"):
            self.assertEqual(f"LEFT OUT: fuzzing with {engine}" in result.out, engine in left_out)
            self.assertEqual(f"The {engine} targets are left out" in result.err, engine in left_out)

    def test_the_tour_uses_both_engines(self):
        self.offer()
        self.assert_tour([""], [])

    def test_the_tour_goes_on_with_libfuzzer_alone(self):
        self.offer(afl=False)
        self.assert_tour(["libfuzzer"], ["afl"])
        self.assertIn("afl++", self.run_script("test", code=3).err)

    def test_the_tour_goes_on_with_no_apt_and_no_engine(self):
        (self.folder / "system/bin/apt-get").unlink()
        self.assert_tour([], ["libfuzzer", "afl"])

    def test_an_engine_that_comes_later_is_built(self):
        self.run_script("build")
        self.offer()
        self.run_script("fuzz")
        self.assertTrue((self.folder / "tree/build/libexec/twinsolve/snakes-afl").exists())

    def test_a_missing_compiler_stops_it(self):
        (self.folder / "system/bin/gcc").unlink()
        self.assertIn("not installable here: gcc", self.run_script("solve", code=3).err)

    def test_a_log_gets_a_line_for_each_tenth_of_the_build(self):
        result = self.run_script("solve")
        percents = [line.split()[1] for line in result.err.splitlines() if line.startswith("Building: ")]
        self.assertEqual(percents, [f"{percent}%" for percent in range(0, 101, 10)])
        self.assertEqual(result.out, "")

    def test_a_terminal_gets_one_line_that_is_rewritten(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen(["tree/run", "solve"], cwd=self.folder, env=self.environment(self.path), stderr=theirs):
            os.close(theirs)
            shown = b""
            try:
                while piece := os.read(ours, 4096):
                    shown += piece
            except OSError:  # the other end has closed
                pass
        self.assertEqual((shown.count(b"\rBuilding: "), shown.count(b"\n")), (200, 1))

    def test_a_failed_build_shows_its_log(self):
        self.write("broken", "")
        self.assertIn("error: expected ';'", self.run_script("build", code=3).err)
