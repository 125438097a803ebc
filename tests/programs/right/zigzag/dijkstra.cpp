// Right: Dijkstra's search, with the usual lines for quick streams and for debugging.
static const auto quick = [] {
    ios::sync_with_stdio(false);
    cout << "starting" << endl;
    return 0;
}();

class Solution {
  public:
    int snakesAndLadders(vector<vector<int>> &board) {
        reverse(board.begin(), board.end());
        vector<int> cells{-1};
        for (size_t row = 0; row < board.size(); row++) {
            if (row % 2)
                reverse(board[row].begin(), board[row].end());
            cells.insert(cells.end(), board[row].begin(), board[row].end());
        }
        int goal = cells.size() - 1;
        vector<int> best(goal + 1, INT_MAX);
        priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> open;
        open.push({best[1] = 0, 1});
        while (!open.empty()) {
            auto [rolls, at] = open.top();
            open.pop();
            cout << at << ' ' << rolls << '\n';
            for (int next = at + 1; next <= min(at + 6, goal); next++) {
                int end = cells[next] < 0 ? next : cells[next];
                if (rolls + 1 < best[end])
                    open.push({best[end] = rolls + 1, end});
            }
        }
        return best[goal] == INT_MAX ? -1 : best[goal];
    }
};
