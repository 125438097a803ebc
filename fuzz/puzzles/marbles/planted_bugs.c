// Planted bugs: a plain solver that is right until a mistake is switched on.
#include "fuzz/puzzles/marbles/marbles.h"

enum mistake {
    NO_MISTAKE,
    ALLOWS_11,
    ALLOWS_11_IF_FIRST,
    ALLOWS_9,
    DEPTH_22,
    BOTH_FALL_WINS,
    NO_COLLISION,
    VISITED_RED_ONLY,
    DFS_VISITED_FLAG,
    SIDES_SWAPPED,
    BLUE_FALL_ENDS_SEARCH,
    RED_MUST_MOVE,
    SHORT_SLIDE,
    WORD_BOUNDARY,
    TRUNCATED_PACKING,
    SHORT_QUEUE,
};

const struct planted_bug marbles_planted_bugs[] = {
    {"allows-11", "allows an eleventh tilt", ALLOWS_11, IN_UNLIMITED},
    {"allows-11-if-first-in-queue",
     "tests the goal before the limit, so 11 leaks when the winning state heads its level",
     ALLOWS_11_IF_FIRST, IN_UNLIMITED},
    {"allows-9", "stops a tilt early", ALLOWS_9, IN_UNLIMITED},
    {"depth-22", "assumes that no board needs more than 22 tilts", DEPTH_22,
     IN_POSSIBLE | IN_COUNT | IN_PATH},
    {"both-fall-wins", "counts both marbles falling as a win", BOTH_FALL_WINS, 0},
    {"no-collision", "lets the marbles share a cell", NO_COLLISION, 0},
    {"visited-red-only", "keys visited states on red alone", VISITED_RED_ONLY, 0},
    {"dfs-visited-flag",
     "searches depth first with a plain visited flag, which blocks shorter plays", DFS_VISITED_FLAG,
     0},
    {"rows-columns-swapped", "bounds rows by the number of columns, and columns by that of rows",
     SIDES_SWAPPED, 0},
    {"blue-fall-ends-search", "abandons the whole search when blue falls in one branch",
     BLUE_FALL_ENDS_SEARCH, 0},
    {"red-must-move", "skips a tilt that moves only blue", RED_MUST_MOVE, 0},
    {"short-slide", "unrolls a slide six times, and the longest is seven cells", SHORT_SLIDE, 0},
    {"word-boundary", "shifts a 32-bit one in its 64-bit visited words, so blue's cells alias",
     WORD_BOUNDARY, 0},
    {"truncated-packing", "packs row * 10 + column into six bits, so cell 75 looks like 11",
     TRUNCATED_PACKING, 0},
    {"short-queue", "has a queue of 200 states, and drops what does not fit", SHORT_QUEUE, 0},
    {0},
};

enum { KEYS = 100 * 100 };

struct state {
    struct cell red, blue;
    int16_t tilts, parent;
    char direction;
};

struct search {
    const struct marbles_board *board;
    enum mistake mistake;
    int limit;
    bool visited[KEYS];
    char *play;
};

static const char DIRECTIONS[] = "UDLR";

static int roll(const struct search *search, struct cell *marble, int down, int right) {
    const struct marbles_board *board = search->board;
    int steps = 0;
    for (; !same_cell(*marble, board->hole); steps++) {
        struct cell next = cell_at(marble->row + down, marble->col + right);
        if (board->grid[next.row][next.col] == '#' ||
            (search->mistake == SHORT_SLIDE && steps == 6) ||
            (search->mistake == SIDES_SWAPPED &&
             (next.row >= board->cols || next.col >= board->rows)))
            break;
        *marble = next;
    }
    return steps;
}

