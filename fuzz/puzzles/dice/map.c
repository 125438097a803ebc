#include "fuzz/puzzles/dice/dice.h"

static void search_forward(struct map *map) {
    map->depth[FIRST_SQUARE] = 0;
    map->order[map->count++] = FIRST_SQUARE;
    for (int head = 0; head < map->count; head++) {
        int square = map->order[head];
        for (int next = square + 1; next <= last_landing(map, square); next++) {
            if (map->landing[next] != FAR)
                continue;
            map->landing[next] = (short)(map->depth[square] + 1);
            int end = map->lands[next];
            if (map->depth[end] == FAR) {
                map->depth[end] = map->landing[next];
                map->order[map->count++] = (short)end;
            }
        }
    }
}

static void search_backward(struct map *map) {
    // For each square, a linked list of the landings that leave you there.
    short first[DICE_MOST_SQUARES + 1] = {0};
    short next[DICE_MOST_SQUARES + 1] = {0};
    for (int square = FIRST_SQUARE + 1; square <= map->goal; square++) {
        next[square] = first[map->lands[square]];
        first[map->lands[square]] = (short)square;
    }
    short queue[DICE_MOST_SQUARES + 1];
    queue[0] = (short)map->goal;
    map->to_go[map->goal] = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int landing = first[queue[head]]; landing; landing = next[landing])
            for (int from = larger(FIRST_SQUARE, landing - DIE_FACES); from < landing; from++)
                if (map->to_go[from] == FAR) {
                    map->to_go[from] = (short)(map->to_go[queue[head]] + 1);
                    queue[tail++] = (short)from;
                }
}

int map_squares(const struct dice_board *dice_board, struct map *map) {
    map->lands = dice_board->lands;
    map->side = dice_board->side;
    map->goal = goal_of(dice_board);
    map->count = 0;
    for (int square = 0; square <= map->goal; square++)
        map->depth[square] = map->landing[square] = map->to_go[square] = FAR;
    search_forward(map);
    search_backward(map);
    return map->depth[map->goal] == FAR ? NO_WIN : map->depth[map->goal];
}

int widest_level(const struct map *map) {
    int widest = 0;
    for (int i = 1, width = 0; i < map->count && map->depth[map->order[i]] < map->depth[map->goal];
         i++) {
        width = map->depth[map->order[i]] == map->depth[map->order[i - 1]] ? width + 1 : 1;
        widest = larger(widest, width);
    }
    return widest;
}
