# A whole program for maze.c. It looks for the goal only after a step, so it misses a start that is one.
import sys
from collections import deque


def fewest_cells(grid: list[str]) -> int:
    rows, cols = len(grid), len(grid[0])
    cells = {(0, 0, 0): 1}
    queue = deque(cells)
    while queue:
        row, col, broken = at = queue.popleft()
        for r, c in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            if 0 <= r < rows and 0 <= c < cols:
                if (r, c) == (rows - 1, cols - 1):
                    return cells[at] + 1
                step = (r, c, broken + int(grid[r][c]))
                if step[2] <= 1 and step not in cells:
                    cells[step] = cells[at] + 1
                    queue.append(step)
    return -1


print(fewest_cells(sys.stdin.read().split()[2:]))
