// Halves its visited table by sorting the two cells, so a state hides the one with colours swapped.
#include <algorithm>
#include <bitset>
#include <twinsolve_solver.h>
#include <vector>

int ts_marbles_fewest(const ts_marbles *board) {
    auto tile = [&](int p) { return board->grid[p / 10][p % 10]; };
    auto run = [&](int p, int step) {
        while (tile(p) != 'O' && tile(p + step) != '#')
            p += step;
        return p;
    };
    std::bitset<5050> seen;
    std::vector<std::pair<int, int>> now, then;
    auto visit = [&](int red, int blue) {
        int high = std::max(red, blue), key = high * (high + 1) / 2 + std::min(red, blue);
        if (!seen[key])
            then.emplace_back(red, blue);
        seen[key] = true;
    };
    visit(board->red.row * 10 + board->red.col, board->blue.row * 10 + board->blue.col);
    for (int tilts = 1; !then.empty(); ++tilts) {
        now.swap(then);
        then.clear();
        for (auto state : now)
            for (int step : {-1, 1, -10, 10}) {
                int red = run(state.first, step), blue = run(state.second, step);
                if (tile(blue) == 'O')
                    continue;
                if (tile(red) == 'O')
                    return tilts;
                if (red == blue)
                    ((state.first - state.second) * step < 0 ? red : blue) -= step;
                visit(red, blue);
            }
    }
    return -1;
}
