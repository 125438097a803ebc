// Wrong: A* whose estimate, a sixth of the way left, is too high where there is a ladder.
class Solution {
  public:
    int snakesAndLadders(vector<vector<int>> &board) {
        int n = board.size(), goal = n * n;
        vector<int> best(goal + 1, INT_MAX);
        set<pair<int, int>> open{{0, 1}};
        best[1] = 0;
        while (!open.empty()) {
            int at = open.begin()->second;
            open.erase(open.begin());
            if (at == goal)
                return best[at];
            for (int next = at + 1; next <= min(at + 6, goal); next++) {
                int row = (next - 1) / n, col = (next - 1) % n;
                int jump = board[n - 1 - row][row % 2 ? n - 1 - col : col];
                int end = jump == -1 ? next : jump;
                if (best[at] + 1 < best[end]) {
                    best[end] = best[at] + 1;
                    open.insert({best[end] + (goal - end) / 6, end});
                }
            }
        }
        return -1;
    }
};
