# Mistake: prunes a tilt that brings red back to its starting cell, wherever blue now is.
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
    seen = {start}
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
                return tilts + 1
            if (r, b) not in seen and (r != start[0] or r == red):
                seen.add((r, b))
                queue.append((r, b, tilts + 1))
    return -1


print(solve())
