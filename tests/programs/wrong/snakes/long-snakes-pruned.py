# Mistake: never rides a snake that drops more than 50 squares, assuming that it cannot pay off.
from collections import deque

n, m = map(int, input().split())
jump = dict(map(int, input().split()) for _ in range(n + m))
dist = {1: 0}
queue = deque([1])
while queue:
    here = queue.popleft()
    for land in range(here + 1, min(here + 6, 100) + 1):
        to = jump.get(land, land)
        if land - to <= 50 and to not in dist:
            dist[to] = dist[here] + 1
            queue.append(to)
print(dist.get(100, -1))
