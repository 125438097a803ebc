// Features and measures of a snakes board. Something "decides" the answer when every shortest
// play needs it, or when a play would be shorter without it.
#include "fuzz/snakes/snakes.h"

#include <stdlib.h>
#include <string.h>

enum { SQUARES = SNAKES_GOAL + 1, FAR = 200, DEPTHS = 20, LENGTHS = 24 };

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
_Static_assert((int)FAMILIES_END <= (int)FEATURES, "too many features");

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

const char *const snakes_measure_names[] = {
    [SNAKES_RIDDEN] = "snake-rides",
    [LADDERS_RIDDEN] = "ladder-rides",
    [ROUTES] = "equal-routes",
    [DECIDING_JUMPS] = "deciding-jumps",
    [DECIDING_ROLLS] = "deciding-rolls",
    [LATENESS] = "late-return",
    [WIDEST_LEVEL] = "wide-search",
    [LONGEST_ROW] = "row-of-jumps",
    [MEASURES] = NULL,
};

struct map {
    const struct snakes_board *board;
    uint8_t order[SQUARES]; // the squares in reach, nearest first
    int count;
    uint8_t depth[SQUARES];   // fewest rolls to stand here
    uint8_t landing[SQUARES]; // fewest rolls to land here
    uint8_t to_go[SQUARES];   // fewest rolls from here, even if a jump starts here
};

static int last_landing(int square) {
    return smaller(square + SNAKES_DIE, SNAKES_GOAL);
}

static void search_forward(struct map *map) {
    memset(map->depth, FAR, SQUARES);
    memset(map->landing, FAR, SQUARES);
    map->depth[SNAKES_START] = 0;
    map->order[0] = SNAKES_START;
    map->count = 1;
    for (int head = 0; head < map->count; head++) {
        int square = map->order[head];
        for (int next = square + 1; next <= last_landing(square); next++) {
            if (map->landing[next] != FAR)
                continue;
            map->landing[next] = (uint8_t)(map->depth[square] + 1);
            uint8_t end = map->board->lands[next];
            if (map->depth[end] == FAR) {
                map->depth[end] = map->landing[next];
                map->order[map->count++] = end;
            }
        }
    }
}

// Needs a legal board, on which at most one jump ends on a square.
static void search_backward(struct map *map) {
    uint8_t source[SQUARES] = {0};
    for (int i = 0; i < snakes_jump_count(map->board); i++)
        source[map->board->jumps[i].to] = map->board->jumps[i].from;
    memset(map->to_go, FAR, SQUARES);
    uint8_t queue[SQUARES] = {SNAKES_GOAL};
    map->to_go[SNAKES_GOAL] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        int square = queue[head];
        const int landings[] = {map->board->lands[square] == square ? square : 0, source[square]};
        for (int i = 0; i < 2; i++)
            for (int from = larger(1, landings[i] - SNAKES_DIE); from < landings[i]; from++)
                if (map->to_go[from] == FAR) {
                    map->to_go[from] = (uint8_t)(map->to_go[square] + 1);
                    queue[tail++] = (uint8_t)from;
                }
    }
}

// What all the shortest plays do with one of their rolls: a square, or DIFFERS.
enum { DIFFERS = FAR };
struct choke {
    uint8_t from, landing;
};

static uint8_t agree(uint8_t so_far, int square) {
    return so_far == 0 || so_far == square ? (uint8_t)square : DIFFERS;
}

