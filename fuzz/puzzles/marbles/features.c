// Features and measures of a marbles board. A tilt "decides" the answer when every shortest play
// makes it. Those features count twice, within ten tilts and beyond, as the problems do.
#include "fuzz/puzzles/marbles/marbles.h"

enum { CELLS = MARBLES_INNER * MARBLES_INNER, STATES = CELLS * CELLS, DEPTHS = 12, SCALE = 20 };

enum family {
    ANSWER = 0,
    SHAPE = ANSWER + 100,               // rows, columns; won within ten tilts or not
    STATES_MET = SHAPE + 64 * 2,        // their number; won within ten, beyond or never
    DEEPEST_LOSS = STATES_MET + 40 * 3, // how deep a search runs that finds no win
    RED_ARRIVAL = DEEPEST_LOSS + 24,    // cell, fewest tilts to it
    BLUE_ARRIVAL = RED_ARRIVAL + CELLS * DEPTHS,
    START = BLUE_ARRIVAL + CELLS * DEPTHS, // piece, cell
    MEASURE = START + 3 * CELLS,           // each measure's value; within ten or not
    EARLY_LOSS = MEASURE + 7 * SCALE * 2,  // before the win: direction; blue alone, first or last
    STOP_DECIDES = EARLY_LOSS + 4 * 3 * 2, // marble, cell, direction
    SLIDE_DECIDES = STOP_DECIDES + 2 * CELLS * 4 * 2,  // marble, length, direction
    COLLISION_DECIDES = SLIDE_DECIDES + 2 * 8 * 4 * 2, // front marble, gap, direction
    FALL_DECIDES = COLLISION_DECIDES + 2 * 8 * 4 * 2,  // red's run to the hole, direction
    NEAR_FALL_DECIDES = FALL_DECIDES + 8 * 4 * 2, // blue stops beside the hole: side, direction
    SEGMENT = NEAR_FALL_DECIDES + 4 * 4 * 2,      // piece, axis, runs of floor before its own
    FAMILIES_END = SEGMENT + 3 * 2 * 32,
};
static_assert((int)FAMILIES_END <= (int)FEATURES, "too many features");

const struct feature_family marbles_families[] = {
    {"answer", ANSWER},
    {"shape", SHAPE},
    {"search-size", STATES_MET},
    {"deep-loss", DEEPEST_LOSS},
    {"arrival", RED_ARRIVAL},
    {"start-cell", START},
    {"extreme", MEASURE},
    {"blue-falls", EARLY_LOSS},
    {"deciding-stop", STOP_DECIDES},
    {"slide-length", SLIDE_DECIDES},
    {"collision", COLLISION_DECIDES},
    {"last-run", FALL_DECIDES},
    {"near-fall", NEAR_FALL_DECIDES},
    {"segment", SEGMENT},
    {0},
};

enum measure {
    SEARCH_SIZE,
    WIDEST_LEVEL,
    COLLISIONS,
    LONG_SLIDES,
    RED_STILL,
    TRAPS,
    ROUTES,
    MEASURES,
};
static_assert((int)MEASURES <= (int)MEASURES_MAX, "too many measures");

static const int STEP[4] = {-1, 1, -MARBLES_INNER, MARBLES_INNER};
enum { WINS = -1, LOSES = -2 };

struct state {
    uint8_t red, blue;
    int16_t depth;
    int16_t next[4]; // a place in the queue, WINS or LOSES
    uint32_t routes; // the shortest plays that go on from here, capped
};

// This runs on every execution, so it slides by table instead of asking the reference.
struct map {
    uint8_t stop[4][CELLS];
    int hole;
    struct state queue[STATES];
    int expanded;
};

static void find_stops(struct map *map, uint64_t walls) {
    for (int direction = 0; direction < 4; direction++)
        for (int i = 0; i < CELLS; i++) {
            int cell = direction % 2 ? CELLS - 1 - i : i; // so that the cell ahead is done first
            int ahead = cell + STEP[direction];
            bool at_edge = (direction < 2 ? i % MARBLES_INNER : i / MARBLES_INNER) == 0;
            bool stops = at_edge || cell == map->hole || walls >> ahead & 1;
            map->stop[direction][cell] = stops ? (uint8_t)cell : map->stop[direction][ahead];
        }
}

struct tilt {
    int red, blue;
    bool collides, red_leads;
};