static enum outcome tilt(const struct search *search, struct state *state, char direction) {
    int down = (direction == 'D') - (direction == 'U');
    int right = (direction == 'R') - (direction == 'L');
    struct cell red_was = state->red;
    int red_steps = roll(search, &state->red, down, right);
    int blue_steps = roll(search, &state->blue, down, right);
    state->tilts++;
    state->direction = direction;
    bool red_falls = same_cell(state->red, search->board->hole);
    if (same_cell(state->blue, search->board->hole))
        return red_falls && search->mistake == BOTH_FALL_WINS ? WON : LOST;
    if (red_falls)
        return WON;
    if (same_cell(state->red, state->blue) && search->mistake != NO_COLLISION &&
        red_steps + blue_steps > 0) {
        struct cell *behind = red_steps > blue_steps ? &state->red : &state->blue;
        *behind = cell_at(behind->row - down, behind->col - right);
    }
    return search->mistake == RED_MUST_MOVE && same_cell(state->red, red_was) ? NOT_A_MOVE
                                                                              : PLAYING;
}

static bool first_visit(struct search *search, struct state state) {
    int red = state.red.row * 10 + state.red.col;
    int blue = state.blue.row * 10 + state.blue.col;
    if (search->mistake == VISITED_RED_ONLY)
        blue = 0;
    if (search->mistake == WORD_BOUNDARY)
        blue = (int)cell_index(state.blue) % 32;
    if (search->mistake == TRUNCATED_PACKING) {
        red %= 64;
        blue %= 64;
    }
    bool is_first = !search->visited[red * 100 + blue];
    search->visited[red * 100 + blue] = true;
    return is_first;
}

// A winning state is queued like any other, and noticed when it leaves the queue.
static int breadth_first(struct search *search, struct state start) {
    struct state queue[2 * MARBLES_POSITIONS];
    int capacity = search->mistake == SHORT_QUEUE ? 200 : 2 * MARBLES_POSITIONS;
    queue[0] = start;
    first_visit(search, start);
    for (int head = 0, tail = 1; head < tail; head++) {
        struct state state = queue[head];
        if (state.tilts > search->limit && search->mistake != ALLOWS_11_IF_FIRST)
            break;
        if (same_cell(state.red, search->board->hole)) {
            search->play[state.tilts] = '\0';
            for (int at = head; at > 0; at = queue[at].parent)
                search->play[queue[at].tilts - 1] = queue[at].direction;
            return state.tilts;
        }
        if (state.tilts > search->limit)
            break;
        for (const char *direction = DIRECTIONS; *direction; direction++) {
            struct state next = state;
            next.parent = (int16_t)head;
            enum outcome outcome = tilt(search, &next, *direction);
            if (outcome == LOST && search->mistake == BLUE_FALL_ENDS_SEARCH)
                return NO_WIN;
            if ((outcome == WON || (outcome == PLAYING && first_visit(search, next))) &&
                tail < capacity)
                queue[tail++] = next;
        }
    }
    return NO_WIN;
}

static void depth_first(struct search *search, struct state state, char *path, int *fewest) {
    if (state.tilts >= search->limit || !first_visit(search, state))
        return;
    for (const char *direction = DIRECTIONS; *direction; direction++) {
        struct state next = state;
        enum outcome outcome = tilt(search, &next, *direction);
        path[state.tilts] = *direction;
        if (outcome == PLAYING)
            depth_first(search, next, path, fewest);
        if (outcome == WON && (*fewest == NO_WIN || next.tilts < *fewest)) {
            *fewest = next.tilts;
            memcpy(search->play, path, (size_t)next.tilts);
            search->play[next.tilts] = '\0';
        }
    }
}

int marbles_solve_with_mistake(const ts_board *board, int limit, int mistake, char *play) {
    if (limit == MARBLES_LIMIT)
        limit += (mistake == ALLOWS_11) - (mistake == ALLOWS_9);
    if (mistake == DEPTH_22)
        limit = smaller(limit, 22);
    struct search search = {
        .board = as_marbles(board), .mistake = (enum mistake)mistake, .limit = limit, .play = play};
    struct state start = {.red = as_marbles(board)->red, .blue = as_marbles(board)->blue};
    *play = '\0';
    if (mistake != DFS_VISITED_FLAG)
        return breadth_first(&search, start);
    char path[MARBLES_POSITIONS + 1];
    int fewest = NO_WIN;
    depth_first(&search, start, path, &fewest);
    return fewest;
}
