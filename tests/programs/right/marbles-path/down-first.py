# Breadth first in the order D, R, U, L, carrying each play as a string.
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
    plays = {start: ""}
    queue = deque([start])
    while queue and len(plays[queue[0]]) < 10:
        state = queue.popleft()
        for letter, step in zip("DRUL", (m, 1, -m, -1)):
            r, b = tilt(*state, step)
            if b == hole or (r, b) in plays:
                continue
            play = plays[r, b] = plays[state] + letter
            if r == hole:
                return f"{len(play)}\n{play}"
            queue.append((r, b))
    return -1


print(solve())
