# For jugs.c. It is right; with an argument, it does not forget what it saw in an earlier case.
import itertools
import sys

seen = set()
for case in itertools.count(1):
    one, two, amount = map(int, input().split())
    if amount == 0:
        break
    if len(sys.argv) == 1:
        seen.clear()
    level, moves = {(0, 0)}, 0
    while level and not any(amount in jugs for jugs in level):
        seen |= level
        level = {after for a, b in level for after in (
            (one, b), (a, two), (0, b), (a, 0), (max(a + b - two, 0), min(a + b, two)), (min(a + b, one), max(a + b - one, 0)))} - seen
        moves += 1
    print(f"Case {case}: {moves if level else -1}")
