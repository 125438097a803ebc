// Rush Hour. Cars and trucks slide along their own row or column of a 6x6 lot. Bring the red car,
// A, to the right edge. A slide of any length is one move.
//
//     B B . . . C
//     D . . E . C
//     D A A E . C  ->  exit
//     D . . E . .
//     F . . . G G
//     F . H H H .
//
// A board is those 36 cells on one line: 'o' is empty, 'x' is a wall, and a letter is a vehicle.
#include <twinsolve_puzzle.h>

#include <stdint.h>

enum { SIDE = 6, CELLS = SIDE * SIDE, VEHICLES = 18, PLACES = SIDE - 1, EXIT_ROW = 2 };

struct vehicle {
    char name;
    bool is_upright;
    int lane;   // its row, or its column if it is upright
    int length; // 2 or 3
    int place;  // of its first cell in that lane
};

struct ts_puzzle {
    char cells[CELLS];
    uint64_t walls; // a set of cells has a bit for each
    int count;
    struct vehicle vehicles[VEHICLES]; // the red car is the first
};

struct ts_position {
    unsigned char places[VEHICLES];
};

// A move is a vehicle and the place that it slides to.
TS_PUZZLE(TS_NUMBERED(VEHICLES *PLACES));

// The cells that it covers on its way from one place to a later one.
static uint64_t cells_of(const struct vehicle *vehicle, int from, int to) {
    uint64_t cells = 0;
    for (int i = from; i < to + vehicle->length; i++)
        cells |= UINT64_C(1) << (vehicle->is_upright ? SIDE * i + vehicle->lane
                                                     : SIDE * vehicle->lane + i);
    return cells;
}

static void add_vehicle(ts_format *format, struct ts_puzzle *board, char name, uint64_t cells) {
    int first = __builtin_ctzll(cells);
    int row = first / SIDE;
    int col = first % SIDE;
    bool is_upright = !(cells >> (first + 1) & 1);
    struct vehicle vehicle = {name, is_upright, is_upright ? col : row, __builtin_popcountll(cells),
                              is_upright ? row : col};
    ts_require(format, vehicle.length == 2 || vehicle.length == 3, "a vehicle has 2 or 3 cells");
    ts_require(format,
               vehicle.place + vehicle.length <= SIDE &&
                   cells_of(&vehicle, vehicle.place, vehicle.place) == cells,
               "a vehicle's cells are in a line");
    board->vehicles[board->count++] = vehicle;
}

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    uint64_t named[VEHICLES] = {0};
    for (int i = 0; i < CELLS; i++) {
        ts_char(format, &board->cells[i], "oxABCDEFGHIJKLMNOPQR");
        if (board->cells[i] == 'x')
            board->walls |= UINT64_C(1) << i;
        else if (board->cells[i] != 'o')
            named[board->cells[i] - 'A'] |= UINT64_C(1) << i;
    }
    ts_text(format, "\n");
    for (int v = 0; v < VEHICLES; v++)
        if (named[v])
            add_vehicle(format, board, (char)('A' + v), named[v]);
    const struct vehicle *red = &board->vehicles[0];
    ts_require(format,
               red->name == 'A' && red->length == 2 && !red->is_upright && red->lane == EXIT_ROW,
               "the red car, A, has two cells in the third row");
}

static ts_outcome outcome_at(const struct ts_position *at) {
    return at->places[0] == SIDE - 2 ? TS_WON : TS_PLAYING;
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    for (int v = 0; v < board->count; v++)
        at->places[v] = (unsigned char)board->vehicles[v].place;
    return outcome_at(at);
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    int v = (move - 1) / PLACES;
    int from = at->places[v];
    int to = (move - 1) % PLACES;
    if (v >= board->count || to == from || to + board->vehicles[v].length > SIDE)
        return TS_LOST;
    uint64_t way = from < to ? cells_of(&board->vehicles[v], from, to)
                             : cells_of(&board->vehicles[v], to, from);
    if (way & board->walls)
        return TS_LOST;
    for (int other = 0; other < board->count; other++)
        if (other != v &&
            way & cells_of(&board->vehicles[other], at->places[other], at->places[other]))
            return TS_LOST;
    at->places[v] = (unsigned char)to;
    return outcome_at(at);
}

void ts_puzzle_show(FILE *out, const struct ts_puzzle *board, const struct ts_position *at) {
    for (int i = 0; i < CELLS; i++) {
        char cell = board->cells[i] == 'x' ? '#' : '.';
        for (int v = 0; v < board->count; v++)
            if (cells_of(&board->vehicles[v], at->places[v], at->places[v]) >> i & 1)
                cell = board->vehicles[v].name;
        fprintf(out, "%c%s", cell, i % SIDE == SIDE - 1 ? "\n" : "");
    }
}
