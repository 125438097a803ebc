// Depth first, revisiting a state whenever it is reached sooner; the leading marble rolls first.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>

std::string grid;
std::map<std::pair<int, int>, int> soonest;
int width, best = 100000;

// The cell where a marble stops, or -1 if it falls.
int roll(int cell, int other, int step) {
    while (grid[cell + step] != '#' && cell + step != other) {
        cell += step;
        if (grid[cell] == 'O')
            return -1;
    }
    return cell;
}

void search(int red, int blue, int tilts) {
    auto [entry, fresh] = soonest.try_emplace({red, blue}, tilts);
    if (tilts >= best || (!fresh && entry->second <= tilts))
        return;
    entry->second = tilts;
    for (int step : {-width, width, -1, 1}) {
        int r, b;
        if ((red - blue) * step > 0) {
            r = roll(red, blue, step);
            b = roll(blue, r, step);
        } else {
            b = roll(blue, red, step);
            r = roll(red, b, step);
        }
        if (b < 0)
            continue;
        if (r < 0)
            best = std::min(best, tilts + 1);
        else
            search(r, b, tilts + 1);
    }
}

int main() {
    int height;
    std::cin >> height >> width;
    for (std::string row; height-- && std::cin >> row;)
        grid += row;
    search(grid.find('R'), grid.find('B'), 0);
    std::cout << (best == 100000 ? -1 : best) << "\n";
}
