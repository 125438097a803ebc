// Wrong: compares boxed squares with ==, which works only up to 127.
class Solution {
    public int snakesAndLadders(int[][] board) {
        int n = board.length;
        Integer goal = n * n;
        Map<Integer, Integer> rolls = new HashMap<>(Map.of(1, 0));
        Deque<Integer> queue = new ArrayDeque<>(List.of(1));
        while (!queue.isEmpty()) {
            Integer at = queue.poll();
            if (at == goal) return rolls.get(at);
            for (int next = at + 1; next <= Math.min(at + 6, goal); next++) {
                int row = (next - 1) / n, col = (next - 1) % n;
                int jump = board[n - 1 - row][row % 2 == 0 ? col : n - 1 - col];
                int end = jump == -1 ? next : jump;
                if (rolls.putIfAbsent(end, rolls.get(at) + 1) == null) queue.add(end);
            }
        }
        return -1;
    }
}
