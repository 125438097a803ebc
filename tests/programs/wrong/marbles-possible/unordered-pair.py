# Mistake: keys visited states on the set of two cells, so swapped marbles look already seen.
from collections import deque

n, m = map(int, input().split())
grid = "".join(input().strip() for _ in range(n))
start = (grid.index("R"), grid.index("B"))
hole = grid.index("O")


def roll(cell, step):
    while cell != hole and grid[cell + step] != "#":
        cell += step
    return cell


def tilt(red, blue, step):
    r, b = roll(red, step), roll(blue, step)
    if r == b != hole:
        if (red - blue) * step > 0:
            b -= step
        else:
            r -= step
    return r, b


def solve():
    seen = {frozenset(start)}
    queue = deque([(*start, 0)])
    while queue:
        red, blue, tilts = queue.popleft()
        if tilts == 10:
            break
        for step in (-1, 1, -m, m):
            r, b = tilt(red, blue, step)
            if b == hole:
                continue
            if r == hole:
                return 1
            if frozenset((r, b)) not in seen:
                seen.add(frozenset((r, b)))
                queue.append((r, b, tilts + 1))
    return 0


print(solve())
