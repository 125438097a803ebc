// Right: a queue of the site's own Pair, which marks the squares that it rolls onto.
class Solution {
    public int snakesAndLadders(int[][] board) {
        int n = board.length;
        Set<Integer> rolledOnto = new HashSet<>();
        Queue<Pair<Integer, Integer>> queue = new LinkedList<>();
        queue.add(new Pair<>(1, 0));
        while (!queue.isEmpty()) {
            Pair<Integer, Integer> front = queue.poll();
            int at = front.getKey(), rolls = front.getValue();
            System.out.println(front);
            if (at == n * n) return rolls;
            for (int next = at + 1; next <= Math.min(at + 6, n * n); next++) {
                int row = (next - 1) / n, col = (next - 1) % n;
                int cell = board[n - 1 - row][row % 2 == 0 ? col : n - 1 - col];
                if (rolledOnto.add(next)) queue.add(new Pair<>(cell == -1 ? next : cell, rolls + 1));
            }
        }
        return -1;
    }
}