static inline struct tilt tilt_of(const struct map *map, const struct state *state, int direction) {
    struct tilt tilt = {.red = map->stop[direction][state->red],
                        .blue = map->stop[direction][state->blue],
                        .red_leads = (state->red > state->blue) == direction % 2};
    tilt.collides = tilt.red == tilt.blue && tilt.red != map->hole;
    if (tilt.collides)
        *(tilt.red_leads ? &tilt.blue : &tilt.red) -= STEP[direction];
    return tilt;
}

// Searches to the end of the level that holds the first win.
static int search(struct map *map, const struct marbles_board *board) {
    uint64_t seen[CELLS] = {0};
    int16_t place[CELLS][CELLS];
    struct state *queue = map->queue;
    queue[0] = (struct state){.red = (uint8_t)cell_index(board->red),
                              .blue = (uint8_t)cell_index(board->blue)};
    seen[queue[0].red] = UINT64_C(1) << queue[0].blue;
    place[queue[0].red][queue[0].blue] = 0;
    int answer = NO_WIN;
    int head = 0;
    for (int tail = 1; head < tail && queue[head].depth != answer; head++)
        for (int direction = 0; direction < 4; direction++) {
            struct tilt tilt = tilt_of(map, &queue[head], direction);
            if (tilt.blue == map->hole || tilt.red == map->hole) {
                queue[head].next[direction] = tilt.blue == map->hole ? LOSES : WINS;
                answer = tilt.blue == map->hole ? answer : queue[head].depth + 1;
                continue;
            }
            if (!(seen[tilt.red] >> tilt.blue & 1)) {
                seen[tilt.red] |= UINT64_C(1) << tilt.blue;
                place[tilt.red][tilt.blue] = (int16_t)tail;
                queue[tail++] = (struct state){.red = (uint8_t)tilt.red,
                                               .blue = (uint8_t)tilt.blue,
                                               .depth = (int16_t)(queue[head].depth + 1)};
            }
            queue[head].next[direction] = place[tilt.red][tilt.blue];
        }
    map->expanded = head;
    return answer;
}

static void add_both_ways(struct features *features, int first, int end, int value) {
    bool in_limit = features->answer != NO_WIN && features->answer <= MARBLES_LIMIT;
    feature_add(&features->set, first, end, 2 * smaller(value, (end - first) / 2 - 1) + in_limit);
}

static void note_deciding_tilt(const struct map *map, const struct state *state, int direction,
                               struct features *features) {
    struct tilt tilt = tilt_of(map, state, direction);
    int runs[2] = {(tilt.red - state->red) / STEP[direction],
                   (tilt.blue - state->blue) / STEP[direction]};
    const int ends[2] = {tilt.red, tilt.blue};
    for (int marble = 0; marble < 2; marble++) {
        if (runs[marble] > 0 && ends[marble] != map->hole)
            add_both_ways(features, STOP_DECIDES, SLIDE_DECIDES,
                          (marble * CELLS + ends[marble]) * 4 + direction);
        add_both_ways(features, SLIDE_DECIDES, COLLISION_DECIDES,
                      (marble * 8 + runs[marble]) * 4 + direction);
        features->measures[LONG_SLIDES] += runs[marble] >= MARBLES_INNER - 2;
    }
    if (tilt.collides)
        add_both_ways(features, COLLISION_DECIDES, FALL_DECIDES,
                      (tilt.red_leads * 8 + abs((state->red - state->blue) / STEP[direction])) * 4 +
                          direction);
    if (tilt.red == map->hole)
        add_both_ways(features, FALL_DECIDES, NEAR_FALL_DECIDES, runs[0] * 4 + direction);
    for (int side = 0; side < 4; side++) {
        bool falls_that_way = map->stop[side][tilt.blue] == map->hole;
        if (falls_that_way && tilt.blue + STEP[side] == map->hole)
            add_both_ways(features, NEAR_FALL_DECIDES, SEGMENT, side * 4 + direction);
        features->measures[TRAPS] += state->next[side] == LOSES;
    }
    features->measures[COLLISIONS] += tilt.collides;
    features->measures[RED_STILL] += runs[0] == 0;
}

