# Mistake: overwrites the parent of a state that is still queued, so the play can outgrow the count.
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
    parent, done = {}, set()
    queue = deque([(start, 0)])
    while queue:
        state, tilts = queue.popleft()
        if tilts == 10:
            break
        if state in done:
            continue
        done.add(state)
        for letter, step in zip("LRUD", (-1, 1, -m, m)):
            r, b = tilt(*state, step)
            if b == hole:
                continue
            if r == hole:
                play = letter
                while state != start:
                    state, letter = parent[state]
                    play = letter + play
                return f"{tilts + 1}\n{play}"
            if (r, b) not in done:
                parent[r, b] = (state, letter)
                queue.append(((r, b), tilts + 1))
    return -1


print(solve())
