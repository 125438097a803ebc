// Holds the derived search against a plain one on random graphs, whose nodes stand for odd
// positions. It is built as C and as C++, once for each SHAPE. With SHAPE 3 and above, the rules
// also have costs, several starts and an answer when nothing wins.
#include <twinsolve_puzzle.h>

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
#if SHAPE == 0   // padding between members, and after them
struct ts_position { int8_t a; int32_t b; int16_t c; };
#elif SHAPE == 1 // bit-fields, which share their words
struct ts_position { int a : 3; unsigned b : 11; int c : 17; };
#elif SHAPE == 2 // more fields than are packed
struct ts_position { int8_t a, unused[17], b, c; };
#elif SHAPE == 3 // members that are wider than a field
struct ts_position { int64_t a; uint8_t b; int64_t c; };
#else            // a size that no word divides
struct ts_position { int16_t a; int8_t b; uint16_t c; };
#endif
// clang-format on

#define TS_HAS_COST (SHAPE >= 3)
#define TS_HAS_STARTS (SHAPE >= 3 || SHAPE == 1)
#define TS_HAS_IF_NO_WIN (SHAPE >= 3 || SHAPE == 0)

enum { MOST_NODES = 120, MOVES = 3, STARTS = 4, NONE = -1, FAR = 1 << 30 };

struct ts_puzzle {
    int nodes, starts[STARTS];
    int next[MOST_NODES][MOVES], cost[MOST_NODES][MOVES];
    bool wins[MOST_NODES];
    struct ts_position positions[MOST_NODES];
};

TS_PUZZLE("abc");

static int node_at(const struct ts_puzzle *board, const struct ts_position *at, int nodes) {
    for (int node = 0; node < nodes; node++) {
        const struct ts_position *other = &board->positions[node];
        if (other->a == at->a && other->b == at->b && other->c == at->c)
            return node;
    }
    return NONE;
}

static int node_of(const struct ts_puzzle *board, const struct ts_position *at) {
    int node = node_at(board, at, board->nodes);
    if (node == NONE) {
        puts("a position came back changed");
        exit(1);
    }
    return node;
}

static ts_outcome go_to(const struct ts_puzzle *board, struct ts_position *at, int node) {
    if (node == NONE)
        return TS_LOST;
    at->a = board->positions[node].a;
    at->b = board->positions[node].b;
    at->c = board->positions[node].c;
    return board->wins[node] ? TS_WON : TS_PLAYING;
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    return go_to(board, at, board->starts[0]);
}

int ts_puzzle_starts(const struct ts_puzzle *board) {
    (void)board;
    return TS_HAS_STARTS ? STARTS : 1;
}

ts_outcome ts_puzzle_nth_start(const struct ts_puzzle *board, struct ts_position *at, int n) {
    return go_to(board, at, board->starts[n]);
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    return go_to(board, at, board->next[node_of(board, at)][move - 'a']);
}

int ts_puzzle_cost(const struct ts_puzzle *board, const struct ts_position *from, char move,
                   const struct ts_position *to) {
    (void)to;
    return board->cost[node_of(board, from)][move - 'a'];
}

int ts_puzzle_if_no_win(const struct ts_puzzle *board, int farthest, int reached) {
    (void)board;
    return TS_HAS_IF_NO_WIN ? 1000000 + 1000 * farthest + reached : -1;
}

#include "fast/derived/derived.h"

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 32;
}

static int below(int count) {
    return (int)(random_bits() >> 33) % count;
}

// A few bits around zero or around either end of a member's range, or all of its bits.
static uint64_t odd_value(int kind) {
    static const uint64_t centres[] = {0, 1U << 7, 1U << 15, 1U << 31, UINT64_C(1) << 63};
    return kind == 5 ? random_bits() : centres[kind] + (uint64_t)(below(16) - (kind % 2 ? 16 : 8));
}