// Goes back level by level, counting the tilts that shortest plays make at each.
static void note_routes(struct map *map, struct features *features) {
    int choices = 0;
    int last = 0; // four times a place in the queue, plus a direction
    for (int i = map->expanded - 1; i >= 0; i--) {
        struct state *state = &map->queue[i];
        for (int direction = 0; direction < 4; direction++) {
            int next = state->next[direction];
            uint32_t routes = next == WINS;
            if (next >= 0 && map->queue[next].depth > state->depth)
                routes = map->queue[next].routes;
            if (routes == 0)
                continue;
            state->routes = (uint32_t)smaller((int)(state->routes + routes), 1 << 24);
            choices++;
            last = 4 * i + direction;
        }
        if (i == 0 || map->queue[i - 1].depth < state->depth) {
            if (choices == 1)
                note_deciding_tilt(map, &map->queue[last / 4], last % 4, features);
            choices = 0;
        }
    }
    features->measures[ROUTES] = log_scale(map->queue[0].routes, 1);
}

static void note_reach(const struct map *map, struct features *features) {
    uint64_t reached[2] = {0, 0};
    int widest = 0;
    for (int i = 0, width = 0; i < map->expanded; i++) {
        const struct state *state = &map->queue[i];
        const int cells[2] = {state->red, state->blue};
        for (int marble = 0; marble < 2; marble++) {
            if (features->answer != NO_WIN && !(reached[marble] >> cells[marble] & 1))
                feature_add(&features->set, RED_ARRIVAL, START,
                            (marble * CELLS + cells[marble]) * DEPTHS +
                                smaller(log_scale((uint64_t)state->depth, 1), DEPTHS - 1));
            reached[marble] |= UINT64_C(1) << cells[marble];
        }
        width = i > 0 && state->depth == state[-1].depth ? width + 1 : 1;
        widest = larger(widest, width);
        for (int direction = 0; direction < 4; direction++)
            if (state->next[direction] == LOSES && state->depth + 1 != features->answer) {
                struct tilt tilt = tilt_of(map, state, direction);
                add_both_ways(features, EARLY_LOSS, STOP_DECIDES,
                              direction * 3 + (tilt.red == map->hole ? 1 + tilt.red_leads : 0));
            }
    }
    features->measures[SEARCH_SIZE] = map->expanded;
    features->measures[WIDEST_LEVEL] = widest;
}

// Solvers keep tables by run of floor, and only a crowded board reaches the ends of those.
static void note_segments(const ts_board *board, struct feature_set *set) {
    struct marbles_plan plan = marbles_plan_of(board);
    for (int axis = 0; axis < 2; axis++, plan = plan_transposed(plan)) {
        uint64_t floor = ~plan.walls & marbles_inner_cells(plan.rows, plan.cols);
        uint64_t starts = floor & ~(floor << 1 & ~0x0101010101010101U);
        const struct cell pieces[] = {plan.red, plan.blue, plan.hole};
        for (int i = 0; i < 3; i++)
            feature_add(set, SEGMENT, FAMILIES_END,
                        (2 * i + axis) * 32 +
                            __builtin_popcountll(starts << (63 - cell_index(pieces[i]))) - 1);
    }
}

void marbles_features(const ts_board *any, struct features *features) {
    const struct marbles_board *board = as_marbles(any);
    struct map map;
    map.hole = (int)cell_index(board->hole);
    find_stops(&map, board->walls);
    int answer = search(&map, board);
    *features = (struct features){.answer = answer, .measure_count = MEASURES};
    struct feature_set *set = &features->set;
    note_reach(&map, features);

    feature_add(set, ANSWER, SHAPE, answer + 1);
    add_both_ways(features, SHAPE, STATES_MET, (board->rows - 3) * 8 + board->cols - 3);
    int reach = answer == NO_WIN ? 0 : answer <= MARBLES_LIMIT ? 1 : 2;
    feature_add(set, STATES_MET, DEEPEST_LOSS, 3 * log_scale((uint64_t)map.expanded, 2) + reach);
    if (answer == NO_WIN) {
        feature_add(set, DEEPEST_LOSS, RED_ARRIVAL,
                    log_scale((uint64_t)map.queue[map.expanded - 1].depth, 2));
        return;
    }
    const struct cell pieces[] = {board->red, board->blue, board->hole};
    for (int i = 0; i < 3; i++)
        feature_add(set, START, MEASURE, i * CELLS + (int)cell_index(pieces[i]));
    note_segments(any, set);
    note_routes(&map, features);
    for (int i = WIDEST_LEVEL; i < MEASURES; i++)
        add_both_ways(features, MEASURE + 2 * SCALE * i, MEASURE + 2 * SCALE * (i + 1),
                      log_scale((uint64_t)features->measures[i], 1));
}
