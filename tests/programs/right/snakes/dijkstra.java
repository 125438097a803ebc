// Dijkstra, with a roll costing one and a jump nothing.
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] jump = new int[101];
        for (int left = in.nextInt() + in.nextInt(); left > 0; left--) jump[in.nextInt()] = in.nextInt();
        boolean[] done = new boolean[101];
        PriorityQueue<int[]> heap = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        heap.add(new int[] {0, 1});
        while (heap.peek()[1] != 100) {
            int[] top = heap.poll();
            int cost = top[0], here = top[1];
            if (done[here]) continue;
            done[here] = true;
            if (jump[here] != 0) heap.add(new int[] {cost, jump[here]});
            else for (int s = here + 1; s <= Math.min(here + 6, 100); s++) heap.add(new int[] {cost + 1, s});
        }
        System.out.println(heap.peek()[0]);
    }
}
