// Mistake: never uses a direction more than four times in a play, though ten tilts may need five.
#include <array>
#include <iostream>
#include <string>

std::string grid, play, best;
int steps[4], hole;
std::array<int, 4> used;

int roll(int cell, int step) {
    while (cell != hole && grid[cell + step] != '#')
        cell += step;
    return cell;
}

void search(int red, int blue, int last) {
    if (play.size() >= (best.empty() ? 10 : best.size() - 1))
        return;
    for (int d = 0; d < 4; d++) {
        if (d / 2 == last || used[d] == 4)
            continue;
        int r = roll(red, steps[d]), b = roll(blue, steps[d]);
        if (b == hole)
            continue;
        if (r == hole) {
            best = play + "LRUD"[d];
            return;
        }
        if (r == b)
            ((red - blue) * steps[d] > 0 ? b : r) -= steps[d];
        play += "LRUD"[d];
        used[d]++;
        search(r, b, d / 2);
        used[d]--;
        play.pop_back();
    }
}

int main() {
    int n, m;
    std::cin >> n >> m;
    for (std::string row; n-- && std::cin >> row;)
        grid += row;
    steps[0] = -1, steps[1] = 1, steps[2] = -m, steps[3] = m;
    hole = grid.find('O');
    search(grid.find('R'), grid.find('B'), -1);
    if (best.empty())
        std::cout << "-1\n";
    else
        std::cout << best.size() << "\n" << best << "\n";
}
