"""A BFS for maze.c with many mistakes. Given a folder of tests, it prints those that no test exposes."""
import sys
from collections import deque
from pathlib import Path

MISTAKES = """seen-by-cell two-walls no-wall no-up no-left neither-back sides-swapped row-wraps column-wraps
    one-cell-is-lost moves-in-7-bits moves-in-6-bits queue-of-400 queue-of-600 ring-of-32 rows-in-4-bits columns-in-4-bits
    last-row-unread last-column-unread goal-only-after-a-wall goal-only-without-a-wall stack-for-queue wall-costs-two
    no-wall-upward no-wall-leftward no-wall-first no-wall-last side-of-19 stops-at-100 no-win-is-0 wall-must-be-thin""".split()


def cells_walked(grid, mistake):
    rows, cols = len(grid), len(grid[0])
    if mistake == "one-cell-is-lost" and rows * cols == 1:
        return -1
    goal = (cols - 1, rows - 1) if mistake == "sides-swapped" else (rows - 1, cols - 1)
    steps = [step for step, names in (((0, 1), ""), ((1, 0), ""), ((0, -1), "no-left neither-back"), ((-1, 0), "no-up neither-back"))
             if mistake not in names.split()]
    queue, seen, pushed = deque([(0, 0, 0, 1)]), {(0, 0, 0)}, 1
    while queue:
        row, col, broken, cells = queue.pop() if mistake == "stack-for-queue" else queue.popleft()
        if (row, col) == goal and mistake != ("goal-only-without-a-wall" if broken else "goal-only-after-a-wall"):
            return cells % {"moves-in-7-bits": 128, "moves-in-6-bits": 64}.get(mistake, 10**9) + (broken and mistake == "wall-costs-two")
        for down, right in steps if cells < 100 or mistake != "stops-at-100" else ():
            r, c = row + down, col + right
            if mistake == "row-wraps":
                r, c = divmod(r * cols + c, cols)
            r = r % rows if mistake == "column-wraps" else r
            if not (0 <= r < rows and 0 <= c < cols) or (mistake == "side-of-19" and max(r, c) == 19):
                continue
            is_wall = grid[r][c] == "1" and (mistake, r) != ("last-row-unread", rows - 1) and (mistake, c) != ("last-column-unread", cols - 1)
            is_refused = {"no-wall-upward": down < 0, "no-wall-leftward": right < 0, "no-wall-first": cells == 1,
                          "no-wall-last": abs(r - goal[0]) + abs(c - goal[1]) == 1}.get(mistake, False)
            if broken + is_wall > {"two-walls": 2, "no-wall": 0}.get(mistake, 1) or (is_wall and is_refused):
                continue
            if mistake == "wall-must-be-thin" and grid[row][col] == "1" and (0 > row - down or 0 > col - right or row - down >= rows or col - right >= cols or grid[row - down][col - right] == "1"):
                continue
            key = (r % 16 if mistake == "rows-in-4-bits" else r, c % 16 if mistake == "columns-in-4-bits" else c,
                   0 if mistake == "seen-by-cell" else broken + is_wall)
            is_full = pushed == {"queue-of-400": 400, "queue-of-600": 600}.get(mistake) or (mistake, len(queue)) == ("ring-of-32", 32)
            if key not in seen and not is_full:
                seen.add(key)
                queue.append((r, c, broken + is_wall, cells + 1))
                pushed += 1
    return 0 if mistake == "no-win-is-0" else -1


tests = [(path.read_text().split()[2:], int(path.with_suffix(".out").read_text())) for path in sorted(Path(sys.argv[1]).glob("*.in"))]
assert tests and all(cells_walked(grid, None) == answer for grid, answer in tests)
for mistake in MISTAKES:
    count = sum(cells_walked(grid, mistake) != answer for grid, answer in tests)
    if count == 0 or len(sys.argv) > 2:
        print(mistake, count)
