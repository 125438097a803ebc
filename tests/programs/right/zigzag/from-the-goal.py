# Right: searches backward from the last square.
class Solution:
    def snakesAndLadders(self, board: List[List[int]]) -> int:
        board.reverse()
        cells = [-1, *chain.from_iterable(row[::-1] if i % 2 else row for i, row in enumerate(board))]
        landings = defaultdict(list)
        for square in range(2, len(cells)):
            landings[square if cells[square] == -1 else cells[square]].append(square)
        rolls = {len(cells) - 1: 0}
        queue = collections.deque(rolls)
        while queue:
            at = queue.popleft()
            print("at", at)
            for landing in landings[at]:
                for before in range(max(1, landing - 6), landing):
                    if before not in rolls:
                        rolls[before] = rolls[at] + 1
                        queue.append(before)
        return rolls.get(1, -1)


if __name__ == "__main__":
    assert Solution().snakesAndLadders(eval(input())) == 4
