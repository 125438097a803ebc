// Tries every play of up to ten tilts that changes axis at each tilt.
#include <algorithm>
#include <iostream>
#include <string>

std::string grid;
int width, hole;

int roll(int cell, int step) {
    while (cell != hole && grid[cell + step] != '#')
        cell += step;
    return cell;
}

int search(int red, int blue, int axis, int tilts) {
    int best = 11;
    if (tilts > 10)
        return best;
    for (int step : {axis, -axis}) {
        int r = roll(red, step), b = roll(blue, step);
        if (b == hole)
            continue;
        if (r == hole)
            return tilts;
        if (r == b)
            ((red - blue) * step > 0 ? b : r) -= step;
        best = std::min(best, search(r, b, width + 1 - axis, tilts + 1));
    }
    return best;
}

int main() {
    int height;
    std::cin >> height >> width;
    for (std::string row; height-- && std::cin >> row;)
        grid += row;
    hole = grid.find('O');
    int red = grid.find('R'), blue = grid.find('B');
    int best = std::min(search(red, blue, 1, 1), search(red, blue, width, 1));
    std::cout << (best > 10 ? -1 : best) << "\n";
}
