// Features and measures of a snakes board. Something "decides" the answer when every shortest
// play needs it, or when a play would be shorter without it.
#include "fuzz/puzzles/snakes/snakes.h"

enum { SQUARES = SNAKES_GOAL + 1, DEPTHS = 20, LENGTHS = 24 };

enum family {
    ANSWER = 0,
    NOT_LEGAL = ANSWER + 32, // by answer
    LADDER_COUNT = NOT_LEGAL + 32,
    SNAKE_COUNT = LADDER_COUNT + 16,
    JUMP_COUNT = SNAKE_COUNT + 16,
    SQUARES_MET = JUMP_COUNT + 31,
    ARRIVAL = SQUARES_MET + 26,             // square, fewest rolls to it
    ON_ROUTE = ARRIVAL + 100 * DEPTHS,      // the same on a best play, four squares to a step
    ROLL_DECIDES = ON_ROUTE + 25 * DEPTHS,  // square, pips
    JUMP_DECIDES = ROLL_DECIDES + 100 * 6,  // start; ladder or snake; ridden or in the way
    END_DECIDES = JUMP_DECIDES + 100 * 4,   // where a ridden jump ends
    PLACE_DECIDES = END_DECIDES + 100,      // place in the whole list; ridden or in the way
    LAST_DECIDES = PLACE_DECIDES + 30 * 2,  // first or last of its kind; kind; how
    LENGTH_DECIDES = LAST_DECIDES + 8,      // length; kind; how
    MEASURE = LENGTH_DECIDES + LENGTHS * 4, // each measure's value
    FAMILIES_END = MEASURE + 8 * 22,
};
static_assert((int)FAMILIES_END <= (int)FEATURES, "too many features");

const struct feature_family snakes_families[] = {
    {"answer", ANSWER},
    {"not-legal", NOT_LEGAL},
    {"jump-count", LADDER_COUNT},
    {"search-size", SQUARES_MET},
    {"arrival", ARRIVAL},
    {"route", ON_ROUTE},
    {"deciding-roll", ROLL_DECIDES},
    {"deciding-jump", JUMP_DECIDES},
    {"place-in-list", PLACE_DECIDES},
    {"jump-length", LENGTH_DECIDES},
    {"extreme", MEASURE},
    {0},
};

enum measure {
    SNAKES_RIDDEN,
    LADDERS_RIDDEN,
    ROUTES,
    DECIDING_JUMPS,
    DECIDING_ROLLS,
    LATENESS,
    WIDEST_LEVEL,
    LONGEST_ROW,
    MEASURES,
};
static_assert((int)MEASURES <= (int)MEASURES_MAX, "too many measures");

// What all the shortest plays do with one of their rolls: a square, or DIFFERS.
enum { DIFFERS = SQUARES };
struct choke {
    uint8_t from, landing;
};

static uint8_t agree(uint8_t so_far, int square) {
    return so_far == 0 || so_far == square ? (uint8_t)square : DIFFERS;
}

static void note_routes(const struct map *map, struct choke *chokes, struct features *features) {
    struct {
        uint64_t routes;
        int snakes, ladders; // the fewest of each that a shortest play rides to get here
    } best[SQUARES] = {[SNAKES_START] = {.routes = 1}};
    for (int i = 0; i < map->count; i++) {
        int square = map->order[i];
        int depth = map->depth[square];
        if (depth + map->to_go[square] != features->answer || square == SNAKES_GOAL)
            continue;
        feature_add(&features->set, ON_ROUTE, ROLL_DECIDES,
                    (square - 1) / 4 * DEPTHS + smaller(depth, DEPTHS - 1));
        for (int next = square + 1; next <= last_landing(map, square); next++) {
            int end = map->lands[next];
            if (depth + 1 + map->to_go[end] != features->answer)
                continue;
            chokes[depth].from = agree(chokes[depth].from, square);
            chokes[depth].landing = agree(chokes[depth].landing, next);
            int snakes = best[square].snakes + (end < next);
            int ladders = best[square].ladders + (end > next);
            bool is_first = best[end].routes == 0;
            best[end].snakes = is_first ? snakes : smaller(snakes, best[end].snakes);
            best[end].ladders = is_first ? ladders : smaller(ladders, best[end].ladders);
            best[end].routes += best[square].routes;
        }
    }
    features->measures[SNAKES_RIDDEN] = best[SNAKES_GOAL].snakes;
    features->measures[LADDERS_RIDDEN] = best[SNAKES_GOAL].ladders;
    features->measures[ROUTES] = log_scale(best[SNAKES_GOAL].routes, 0);
    for (int depth = 0; depth < features->answer; depth++) {
        struct choke choke = chokes[depth];
        if (choke.from == DIFFERS)
            continue;
        // The rolls taken to get here, in quarters of those that an empty board would take.
        features->measures[LATENESS] =
            larger(features->measures[LATENESS],
                   4 * SNAKES_DIE * depth / larger(choke.from, SNAKES_START));
        if (choke.landing == DIFFERS)
            continue;
        features->measures[DECIDING_ROLLS]++;
        feature_add(&features->set, ROLL_DECIDES, JUMP_DECIDES,
                    (choke.from - 1) * SNAKES_DIE + choke.landing - choke.from - 1);
    }
}

