#include "fuzz/boards/archive.h"

// In the units of a puzzle's work(). The small boards have a head start of about a hundred.
enum { COST_OF_ANY_BOARD = 500, HEAD_START = 60000 };

// The built-in puzzles have thousands of features, which make their engines' inputs worth more.
static const unsigned RULES_SHARES[BOARD_SOURCES] = {2, 1, 1, 3, 4, 1, 2};
static const unsigned BUILT_IN_SHARES[BOARD_SOURCES] = {104, 1, 1, 6, 6, 12, 32};

static ts_board *board_of_slot(struct archive *archive, const struct rules *rules, int slot) {
    return (ts_board *)((char *)(archive + 1) + (size_t)slot * slot_size(rules));
}

static uint64_t debt_of(const struct archive *archive, const struct puzzle *puzzle,
                        enum source_of_boards source) {
    if (!puzzle->work)
        return archive->spent[source] / BUILT_IN_SHARES[source];
    return archive->spent[source] / RULES_SHARES[source] + (source == FROM_SMALL ? 0 : HEAD_START);
}

// Its turns count too, since an edge that only a first call takes would stay the rarest for ever.
static uint64_t wear_of(const struct archive *archive, const struct edge_slot *slot) {
    return archive->takers[slot->edge] + slot->turns;
}

// Each of these chooses a slot, or returns -1 if its source has none.

static int least_tried_answer(struct archive *archive) {
    const struct archive_slot *slots = archive->slots;
    int chosen = -1;
    for (int i = 0; i < ANSWER_SLOTS; i++)
        if (slots[i].is_filled && (chosen < 0 || slots[i].spent < slots[chosen].spent))
            chosen = i;
    archive->slot = larger(chosen, 0);
    archive->least_spent = slots[archive->slot].spent;
    return chosen;
}

static int long_answer(const struct archive_slot *slots, struct random *random) {
    int chosen = -1;
    for (int i = ANSWER_SLOTS - 1;
         i >= 0 && (chosen < 0 || !slots[i].is_filled || random_one_in(random, 3)); i--)
        chosen = slots[i].is_filled ? i : chosen;
    return chosen;
}

static int any_measure(const struct archive_slot *slots, struct random *random) {
    int chosen = -1;
    for (int i = ANSWER_SLOTS, seen = 0; i < FIRST_EDGE_SLOT; i++)
        chosen = slots[i].is_filled && random_one_in(random, ++seen) ? i : chosen;
    return chosen;
}

// It is a source only once it has a board.
static int rarest_edge(struct archive *archive) {
    struct edge_slot *rarest = archive->edge_slots;
    for (struct edge_slot *slot = rarest; slot < archive->edge_slots + EDGE_SLOTS; slot++)
        if (slot->is_filled &&
            (!rarest->is_filled || wear_of(archive, slot) < wear_of(archive, rarest)))
            rarest = slot;
    rarest->turns++;
    return FIRST_EDGE_SLOT + (int)(rarest - archive->edge_slots);
}

bool archive_next(struct archive *archive, struct random *random, bool has_engine,
                  ts_board *board) {
    const struct puzzle *puzzle = puzzle_of(board);
    archive->source = FROM_SMALL;
    for (enum source_of_boards source = has_engine ? FROM_ENGINE : FROM_SMALL;
         source < (archive->has_edges ? BOARD_SOURCES : FROM_RARE); source++)
        if (debt_of(archive, puzzle, source) < debt_of(archive, puzzle, archive->source))
            archive->source = source;
    if (archive->source == FROM_ENGINE)
        return false;

    int slot = archive->source == FROM_ANSWER    ? least_tried_answer(archive)
               : archive->source == FROM_LONGEST ? long_answer(archive->slots, random)
               : archive->source == FROM_MEASURE ? any_measure(archive->slots, random)
               : archive->source == FROM_RARE    ? rarest_edge(archive)
                                                 : -1;
    if (slot < 0) {
        (archive->source == FROM_SMALL && puzzle->small ? puzzle->small
                                                        : puzzle->make_extreme)(random, board);
        return true;
    }
    const ts_board *kept = board_of_slot(archive, puzzle->rules, slot);
    board_in(memcpy(board, kept, bytes_used_by(kept, puzzle->rules)), puzzle->rules);
    edit_repeatedly(random, board, false, 3);
    return true;
}

static void fill(struct archive *archive, int place, const ts_board *board, int measure) {
    struct archive_slot *slot = &archive->slots[place];
    if (measure < slot->measure)
        return;
    *slot =
        (struct archive_slot){true, measure, slot->is_filled ? slot->spent : archive->least_spent};
    board_copy(board_of_slot(archive, rules_of(board), place), board);
}

int archive_note(struct archive *archive, const ts_board *board, const struct features *features) {
    const struct puzzle *puzzle = puzzle_of(board);
    int cost = COST_OF_ANY_BOARD + work_of(board);
    archive->spent[archive->source] += (uint64_t)cost;
    if (archive->source == FROM_ANSWER)
        archive->slots[archive->slot].spent += (uint64_t)cost;
    if (!puzzle->rules->is_legal(board) || board_bytes(board) > slot_size(puzzle->rules))
        return cost;
    // Long answers share a slot, which then goes only up.
    int place = smaller(log_scale((uint64_t)features->answer + 1, 4), ANSWER_SLOTS - 1);
    fill(archive, place, board, features->answer + 1);
    for (int i = 0; i < features->measure_count; i++)
        fill(archive, ANSWER_SLOTS + i, board, features->measures[i]);
    return cost;
}

// An engine has a thousand inputs for the features, and gives no more turns to the one that got
// furthest down a chain of conditions. Edits of that board take its edge too, until another is
// rarer.
void archive_note_edges(struct archive *archive, const ts_board *board, const uint8_t *counters,
                        size_t count) {
    int rarest = -1;
    for (int edge = 0; edge < MOST_EDGES && (size_t)edge < count; edge++) {
        archive->takers[edge] += counters[edge] != 0;
        if (counters[edge] && (rarest < 0 || archive->takers[edge] < archive->takers[rarest]))
            rarest = edge;
    }
    if (rarest < 0 || board_bytes(board) > slot_size(rules_of(board)))
        return;
    struct edge_slot *slot = &archive->edge_slots[rarest % EDGE_SLOTS];
    bool is_same = slot->is_filled && slot->edge == rarest;
    if (slot->is_filled && !is_same && archive->takers[rarest] > wear_of(archive, slot))
        return;
    *slot = (struct edge_slot){true, rarest, is_same ? slot->turns : 0};
    board_copy(board_of_slot(archive, rules_of(board), FIRST_EDGE_SLOT + rarest % EDGE_SLOTS),
               board);
    archive->has_edges = true;
}
