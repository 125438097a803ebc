#include "fuzz/puzzles/rules/textbook.h"
#include "fuzz/puzzles/rules/calls.h"
#include "fuzz/puzzles/rules/guard.h"

enum { FIRST_SLOTS = 128, MOST_BYTES = 1100 << 20 };

static struct {
    uint64_t *positions; // by number; each takes a whole number of words
    size_t words;
    int count, room;
    int *slots; // a position's number plus one, or 0
    size_t slot_count, slot_room;
} table;

// The rules make each move here. Its end stays zero.
static union {
    any_position any;
    uint64_t words[POSITION_BYTES_MAX / sizeof(uint64_t)];
} next;
#define NEXT ((struct ts_position *)&next)

static uint64_t *stored(int number) {
    return table.positions + (size_t)number * table.words;
}

static void empty_slots(size_t count) {
    if (count > table.slot_room)
        table.slots = must_grow(table.slots, (table.slot_room = count) * sizeof *table.slots);
    table.slot_count = count;
    memset(table.slots, 0, count * sizeof *table.slots);
}

static void forget_positions(void) {
    table.words = (loaded.facts.position_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    table.count = 0;
    empty_slots(FIRST_SLOTS);
}

static bool are_same(const uint64_t *one, const uint64_t *other) {
    size_t word = 0;
    while (word < table.words && one[word] == other[word])
        word++;
    return word == table.words;
}

static int *slot_of(const uint64_t *position) {
    uint64_t hash = 0;
    for (size_t word = 0; word < table.words; word++)
        hash = (hash ^ hash >> 32 ^ position[word]) * 0x9e3779b97f4a7c15U;
    size_t slot = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U >> 32;
    for (;; slot++) {
        int *found = &table.slots[slot & (table.slot_count - 1)];
        if (*found == 0 || are_same(stored(*found - 1), position))
            return found;
    }
}

// Positions get numbers in the order in which they are first met, from 0.
static int number_of_next(void) {
    int *slot = slot_of(next.words);
    if (*slot)
        return *slot - 1;
    if (table.count == TS_MOST_POSITIONS)
        give_up(TS_TOO_MANY_POSITIONS, 0);
    if (table.count == table.room) {
        size_t size = table.words * sizeof(uint64_t);
        if ((size_t)table.count * size > MOST_BYTES)
            give_up(TS_TOO_MUCH_MEMORY, 0);
        table.room += table.room / 4 + FIRST_SLOTS;
        table.positions = must_grow(table.positions, (size_t)table.room * size);
    }
    for (size_t word = 0; word < table.words; word++)
        stored(table.count)[word] = next.words[word];
    *slot = ++table.count;
    if (2 * (size_t)table.count > table.slot_count) {
        empty_slots(2 * table.slot_count);
        for (int number = 0; number < table.count; number++) {
            *slot_of(stored(number)) = number + 1;
            guard.steps++;
        }
    }
    return table.count - 1;
}

static enum outcome start_numbered(const ts_board *, int number, int *position) {
    enum outcome outcome = start_position(number, NEXT);
    *position = outcome == PLAYING ? number_of_next() : 0;
    return outcome;
}

static enum outcome move_numbered(const ts_board *, int *position, char move, int *cost) {
    enum outcome outcome =
        move_position((const struct ts_position *)stored(*position), move, NEXT, cost);
    *position = outcome == PLAYING ? number_of_next() : 0;
    return outcome;
}

// The table is the queue.
static int breadth_first(const ts_board *board) {
    int level = 0;
    for (int head = 0; head < table.count; level++)
        for (int end = table.count; head < end; head++)
            for (const char *move = loaded.facts.moves; *move; move++)
                if (move_numbered(board, &(int){head}, *move, &(int){0}) == WON)
                    return level + 1;
    return answer_with_no_win(level - 1, table.count);
}

// A binary heap, from place 1 on. An entry has a cost in its high half and a position in its low
// one.
static struct {
    uint64_t *entries;
    size_t count, room;
    int *costs; // the least so far, for the first `known` positions
    int known, costs_room;
} heap;

static void offer(int position, int cost) {
    RESERVE(heap.costs, heap.costs_room, position + 1);
    if (position < heap.known && heap.costs[position] <= cost)
        return;
    heap.known = larger(heap.known, position + 1);
    heap.costs[position] = cost;
    heap.count++;
    RESERVE(heap.entries, heap.room, heap.count + 1);
    uint64_t entry = (uint64_t)cost << 32 | (unsigned)position;
    size_t place = heap.count;
    for (; place > 1 && heap.entries[place / 2] > entry; place /= 2)
        heap.entries[place] = heap.entries[place / 2];
    heap.entries[place] = entry;
}

static uint64_t take_cheapest(void) {
    uint64_t cheapest = heap.entries[1];
    uint64_t last = heap.entries[heap.count--];
    size_t place = 1;
    for (size_t child; (child = 2 * place) <= heap.count; place = child) {
        child += child < heap.count && heap.entries[child + 1] < heap.entries[child];
        if (heap.entries[child] >= last)
            break;
        heap.entries[place] = heap.entries[child];
    }
    heap.entries[place] = last;
    guard.steps++;
    return cheapest;
}

static int cheapest_first(const ts_board *board) {
    heap.count = 0;
    heap.known = 0;
    for (int position = 0; position < table.count; position++)
        offer(position, 0);
    int best = INT_MAX;
    int farthest = -1;
    while (heap.count > 0 && (int)(heap.entries[1] >> 32) < best) {
        int from = (int)(uint32_t)heap.entries[1];
        int so_far = (int)(take_cheapest() >> 32);
        if (so_far > heap.costs[from])
            continue;
        if (so_far > TS_MOST_ANSWER - TS_MOST_COST)
            give_up(TS_TOO_LARGE_AN_ANSWER, 0);
        farthest = so_far;
        for (const char *move = loaded.facts.moves; *move; move++) {
            int to = from;
            int cost;
            enum outcome outcome = move_numbered(board, &to, *move, &cost);
            if (outcome == WON)
                best = smaller(best, so_far + cost);
            if (outcome == PLAYING)
                offer(to, so_far + cost);
        }
    }
    return best < INT_MAX ? best : answer_with_no_win(farthest, table.count);
}

int rules_textbook(const ts_board *board) {
    forget_positions();
    bool has_won = false;
    for (int n = 0, count = count_starts(board); n < count && !has_won; n++)
        has_won = start_numbered(board, n, &(int){0}) == WON;
    int answer = has_won ? 0 : loaded.cost ? cheapest_first(board) : breadth_first(board);
    leave_rules();
    return answer;
}

int cost_of_shortest_play(const ts_board *board, int first, bool is_backward) {
    enum { MOST = 1000, MOST_MOVES = 94 };
    int costs[MOST + MOST_MOVES] = {0}; // of the first play to each position
    int found = -1;
    forget_positions();
    for (int n = 0, count = count_starts(board); n < count && table.count < MOST && found < 0; n++)
        found = start_numbered(board, n, &(int){0}) == WON ? 0 : -1;
    int moves = loaded.move_count;
    for (int head = 0; head < table.count && table.count < MOST && found < 0; head++)
        for (int i = 0; i < moves && found < 0; i++) {
            int known = table.count;
            int cost;
            char move = loaded.facts.moves[(first + (is_backward ? moves - i : i)) % moves];
            if (move_numbered(board, &(int){head}, move, &cost) == WON)
                found = costs[head] + cost;
            if (table.count > known)
                costs[known] = costs[head] + cost;
        }
    leave_rules();
    return found;
}

static int if_no_win(const ts_board *, int farthest, int reached) {
    return answer_with_no_win(farthest, reached);
}

static int solve_by_ref(const ts_board *board, int limit, enum ref_style style, char *play) {
    const struct game game = {loaded.facts.moves, count_starts, start_numbered, move_numbered,
                              loaded.if_no_win ? if_no_win : NULL};
    int start = -1;
    forget_positions();
    bool can_end = style == REF_SKIP_REPEATS || (!loaded.cost && !loaded.if_no_win);
    int answer =
        can_end ? ref_solve_game(&game, board, limit, style, play + START_ROOM, &start) : GAVE_UP;
    leave_rules();
    // The plain DFS sets a start too, before deepening gives up.
    finish_play(play, answer == GAVE_UP ? -1 : start);
    return answer;
}

const struct ref rules_ref = {.solve = solve_by_ref};