// Exact at both extremes, and coarse between.
static int length_class(int length) {
    return length <= 8 ? length - 1 : length >= 95 ? length - 74 : 8 + (length - 9) / 7;
}

static void note_jumps(const struct snakes_board *board, const struct map *map,
                       const struct choke *chokes, struct features *features) {
    struct feature_set *set = &features->set;
    for (int i = 0; i < snakes_jump_count(board); i++) {
        struct jump jump = board->jumps[i];
        int rolls = map->landing[jump.from];
        bool is_ridden = rolls <= features->answer && chokes[rolls - 1].landing == jump.from;
        if (!is_ridden && rolls + map->to_go[jump.from] >= features->answer)
            continue;
        bool is_snake = i >= board->ladders;
        int how = 2 * is_snake + is_ridden;
        features->measures[DECIDING_JUMPS]++;
        feature_add(set, JUMP_DECIDES, END_DECIDES, 4 * (jump.from - 1) + how);
        if (is_ridden)
            feature_add(set, END_DECIDES, PLACE_DECIDES, jump.to - 1);
        feature_add(set, PLACE_DECIDES, LAST_DECIDES, 2 * i + is_ridden);
        if (i == 0 || i == board->ladders)
            feature_add(set, LAST_DECIDES, LENGTH_DECIDES, how);
        if (i == board->ladders - 1 || i == snakes_jump_count(board) - 1)
            feature_add(set, LAST_DECIDES, LENGTH_DECIDES, 4 + how);
        feature_add(set, LENGTH_DECIDES, MEASURE, 4 * length_class(abs(jump.to - jump.from)) + how);
    }
}

static void note_reach(const struct map *map, struct features *features) {
    int *measures = features->measures;
    int met = 0;
    for (int i = 1; i < map->count; i++) {
        int square = map->order[i];
        int depth = map->depth[square];
        feature_add(&features->set, ARRIVAL, ON_ROUTE,
                    (square - 1) * DEPTHS + smaller(depth, DEPTHS) - 1);
        met += depth < features->answer;
    }
    measures[WIDEST_LEVEL] = widest_level(map);
    feature_add(&features->set, SQUARES_MET, ARRIVAL, met / 4);
    for (int square = 2, row = 0; square < SNAKES_GOAL; square++) {
        bool in_play = map->lands[square] != square && map->landing[square] < features->answer;
        row = in_play ? row + 1 : 0;
        measures[LONGEST_ROW] = larger(measures[LONGEST_ROW], row);
    }
}

void snakes_features(const ts_board *board, struct features *features) {
    struct map map;
    struct dice_board dice_board = snakes_dice_board(board);
    int answer = map_squares(&dice_board, &map);
    *features = (struct features){.answer = answer, .measure_count = MEASURES};
    struct feature_set *set = &features->set;
    // Only a legal board can expose a program, so no other may claim a legal board's features.
    if (!snakes_is_legal(board)) {
        feature_add(set, NOT_LEGAL, LADDER_COUNT, answer + 1);
        return;
    }
    feature_add(set, ANSWER, NOT_LEGAL, answer);
    feature_add(set, LADDER_COUNT, SNAKE_COUNT, as_snakes(board)->ladders);
    feature_add(set, SNAKE_COUNT, JUMP_COUNT, as_snakes(board)->snakes);
    feature_add(set, JUMP_COUNT, SQUARES_MET, snakes_jump_count(as_snakes(board)));

    struct choke chokes[SQUARES] = {{0}};
    note_routes(&map, chokes, features);
    note_jumps(as_snakes(board), &map, chokes, features);
    note_reach(&map, features);
    static const int steps[MEASURES] = {1, 1, 2, 1, 1, 2, 3, 1};
    for (int i = 0; i < MEASURES; i++)
        feature_add(set, MEASURE + 22 * i, MEASURE + 22 * (i + 1),
                    features->measures[i] / steps[i]);
}
