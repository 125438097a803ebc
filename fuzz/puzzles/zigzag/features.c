// Features and measures of a zigzag board. A roll "decides" the answer when every shortest play
// makes it, and a jump is "in the way" when a play would be shorter without it.
#include "fuzz/puzzles/zigzag/zigzag.h"

enum { SIDES = ZIGZAG_MOST_SIDE + 1, SCALE = 20 };

// The first four are kinds of roll, and measure the fewest of them in any shortest play.
enum measure {
    SNAKES_RIDDEN,
    LADDERS_RIDDEN,
    STOPS_ON_A_START, // rides that end where another jump starts
    RETURNS,          // rides from a square that could be stood on sooner
    KINDS_OF_ROLL,
    JUMPS_IN_THE_WAY = KINDS_OF_ROLL,
    TEMPTING_CHAINS, // jumps where going on by the next jump would make a play shorter
    DECIDING_ROLLS,
    WIDEST_LEVEL,
    ROLLS,
    MEASURES,
};
static_assert((int)MEASURES <= (int)MEASURES_MAX, "too many measures");

enum family {
    ANSWER = 0,
    SIDE = ANSWER + 64,                   // by answer
    SIDE_AND_MEASURE = SIDE + SIDES * 11, // each measure that is not 0
    CYCLE =
        SIDE_AND_MEASURE + SIDES * MEASURES, // a landing's cycle, by length; whether there is a win
    ROLL_DECIDES = CYCLE + 2 * 5,            // square, sixteen to a step; pips
    LAST_ROLL = ROLL_DECIDES + 26 * DIE_FACES,  // odd side; pips; by a ladder
    JUMP_DECIDES = LAST_ROLL + 4 * DIE_FACES,   // odd side; either end's row and column; how
    MEASURE = JUMP_DECIDES + 2 * 2 * 4 * 3 * 3, // each measure's value
    FAMILIES_END = MEASURE + MEASURES * SCALE,
};
static_assert((int)FAMILIES_END <= (int)FEATURES, "too many features");

const struct feature_family zigzag_families[] = {
    {"answer", ANSWER},
    {"side", SIDE},
    {"cycle", CYCLE},
    {"deciding-roll", ROLL_DECIDES},
    {"deciding-jump", JUMP_DECIDES},
    {"extreme", MEASURE},
    {0},
};

enum how { LADDER_RIDDEN, SNAKE_RIDDEN, IN_THE_WAY };

// Mistakes in the numbering show at the board's edges and in every other row.
static void note_jump(const struct map *map, int start, enum how how, struct feature_set *set) {
    for (int is_end = 0; is_end < 2; is_end++) {
        int place = (is_end ? map->lands[start] : start) - 1;
        int row = place / map->side;
        int along = place % map->side;
        int row_class = row == 0 ? 2 : row == map->side - 1 ? 3 : row % 2;
        int column_class = along == 0 ? 0 : along == map->side - 1 ? 1 : 2;
        feature_add(set, JUMP_DECIDES, MEASURE,
                    (((map->side % 2 * 2 + is_end) * 4 + row_class) * 3 + column_class) * 3 +
                        (int)how);
    }
}

// What the shortest plays do with one of their rolls: in how many ways, and the last way found.
struct choke {
    short ways, from, landing;
};

