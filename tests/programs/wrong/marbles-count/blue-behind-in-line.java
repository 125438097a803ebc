// Mistake: rejects a win whenever blue is behind red in the same line, even with a wall between.
import java.util.*;

public class Main {
    static String grid = "";
    static int hole;

    static int roll(int cell, int step) {
        while (cell != hole && grid.charAt(cell + step) != '#') cell += step;
        return cell;
    }

    static int solve(int m) {
        boolean[][] seen = new boolean[100][100];
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {grid.indexOf('R'), grid.indexOf('B'), 0});
        while (!queue.isEmpty() && queue.peek()[2] < 10) {
            int[] s = queue.poll();
            for (int step : new int[] {-1, 1, -m, m}) {
                int r = roll(s[0], step), b = roll(s[1], step);
                boolean behind = (s[0] - s[1]) * step > 0;
                boolean inLine = Math.abs(step) == 1 ? s[0] / m == s[1] / m : s[0] % m == s[1] % m;
                if (b == hole || (r == hole && inLine && behind)) continue;
                if (r == hole) return s[2] + 1;
                if (r == b) {
                    if (behind) b -= step;
                    else r -= step;
                }
                if (!seen[r][b]) queue.add(new int[] {r, b, s[2] + 1});
                seen[r][b] = true;
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        for (int i = 0; i < n; i++) grid += in.next();
        hole = grid.indexOf('O');
        System.out.println(solve(m));
    }
}
