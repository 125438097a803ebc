"""What the tests of judge share."""

from support import Case

# Every step's time grows with --time, so a count ends each test and a busy machine changes nothing.
AMPLE_SECONDS = 800


class JudgeCase(Case):
    def run_judge(self, problem, *arguments, **options):
        return self.twinsolve("judge", problem, "--time", AMPLE_SECONDS, *arguments, **options)