static void follow_shortest_plays(const struct map *map, struct choke *chokes, int *measures) {
    short fewest[ZIGZAG_SQUARES][KINDS_OF_ROLL];
    for (int square = 0; square <= map->goal; square++)
        for (int kind = 0; kind < KINDS_OF_ROLL; kind++)
            fewest[square][kind] = square == FIRST_SQUARE ? 0 : FAR;

    int answer = map->depth[map->goal];
    for (int i = 0; i < map->count; i++) {
        int square = map->order[i];
        int depth = map->depth[square];
        if (depth + map->to_go[square] != answer)
            continue;
        for (int next = square + 1; next <= last_landing(map, square); next++) {
            int end = map->lands[next];
            if (depth + 1 + map->to_go[end] != answer)
                continue;
            chokes[depth] =
                (struct choke){(short)(chokes[depth].ways + 1), (short)square, (short)next};
            const bool is_of[KINDS_OF_ROLL] = {
                [SNAKES_RIDDEN] = (end < next),
                [LADDERS_RIDDEN] = (end > next),
                [STOPS_ON_A_START] = map->lands[end] != end,
                [RETURNS] = end != next && map->depth[next] <= depth + 1,
            };
            for (int kind = 0; kind < KINDS_OF_ROLL; kind++)
                fewest[end][kind] =
                    (short)smaller(fewest[end][kind], fewest[square][kind] + is_of[kind]);
        }
    }
    for (int kind = 0; kind < KINDS_OF_ROLL; kind++)
        measures[kind] = fewest[map->goal][kind];
}

static void note_deciding_rolls(const struct map *map, struct features *features) {
    struct choke chokes[ZIGZAG_SQUARES] = {{0}};
    follow_shortest_plays(map, chokes, features->measures);
    for (int depth = 0; depth < features->answer; depth++) {
        struct choke choke = chokes[depth];
        if (choke.ways != 1)
            continue;
        int pips = choke.landing - choke.from;
        int end = map->lands[choke.landing];
        features->measures[DECIDING_ROLLS]++;
        feature_add(&features->set, ROLL_DECIDES, LAST_ROLL,
                    choke.from / 16 * DIE_FACES + pips - 1);
        if (end == map->goal)
            feature_add(&features->set, LAST_ROLL, JUMP_DECIDES,
                        (map->side % 2 * DIE_FACES + pips - 1) * 2 + (end != choke.landing));
        if (end != choke.landing)
            note_jump(map, choke.landing, end > choke.landing ? LADDER_RIDDEN : SNAKE_RIDDEN,
                      &features->set);
    }
}

// The length of the cycle of jumps through this start, if it is 1 to 4, or else 0.
static int cycle_length(const struct map *map, int start) {
    int square = start;
    for (int length = 1; length <= 4; length++) {
        square = map->lands[square];
        if (square == start)
            return length;
    }
    return 0;
}

static void note_jumps_met(const ts_board *board, const struct map *map,
                           struct features *features) {
    int answer = map->depth[map->goal];
    for (int start = FIRST_SQUARE; start < map->goal; start++) {
        int rolls = map->landing[start];
        if (rolls >= answer || zigzag_cell(board, start) == NO_JUMP)
            continue;
        feature_add(&features->set, CYCLE, ROLL_DECIDES,
                    2 * cycle_length(map, start) + (answer != FAR));
        features->measures[TEMPTING_CHAINS] +=
            rolls + map->to_go[map->lands[map->lands[start]]] < answer;
        if (rolls + map->to_go[start] < answer) {
            features->measures[JUMPS_IN_THE_WAY]++;
            note_jump(map, start, IN_THE_WAY, &features->set);
        }
    }
}

void zigzag_features(const ts_board *board, struct features *features) {
    struct map map;
    int answer = map_squares(&as_zigzag(board)->dice_board, &map);
    int rolls = larger(answer, 0);
    *features = (struct features){.answer = answer, .measure_count = MEASURES};
    features->measures[ROLLS] = rolls;
    features->measures[WIDEST_LEVEL] = widest_level(&map);
    if (answer != NO_WIN)
        note_deciding_rolls(&map, features);
    note_jumps_met(board, &map, features);

    struct feature_set *set = &features->set;
    feature_add(set, ANSWER, SIDE, log_scale((uint64_t)rolls, 3));
    feature_add(set, SIDE, SIDE_AND_MEASURE, map.side * 11 + log_scale((uint64_t)rolls, 0));
    for (int i = 0; i < MEASURES; i++) {
        if (features->measures[i] > 0)
            feature_add(set, SIDE_AND_MEASURE, CYCLE, map.side * MEASURES + i);
        feature_add(set, MEASURE + SCALE * i, MEASURE + SCALE * (i + 1),
                    log_scale((uint64_t)features->measures[i], 1));
    }
}
