# For flood.c. It is right; with an argument, it looks at every cell again each day.
import sys

rows, cols = map(int, input().split())
width = cols + 1
grid = list("#" * width + "".join(input() + "#" for _ in range(rows)) + "#" * width)
wet = [at for at, cell in enumerate(grid) if cell == "~"]
days = -1
while wet:
    days += 1
    if len(sys.argv) > 1:
        wet = [at for at, cell in enumerate(grid) if cell == "~"]
    reached = []
    for at in wet:
        for beside in (at - 1, at + 1, at - width, at + width):
            if grid[beside] == ".":
                grid[beside] = "~"
                reached.append(beside)
    wet = reached
print(-1 if "." in grid else days)
