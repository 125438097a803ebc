// Wrong for tolls.c: it marks the cells that it has settled with a stamp of one byte.
#include "tolls.c"

int ts_puzzle_fewest(const struct ts_puzzle *board) {
    static unsigned char stamp, settled[36];
    int costs[36] = {0}, cells = board->rows * board->cols;
    stamp++;
    for (int cell = 1; cell < cells; cell++)
        costs[cell] = 999;
    for (int round = 0; round < cells; round++) {
        int next = cells - 1;
        for (int cell = 0; cell < cells; cell++)
            if (settled[cell] != stamp && costs[cell] < costs[next])
                next = cell;
        settled[next] = stamp;
        for (int way = 0; way < 4; way++) {
            struct ts_position to = {next / board->cols, next % board->cols};
            if (ts_puzzle_move(board, &to, "LRUD"[way]) == TS_LOST)
                continue;
            int cost = costs[next] + board->tolls[to.row][to.col] - '0';
            if (cost < costs[to.row * board->cols + to.col])
                costs[to.row * board->cols + to.col] = cost;
        }
    }
    return costs[cells - 1];
}
