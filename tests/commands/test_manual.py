"""The manual's walks run from top to bottom, in one folder, as they are printed."""
import re
import shutil

from support import EXAMPLES, ROOT, Case, slow


def steps_of(page):
    """Each command, with the output that is printed under it."""
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", (ROOT / "docs" / page).read_text()):
        if language == "sh":
            yield from ((line, "") for line in block.splitlines())
        elif not language:
            yield from re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block)


def words_of(text):
    """Without the figures, which differ from run to run."""
    return " ".join(re.sub(r"\d[\d,.]*", "0", text).split())


class Manual(Case):
    @slow
    def test_your_puzzle_and_then_your_solver(self):
        self.copy_puzzles()
        shutil.copy(EXAMPLES / "snakes.c", self.folder)
        self.write("mine.c", re.search(r"(?s)```c\n(.*?)```", (ROOT / "docs/own-solver.md").read_text())[1])
        self.walk([*steps_of("your-puzzle.md"), *steps_of("own-solver.md")], 15)

    @slow
    def test_rush_hour(self):
        for name in ("rush.c", "rush.in", "rush_solver.c"):
            shutil.copy(EXAMPLES / "puzzles" / name, self.folder)
        self.walk(list(steps_of("rush-hour.md")), 6)

    def walk(self, steps, least):
        self.assertGreater(len(steps), least)
        for command, printed in steps:
            failure = re.match("FINDING|FAILED", printed)
            text = self.call("bash", "-ec", command, code=1 if failure else 0,
                             env={"PATH": f"{self.program.parent}:{self.environment()['PATH']}"}).out
            if printed:
                self.assertIn(failure[0] if failure else words_of(printed.replace("...\n", "").splitlines()[0]), words_of(text), command)
