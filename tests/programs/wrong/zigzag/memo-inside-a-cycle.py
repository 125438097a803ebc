# Wrong: remembers a square's result even if a square on the path cut its search short.
class Solution:
    def snakesAndLadders(self, board: List[List[int]]) -> int:
        cells = [-1] + [cell for i, row in enumerate(board[::-1]) for cell in row[::-1 if i % 2 else 1]]
        goal = len(cells) - 1
        memo = {goal: 0}

        def fewest(at: int) -> float:
            if at not in memo:
                memo[at] = inf
                landings = range(at + 1, min(at + 6, goal) + 1)
                memo[at] = 1 + min(fewest(s if cells[s] == -1 else cells[s]) for s in landings)
            return memo[at]

        return -1 if fewest(1) == inf else fewest(1)
