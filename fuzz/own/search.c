// The textbook BFS over the user's rules: a queue of positions, and a hash table of those met.
#include "fuzz/boards/allocate.h"
#include "fuzz/own/own.h"

enum { FIRST_SLOTS = 128, REMEMBERED = 64 };

struct step {
    int from;
    char move;
};

static struct {
    uint64_t *positions; // each takes a whole number of words
    size_t words;
    int count, capacity;
    int *slots; // a position's number plus one, or 0
    size_t slot_count;
    struct step *steps; // that first reached each
    uint64_t *in_hand;
} table;

static void grow_positions(void) {
    table.capacity = larger(2 * table.capacity, FIRST_SLOTS);
    size_t capacity = (size_t)table.capacity;
    table.positions = must_grow(table.positions, capacity * table.words * sizeof(uint64_t));
    table.steps = must_grow(table.steps, capacity * sizeof *table.steps);
    table.slots = must_grow(table.slots, 2 * capacity * sizeof *table.slots);
}

void forget_positions(void) {
    if (!table.in_hand) {
        table.words = (own.facts.position_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
        table.in_hand = must_allocate(table.words, sizeof(uint64_t));
        grow_positions();
    }
    table.count = 0;
    table.slot_count = FIRST_SLOTS;
    memset(table.slots, 0, FIRST_SLOTS * sizeof *table.slots);
}

int positions_met(void) {
    return table.count;
}

static uint64_t *stored(int number) {
    return table.positions + (size_t)number * table.words;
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
    size_t slot = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U >> 40;
    for (;; slot++) {
        int *found = &table.slots[slot & (table.slot_count - 1)];
        if (*found == 0 || are_same(stored(*found - 1), position))
            return found;
    }
}

static void copy_position(uint64_t *to, const uint64_t *from) {
    for (size_t word = 0; word < table.words; word++)
        to[word] = from[word];
}

int number_of_position(const struct ts_position *at) {
    int *slot = slot_of((const uint64_t *)at);
    if (*slot)
        return *slot - 1;
    if (table.count == POSITIONS_MAX)
        rules_fault(0, "more than 1,048,576 positions are in reach. Lower the bounds in "
                       "ts_puzzle_format(), and keep no pointer in struct ts_position, and nothing "
                       "that only counts, such as the moves so far.");
    copy_position(stored(table.count), (const uint64_t *)at);
    *slot = ++table.count;
    if (table.count == table.capacity)
        grow_positions();
    if (2 * (size_t)table.count > table.slot_count) {
        table.slot_count *= 2;
        memset(table.slots, 0, table.slot_count * sizeof *table.slots);
        for (int number = 0; number < table.count; number++) {
            *slot_of(stored(number)) = number + 1;
            guard.steps++;
        }
    }
    return table.count - 1;
}

struct ts_position *position_numbered(int number) {
    if (number < 0)
        memset(table.in_hand, 0, table.words * sizeof *table.in_hand);
    else
        copy_position(table.in_hand, stored(number));
    return (struct ts_position *)table.in_hand;
}

_Static_assert((int)TS_PLAYING == PLAYING && (int)TS_WON == WON && (int)TS_LOST == LOST, "alike");

static enum outcome checked(ts_outcome outcome) {
    if ((unsigned)outcome > TS_LOST)
        rules_fault(0, "%s() returns %d, which is none of TS_PLAYING, TS_WON and TS_LOST",
                    guard.function, (int)outcome);
    return (enum outcome)outcome;
}

enum outcome start_position(const ts_board *board, struct ts_position *at) {
    enter_rules("ts_puzzle_start", board);
    enum outcome outcome = checked(own.start(users_struct(board), at));
    if (own.is_on_trial)
        refuse_pointers("ts_position", at, own.facts.position_size, users_struct(board));
    guard.function = "ts_puzzle_move";
    return outcome;
}

enum outcome move_position(const ts_board *board, struct ts_position *at, char move) {
    guard.steps++;
    enum outcome outcome = checked(own.move(users_struct(board), at, move));
    if (own.is_on_trial && table.count < FIRST_SLOTS)
        refuse_pointers("ts_position", at, own.facts.position_size, users_struct(board));
    return outcome;
}

static void write_play(struct step last, int moves, char *play) {
    play[moves] = '\0';
    for (; moves-- > 0; last = table.steps[last.from])
        play[moves] = last.move;
}

static void search_levels(const ts_board *board, struct search *search, char *play) {
    for (int head = 0; head < table.count;) {
        search->levels++;
        search->widest = larger(search->widest, table.count - head);
        for (int end = table.count; head < end; head++)
            for (const char *move = own.facts.moves; *move; move++) {
                struct ts_position *at = position_numbered(head);
                enum outcome outcome = move_position(board, at, *move);
                if (outcome == WON) {
                    search->answer = search->levels;
                    if (play)
                        write_play((struct step){head, *move}, search->answer, play);
                    return;
                }
                int next = table.count;
                if (outcome == PLAYING && number_of_position(at) == next)
                    table.steps[next] = (struct step){head, *move};
            }
    }
}

// For the features and the cost of a board that was just solved. No answer is taken from here.
static struct search lately[REMEMBERED];

int own_textbook_play(const ts_board *board, char *play) {
    struct search search = {.board = own_board(board)->hash, .answer = NO_WIN};
    if (play)
        *play = '\0';
    forget_positions();
    struct ts_position *at = position_numbered(-1);
    enum outcome outcome = start_position(board, at);
    if (outcome == WON)
        search.answer = 0;
    if (outcome == PLAYING) {
        number_of_position(at);
        table.steps[0] = (struct step){0};
        search_levels(board, &search, play);
    }
    leave_rules();
    search.positions = table.count;
    lately[search.board % REMEMBERED] = search;
    return search.answer;
}

int own_textbook(const ts_board *board) {
    return own_textbook_play(board, NULL);
}

struct search search_of(const ts_board *board) {
    const struct search *search = &lately[own_board(board)->hash % REMEMBERED];
    if (search->board != own_board(board)->hash)
        own_textbook(board);
    return *search;
}
