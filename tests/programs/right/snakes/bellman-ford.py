# Bellman-Ford, backward from square 100.
import sys

_, _, *ends = map(int, sys.stdin.read().split())
jump = dict(zip(ends[::2], ends[1::2]))
left = [1000] * 100 + [0]
changed = True
while changed:
    changed = False
    for here in range(99, 0, -1):
        best = 1 + min(left[jump.get(s, s)] for s in range(here + 1, min(here + 7, 101)))
        if best < left[here]:
            left[here], changed = best, True
print(left[1])
