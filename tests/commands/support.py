"""What the tests of the commands share. CTest sets TWINSOLVE_BUILD."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TWINSOLVE_BUILD", ROOT / "build"))
PROGRAM = BUILD / "twinsolve"
SANITIZED = BUILD / "sanitized" / "twinsolve"
CORPUS = ROOT / "corpus"
PROBLEMS = ["snakes", "marbles-possible", "marbles-count", "marbles-path", "marbles"]

EXAMPLES = ROOT / "docs/examples"
SNAKES = (EXAMPLES / "snakes.c").read_text()
MAZE = (EXAMPLES / "puzzles/maze.c").read_text()
FEW = CORPUS / "snakes/named"

TWO_TILTS = "5 5\n#####\n#R.B#\n#.###\n#.O.#\n#####\n"
THREE_ROLLS = "2 1\n7 50\n56 94\n40 3\n"


def slow(test):
    """Marks a test that takes many seconds by its nature. tests/CMakeLists.txt leaves it to `./run test --slow`."""
    return test


def snakes_with(statement="", before=""):
    """The example solver, which runs the statement in each call."""
    includes = "".join(f"#include <{name}.h>\n" for name in ("pthread", "stdlib", "string", "time", "unistd"))
    return includes + before + "\n" + changed(SNAKES, "rolls[1] = 0;", "rolls[1] = 0;" + statement)


def changed(text, old, new):
    assert old in text, old
    return text.replace(old, new)


def line_rules(most, move, goal_most=None):
    """Rules whose board is a start and a goal, up to `most`. The move is an expression of x and of `move`, which is a or b."""
    return f"""#include <twinsolve_puzzle.h>
        struct ts_puzzle {{ int from, to; }};
        struct ts_position {{ int x; }};
        TS_PUZZLE("ab");
        static inline int after(int x, char move) {{ return {move}; }}
        void ts_puzzle_format(ts_format *f, struct ts_puzzle *b) {{
            ts_int(f, &b->from, 0, {most}); ts_text(f, " "); ts_int(f, &b->to, 0, {goal_most or most}); ts_text(f, "\\n");
        }}
        ts_outcome ts_puzzle_start(const struct ts_puzzle *b, struct ts_position *at) {{
            return (at->x = b->from) == b->to ? TS_WON : TS_PLAYING;
        }}
        ts_outcome ts_puzzle_move(const struct ts_puzzle *b, struct ts_position *at, char move) {{
            return (at->x = after(at->x, move)) == b->to ? TS_WON : TS_PLAYING;
        }}"""


def line_solver(rules, size, next_stamp="stamp + 1"):
    """A BFS for such rules, which marks positions with a stamp."""
    return f"""#include "{rules}"
        int ts_puzzle_fewest(const struct ts_puzzle *b) {{
            static unsigned marks[{size}], stamp;
            static int queue[{size}];
            stamp = {next_stamp};
            marks[queue[0] = b->from] = stamp;
            for (int moves = 0, head = 0, tail = 1; head < tail; moves++)
                for (int end = tail; head < end; head++) {{
                    if (queue[head] == b->to) return moves;
                    for (char move = 'a'; move <= 'b'; move++) {{
                        int next = after(queue[head], move);
                        if (marks[next] != stamp) marks[queue[tail++] = next] = stamp;
                    }}
                }}
            return -1;
        }}"""


def puzzle_of(problem):
    return problem.split("-")[0]


def named_board(puzzle, name):
    return CORPUS / puzzle / "named" / f"{name}.in"


def split_boards(text):
    boards, lines = [], text.splitlines(keepends=True)
    while lines:
        first, second = map(int, lines[0].split())
        length = 1 + (first if "#" in lines[1] else first + second)
        boards.append("".join(lines[:length]))
        del lines[:length]
    return boards


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("waited in vain")
        time.sleep(0.05)
    return result


def read_json(path):
    return json.loads(path.read_text()) if path.exists() else {}


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    program = PROGRAM

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def environment(self, extra=None):
        # A sanitizer's own exit code would pass for a finding. The end of PATH marks this test's processes, even judged ones.
        return {**os.environ, "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99",
                "PATH": f"{BUILD}/tests/bin:{os.environ['PATH']}:{self.folder}/mark", "TEST_FOLDER": str(self.folder), **(extra or {})}

    def call(self, *command, code=0, input="", env=None, **options):
        result = subprocess.run(
            [str(word) for word in command], cwd=self.folder, env=self.environment(env),
            input=input.encode() if isinstance(input, str) else input, capture_output=True,
            timeout=900, **options)
        result.out = result.stdout.decode(errors="replace")
        result.err = result.stderr.decode(errors="replace")
        if code is not None:
            self.assertEqual(result.returncode, code, f"{command}\n{result.out}\n{result.err}")
        return result

    def twinsolve(self, *arguments, **options):
        return self.call(self.program, *arguments, **options)

    def reproduces(self, text, **options):
        """The first command that this output gives for reproducing a failure fails too."""
        self.assertIn("To reproduce: ", text)
        self.call(*shlex.split(text.split("To reproduce: ")[1].splitlines()[0]), code=1, **options)

    def start(self, *arguments, env=None):
        process = subprocess.Popen(
            [str(word) for word in (self.program, *arguments)], cwd=self.folder, text=True,
            env=self.environment(env), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def copy_puzzles(self):
        shutil.copytree(EXAMPLES / "puzzles", self.folder, dirs_exist_ok=True)
        for name in ("tiles.c", "tiles_solver.c"):
            shutil.copy(ROOT / "tests/programs/rules" / name, self.folder)

    def git(self, *words):
        return self.call("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "protocol.file.allow=always", *words)

    def own_processes(self):
        """The ids and names of the processes that this test started, at any remove."""
        found = {}
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                if re.search(f"[=:]{self.folder}(/mark)?\0".encode(), (entry / "environ").read_bytes()):
                    found[int(entry.name)] = (entry / "comm").read_text().strip()
            except OSError:
                pass
        return found

    def planted_bugs(self, puzzle):
        return [line.split()[1] for line in self.twinsolve("mutants", puzzle, "--list").out.splitlines()]
