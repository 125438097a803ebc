// Mistake: never rides snakes on two rolls running, assuming that going back twice cannot pay off.
#include <iostream>
#include <numeric>
#include <vector>

struct State {
    int square, rolls;
    bool slid;
};

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<int> to(101);
    std::iota(to.begin(), to.end(), 0);
    for (int i = 0; i < n + m; i++) {
        int a, b;
        std::cin >> a >> b;
        to[a] = b;
    }
    bool seen[101][2] = {};
    std::vector<State> queue{{1, 0, false}};
    for (size_t i = 0; i < queue.size(); i++) {
        State here = queue[i];
        if (here.square == 100) {
            std::cout << here.rolls << "\n";
            return 0;
        }
        for (int land = here.square + 1; land <= here.square + 6 && land <= 100; land++) {
            bool slid = to[land] < land;
            if ((slid && here.slid) || seen[to[land]][slid])
                continue;
            seen[to[land]][slid] = true;
            queue.push_back({to[land], here.rolls + 1, slid});
        }
    }
    std::cout << "-1\n";
}
