// Right, with standard containers, and with both of the marbles functions.
#include <climits>
#include <cstring>
#include <queue>
#include <string>
#include <twinsolve_solver.h>
#include <unordered_set>

namespace {
struct State {
    int red, blue;
    std::string play;
};
} // namespace

int ts_marbles_play(const ts_marbles *board, int limit, char *play) {
    const int hole = board->hole.row * 16 + board->hole.col, steps[] = {-1, 1, -16, 16};
    auto roll = [&](int cell, int step) {
        while (cell != hole && board->grid[(cell + step) / 16][(cell + step) % 16] != '#')
            cell += step;
        return cell;
    };
    std::unordered_set<int> seen;
    std::queue<State> open;
    open.push({board->red.row * 16 + board->red.col, board->blue.row * 16 + board->blue.col, ""});
    for (; !open.empty() && int(open.front().play.size()) < limit; open.pop())
        for (int way = 0; way < 4; ++way) {
            const State &old = open.front();
            const int step = steps[way];
            State now{roll(old.red, step), roll(old.blue, step), old.play + "LRUD"[way]};
            if (now.blue == hole)
                continue;
            if (now.red == hole)
                return int(std::strlen(std::strcpy(play, now.play.c_str())));
            if (now.red == now.blue)
                ((old.red - old.blue) * step < 0 ? now.red : now.blue) -= step;
            if (seen.insert(now.red << 8 | now.blue).second)
                open.push(std::move(now));
        }
    return -1;
}

int ts_marbles_fewest(const ts_marbles *board) {
    char play[4097];
    return ts_marbles_play(board, INT_MAX, play);
}