static void make_graph(struct ts_puzzle *board) {
    static int kinds[3];
    for (int i = 0; i < 3; i++)
        kinds[i] = below(40) == 0 ? below(6) : kinds[i];
    memset(board, 0, sizeof *board);
    board->nodes = 1 + below(MOST_NODES);
    for (int node = 0; node < board->nodes; node++) {
        struct ts_position *at = &board->positions[node];
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
        do {
            // NOLINTBEGIN(bugprone-narrowing-conversions)
            at->a = odd_value(kinds[0]);
            at->b = odd_value(kinds[1]);
            at->c = odd_value(kinds[2]);
            // NOLINTEND(bugprone-narrowing-conversions)
        } while (node_at(board, at, node) != NONE);
#pragma GCC diagnostic pop
        board->wins[node] = below(60) == 0;
        for (int move = 0; move < MOVES; move++) {
            board->next[node][move] = below(4) ? below(board->nodes) : NONE;
            board->cost[node][move] = !TS_HAS_COST ? 1 : below(2) ? below(3) : 255 - below(200);
        }
    }
    for (int n = 0; n < STARTS; n++)
        board->starts[n] = below(5) ? below(board->nodes) : NONE;
}

// Round after round, each node passes its distance on. With costs of one, that is a BFS.
static void find_distances(const struct ts_puzzle *board, int *distances) {
    for (int node = 0; node < board->nodes; node++)
        distances[node] = FAR;
    for (int n = 0; n < ts_puzzle_starts(board); n++)
        if (board->starts[n] != NONE)
            distances[board->starts[n]] = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int edge = 0; edge < board->nodes * MOVES; edge++) {
            int from = edge / MOVES;
            int to = board->next[from][edge % MOVES];
            int distance = distances[from] + board->cost[from][edge % MOVES];
            if (to != NONE && !board->wins[from] && distance < distances[to]) {
                distances[to] = distance;
                has_changed = true;
            }
        }
    }
}

static int plain_answer(const struct ts_puzzle *board, bool *is_won) {
    int distances[MOST_NODES];
    find_distances(board, distances);
    int best = FAR;
    int farthest = -1;
    int reached = 0;
    for (int node = 0; node < board->nodes; node++) {
        if (distances[node] == FAR)
            continue;
        reached++;
        farthest = distances[node] > farthest ? distances[node] : farthest;
        best = board->wins[node] && distances[node] < best ? distances[node] : best;
    }
    *is_won = best < FAR;
    return *is_won ? best : ts_puzzle_if_no_win(board, farthest, reached);
}

static int cost_of_play(const struct ts_puzzle *board, int start, const char *play) {
    int node = board->starts[start];
    int cost = 0;
    for (; *play && node != NONE && !board->wins[node]; play++) {
        cost += board->cost[node][*play - 'a'];
        node = board->next[node][*play - 'a'];
    }
    return !*play && node != NONE && board->wins[node] ? cost : NONE;
}

static void give_up(enum ts_obstacle obstacle, int value) {
    printf("it gave up: obstacle %d, value %d\n", obstacle, value);
    exit(1);
}

int main(void) {
    enum { GRAPHS = 4000 };
    static struct ts_puzzle board;
    static struct ts_search search;
    static char play[MOST_NODES + 1];
    static const char *volatile function;
    search.board = &board;
    search.most_positions = MOST_NODES;
    search.give_up = give_up;
    search.function = &function;
    int won = 0;
    int packed = 0;
    for (int graph = 0; graph < GRAPHS; graph++) {
        make_graph(&board);
        bool is_won = false;
        int answer = plain_answer(&board, &is_won);
        search.play = graph % 2 ? play : NULL;
        ts_derived_search_(&search);
        if (search.answer != answer ||
            (is_won && search.play && cost_of_play(&board, search.start, play) != answer)) {
            printf("graph %d: %d by \"%s\", and not %d\n", graph, search.answer, play, answer);
            return 1;
        }
        won += is_won;
        packed += ts_kept_layout.has_values;
    }
    printf("%d graphs, %d won, %d packed\n", GRAPHS, won, packed);
    return 0;
}