static void survey_routes(const struct map *map, struct choke *chokes, struct survey *survey) {
    struct {
        uint64_t routes;
        int snakes, ladders; // the fewest of each that a shortest play rides to get here
    } best[SQUARES] = {[SNAKES_START] = {.routes = 1}};
    for (int i = 0; i < map->count; i++) {
        int square = map->order[i];
        int depth = map->depth[square];
        if (depth + map->to_go[square] != survey->answer || square == SNAKES_GOAL)
            continue;
        feature_add(&survey->features, ON_ROUTE, ROLL_DECIDES,
                    (square - 1) / 4 * DEPTHS + smaller(depth, DEPTHS - 1));
        for (int next = square + 1; next <= last_landing(square); next++) {
            int end = map->board->lands[next];
            if (depth + 1 + map->to_go[end] != survey->answer)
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
    survey->measures[SNAKES_RIDDEN] = best[SNAKES_GOAL].snakes;
    survey->measures[LADDERS_RIDDEN] = best[SNAKES_GOAL].ladders;
    survey->measures[ROUTES] = log_scale(best[SNAKES_GOAL].routes, 0);
    for (int depth = 0; depth < survey->answer; depth++) {
        struct choke choke = chokes[depth];
        if (choke.from == DIFFERS)
            continue;
        // The rolls taken to get here, in quarters of those that an empty board would take.
        survey->measures[LATENESS] = larger(
            survey->measures[LATENESS], 4 * SNAKES_DIE * depth / larger(choke.from, SNAKES_START));
        if (choke.landing == DIFFERS)
            continue;
        survey->measures[DECIDING_ROLLS]++;
        feature_add(&survey->features, ROLL_DECIDES, JUMP_DECIDES,
                    (choke.from - 1) * SNAKES_DIE + choke.landing - choke.from - 1);
    }
}

// Exact at both extremes, and coarse between.
static int length_class(int length) {
    return length <= 8 ? length - 1 : length >= 95 ? length - 74 : 8 + (length - 9) / 7;
}

static void survey_jumps(const struct map *map, const struct choke *chokes, struct survey *survey) {
    const struct snakes_board *board = map->board;
    struct features *features = &survey->features;
    for (int i = 0; i < snakes_jump_count(board); i++) {
        struct jump jump = board->jumps[i];
        int rolls = map->landing[jump.from];
        bool is_ridden = rolls <= survey->answer && chokes[rolls - 1].landing == jump.from;
        if (!is_ridden && rolls + map->to_go[jump.from] >= survey->answer)
            continue;
        bool is_snake = i >= board->ladders;
        int how = 2 * is_snake + is_ridden;
        survey->measures[DECIDING_JUMPS]++;
        feature_add(features, JUMP_DECIDES, END_DECIDES, 4 * (jump.from - 1) + how);
        if (is_ridden)
            feature_add(features, END_DECIDES, PLACE_DECIDES, jump.to - 1);
        feature_add(features, PLACE_DECIDES, LAST_DECIDES, 2 * i + is_ridden);
        if (i == 0 || i == board->ladders)
            feature_add(features, LAST_DECIDES, LENGTH_DECIDES, how);
        if (i == board->ladders - 1 || i == snakes_jump_count(board) - 1)
            feature_add(features, LAST_DECIDES, LENGTH_DECIDES, 4 + how);
        feature_add(features, LENGTH_DECIDES, MEASURE,
                    4 * length_class(abs(jump.to - jump.from)) + how);
    }
}

static void survey_reach(const struct map *map, struct survey *survey) {
    int *measures = survey->measures;
    int met = 0;
    for (int i = 1, width = 0; i < map->count; i++) {
        int square = map->order[i];
        int depth = map->depth[square];
        feature_add(&survey->features, ARRIVAL, ON_ROUTE,
                    (square - 1) * DEPTHS + smaller(depth, DEPTHS) - 1);
        width = depth == map->depth[map->order[i - 1]] ? width + 1 : 1;
        met += depth < survey->answer;
        if (depth < survey->answer)
            measures[WIDEST_LEVEL] = larger(measures[WIDEST_LEVEL], width);
    }
    feature_add(&survey->features, SQUARES_MET, ARRIVAL, met / 4);
    for (int square = 2, row = 0; square < SNAKES_GOAL; square++) {
        bool in_play = map->board->lands[square] != square && map->landing[square] < survey->answer;
        row = in_play ? row + 1 : 0;
        measures[LONGEST_ROW] = larger(measures[LONGEST_ROW], row);
    }
}

void snakes_survey(const ts_board *board, struct survey *survey) {
    struct map map;
    map.board = &board->snakes;
    search_forward(&map);
    int answer = map.depth[SNAKES_GOAL] == FAR ? NO_WIN : map.depth[SNAKES_GOAL];
    *survey = (struct survey){.answer = answer};
    struct features *features = &survey->features;
    // Only a legal board can expose a program, so no other may claim a legal board's features.
    if (!snakes_is_legal(board)) {
        feature_add(features, NOT_LEGAL, LADDER_COUNT, answer + 1);
        return;
    }
    feature_add(features, ANSWER, NOT_LEGAL, answer);
    feature_add(features, LADDER_COUNT, SNAKE_COUNT, map.board->ladders);
    feature_add(features, SNAKE_COUNT, JUMP_COUNT, map.board->snakes);
    feature_add(features, JUMP_COUNT, SQUARES_MET, snakes_jump_count(map.board));

    struct choke chokes[SQUARES] = {{0}};
    search_backward(&map);
    survey_routes(&map, chokes, survey);
    survey_jumps(&map, chokes, survey);
    survey_reach(&map, survey);
    static const int steps[MEASURES] = {1, 1, 2, 1, 1, 2, 3, 1};
    for (int i = 0; i < MEASURES; i++)
        feature_add(features, MEASURE + 22 * i, MEASURE + 22 * (i + 1),
                    survey->measures[i] / steps[i]);
}
