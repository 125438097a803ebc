#include "fuzz/boards/archive.h"

// In the units of a survey's work. The small boards have a head start of one or two hundred.
enum { COST_OF_ANY_BOARD = 500, HEAD_START = 600000 };

// The built-in puzzles have thousands of features, which make their engines' inputs worth more.
static const unsigned RULES_SHARES[BOARD_SOURCES] = {2, 2, 1, 2, 26, 13, 1, 2};
static const unsigned BUILT_IN_SHARES[BOARD_SOURCES] = {104, 1, 1, 6, 6, 1, 12, 32};

static ts_board *board_of_slot(struct archive *archive, const struct rules *rules, int slot) {
    return (ts_board *)((char *)(archive + 1) + (size_t)slot * slot_size(rules));
}

static bool is_climbing(const struct archive *archive) {
    return archive->source == FROM_CLIMB || archive->source == FROM_SHORT_CLIMB;
}

static struct climb *current_climb(struct archive *archive) {
    return &(archive->source == FROM_CLIMB ? archive->climbs
                                           : archive->short_climbs)[archive->budget];
}

static int positions_at(int budget) {
    return 512 << 3 * budget;
}

// A budget pays in advance for its dearest board. So a short run never meets one that would
// outlast it.
static int next_budget(const struct archive *archive, const struct puzzle *puzzle) {
    int chosen = 0;
    uint64_t least = UINT64_MAX;
    for (int budget = 0; puzzle->survey && budget < BUDGET_STEPS; budget++) {
        uint64_t dearest = (uint64_t)positions_at(budget) * (unsigned)puzzle->move_count *
                           (1U + (unsigned)archive->check_factor);
        uint64_t debt = archive->spent_at_budget[budget] + dearest;
        chosen = debt < least ? budget : chosen;
        least = debt < least ? debt : least;
    }
    return chosen;
}

static uint64_t debt_of(const struct archive *archive, const struct puzzle *puzzle,
                        enum source_of_boards source) {
    if (!puzzle->survey)
        return archive->spent[source] / BUILT_IN_SHARES[source];
    return archive->spent[source] / RULES_SHARES[source] + (source == FROM_SMALL ? 0 : HEAD_START);
}

// Its turns count too, since an edge that only a first call takes would stay the rarest for ever.
static uint64_t wear_of(const struct archive *archive, const struct archive_slot *slot) {
    return archive->takers[slot->measure] + slot->spent;
}

static bool is_at_hand(const struct archive *archive, int slot) {
    return archive->slots[slot].is_filled &&
           archive->slots[slot].positions <= positions_at(archive->budget);
}

// Each of these chooses a slot, or returns -1 if its source has none.

static int least_tried_answer(struct archive *archive) {
    const struct archive_slot *slots = archive->slots;
    int chosen = -1;
    for (int i = 0; i < ANSWER_SLOTS; i++)
        if (is_at_hand(archive, i) && (chosen < 0 || slots[i].spent < slots[chosen].spent))
            chosen = i;
    archive->least_spent = slots[larger(chosen, 0)].spent;
    return chosen;
}

static int any_measure(const struct archive *archive, struct random *random) {
    int chosen = -1;
    for (int i = ANSWER_SLOTS, seen = 0; i < FIRST_CLIMB_SLOT; i++)
        chosen = is_at_hand(archive, i) && random_one_in(random, ++seen) ? i : chosen;
    return chosen;
}

static int rarest_edge(struct archive *archive) {
    struct archive_slot *slots = archive->slots;
    int chosen = -1;
    for (int i = FIRST_EDGE_SLOT; i < SLOTS; i++)
        if (is_at_hand(archive, i) &&
            (chosen < 0 || wear_of(archive, &slots[i]) < wear_of(archive, &slots[chosen])))
            chosen = i;
    if (chosen >= 0)
        slots[chosen].spent++;
    return chosen;
}

// A short climb's first steps are fresh boards, and it goes on from the best of those. Its edits
// get at least as much work as they did.
static bool is_past_its_start(struct archive *archive) {
    enum { FRESH_BOARDS = 128, WORK_OF_A_START = 4000000, PATIENCE = 60 };
    struct climb *climb = current_climb(archive);
    int64_t *work = &archive->work_of_starts[archive->budget];
    if (climb->stale >= PATIENCE && *work <= 0) {
        *climb = (struct climb){};
        *work = 0;
    }
    if (climb->odds && *work >= WORK_OF_A_START)
        climb->steps += FRESH_BOARDS;
    return climb->steps >= FRESH_BOARDS;
}

static int next_slot(struct archive *archive, struct random *random) {
    int climb =
        (archive->source == FROM_CLIMB ? FIRST_CLIMB_SLOT : FIRST_SHORT_SLOT) + archive->budget;
    switch (archive->source) {
    case FROM_ANSWER:
        return least_tried_answer(archive);
    case FROM_CLIMB:
        return is_at_hand(archive, climb) ? climb : -1;
    case FROM_SHORT_CLIMB:
        return is_past_its_start(archive) && is_at_hand(archive, climb) ? climb : -1;
    case FROM_MEASURE:
        return any_measure(archive, random);
    case FROM_RARE:
        return rarest_edge(archive);
    default:
        return -1;
    }
}

// A climb takes several steps in a turn, since its board is then at hand.
static void start_turn(struct archive *archive, const struct puzzle *puzzle, bool has_engine) {
    enum { WORK_OF_A_TURN = 100000 };
    archive->turn_end = archive->work + (puzzle->survey ? WORK_OF_A_TURN : 0);
    archive->budget = next_budget(archive, puzzle);
    archive->source = FROM_SMALL;
    for (enum source_of_boards source = has_engine ? FROM_ENGINE : FROM_SMALL;
         source < (archive->has_edges ? BOARD_SOURCES : FROM_RARE); source++)
        if (debt_of(archive, puzzle, source) < debt_of(archive, puzzle, archive->source))
            archive->source = source;
}

static void spend(struct archive *archive, int64_t work) {
    archive->work += (uint64_t)work;
    archive->spent[archive->source] += (uint64_t)work;
    archive->spent_at_budget[archive->budget] += (uint64_t)work;
    if (archive->source == FROM_SHORT_CLIMB)
        archive->work_of_starts[archive->budget] += archive->slot < 0 ? work : -work;
    if (archive->source == FROM_ANSWER && archive->slot >= 0)
        archive->slots[archive->slot].spent += (uint64_t)work;
}

// Under strict rules, a fresh board may take far longer to make than to search.
static void make_fresh(struct archive *archive, struct random *random, ts_board *board) {
    const struct puzzle *puzzle = puzzle_of(board);
    int64_t before = puzzle->work_of_making ? puzzle->work_of_making() : 0;
    (archive->source == FROM_SMALL && puzzle->small ? puzzle->small : puzzle->make_extreme)(random,
                                                                                            board);
    spend(archive, puzzle->work_of_making ? puzzle->work_of_making() - before : 0);
}

static void copy_from_slot(struct archive *archive, int slot, ts_board *board) {
    const struct rules *rules = rules_of(board);
    const ts_board *kept = board_of_slot(archive, rules, slot);
    board_in(memcpy(board, kept, bytes_used_by(kept, rules)), rules);
}

bool archive_next(struct archive *archive, struct random *random, bool has_engine,
                  ts_board *board) {
    const struct puzzle *puzzle = puzzle_of(board);
    archive->random.state = random_bits(random);
    if (!is_climbing(archive) || archive->work >= archive->turn_end)
        start_turn(archive, puzzle, has_engine);
    archive->slot = next_slot(archive, random);
    if (archive->source == FROM_ENGINE)
        return false;
    // What a short climb calls fresh may be far from a board that has been kept. Chance alone
    // seldom gives a board the most of anything.
    enum { EDITS_AWAY = 8 };
    int near = archive->slot < 0 && archive->source == FROM_SHORT_CLIMB && random_one_in(random, 3)
                   ? any_measure(archive, random)
                   : -1;
    if (near >= 0) {
        copy_from_slot(archive, near, board);
        for (int edits = 0; edits < EDITS_AWAY; edits++)
            puzzle->edit(random, board, false);
        return true;
    }
    if (archive->slot < 0) {
        make_fresh(archive, random, board);
        return true;
    }
    copy_from_slot(archive, archive->slot, board);
    if (archive->source == FROM_CLIMB)
        climb_step(&archive->climbs[archive->budget], random, board);
    else
        edit_repeatedly(random, board, archive->source == FROM_SHORT_CLIMB, 3);
    return true;
}

// 0 for a built-in puzzle, which would have to print the board.
static size_t length_of(const ts_board *board) {
    return puzzle_of(board)->text_length ? text_length(board) : 0;
}

static void put(struct archive *archive, int place, const ts_board *board, int measure,
                uint64_t spent) {
    archive->slots[place] =
        (struct archive_slot){true, measure, archive->survey.positions, spent, length_of(board)};
    board_copy(board_of_slot(archive, rules_of(board), place), board);
}

static void put_if_no_less(struct archive *archive, int place, const ts_board *board, int measure) {
    const struct archive_slot *slot = &archive->slots[place];
    if (measure >= slot->measure)
        put(archive, place, board, measure, slot->is_filled ? slot->spent : archive->least_spent);
}

// Climbs that are left alone end on different peaks, and those that share a record get further up
// one. Puzzles differ in which pays, so the cheapest two are left alone. A climb whose boards are
// dear takes few steps, so it takes over from any cheaper one that is ahead. A record from another
// source goes to the cheapest climb that it fits. Small boards gain soonest and stop soonest, so
// only the first climb takes over a smaller one.
static void offer_to_climbs(struct archive *archive, const ts_board *board) {
    enum { FAR_FEWER = 4, LEFT_ALONE = 2 };
    int answer = archive->features.answer;
    const struct climb *own = archive->source == FROM_CLIMB && archive->slot >= 0
                                  ? &archive->climbs[archive->budget]
                                  : NULL;
    bool is_smaller = own && length_of(board) < archive->slots[archive->slot].length;
    bool is_wanted = archive->is_record && !own;
    for (int budget = 0; budget < (puzzle_of(board)->survey ? BUDGET_STEPS : 1); budget++) {
        struct climb *climb = &archive->climbs[budget];
        if (archive->survey.positions > positions_at(budget))
            continue;
        bool is_behind =
            own && own < climb && answer > climb->best &&
            (FAR_FEWER * climb->steps < own->steps || (budget >= LEFT_ALONE && archive->is_record));
        bool has_room =
            budget == 0 || length_of(board) >= archive->slots[FIRST_CLIMB_SLOT + budget].length;
        bool starts = climb != own && (!climb->odds || ((is_behind || is_wanted) && has_room));
        is_wanted = false;
        if (starts)
            climb_start(climb, &archive->random, answer);
        if (starts || (climb == own && climb_takes(climb, &archive->random, answer, is_smaller)))
            put(archive, FIRST_CLIMB_SLOT + budget, board, answer, 0);
    }
}

static void go_on_with_short_climb(struct archive *archive, const ts_board *board) {
    struct climb *climb = current_climb(archive);
    int score = 3 * log_scale((uint64_t)archive->features.answer + 1, 3) +
                log_scale((uint64_t)archive->survey.positions, 3);
    bool is_fresh = archive->slot < 0;
    bool takes = is_fresh ? climb->steps++ == 0 || score > climb->best
                          : climb_takes(climb, &archive->random, score, false);
    if (is_fresh && takes)
        climb_start(climb, &archive->random, score);
    if (takes)
        put(archive, FIRST_SHORT_SLOT + archive->budget, board, score, 0);
}

static bool note(struct archive *archive, const ts_board *board, int budget) {
    const struct puzzle *puzzle = puzzle_of(board);
    const struct features *features = &archive->features;
    archive->survey = survey_of(board, budget);
    archive->hash = board_hash(board);
    archive->has_features = archive->survey.answer != OVER_BUDGET;
    spend(archive, COST_OF_ANY_BOARD + (int64_t)archive->survey.work);
    if (!archive->has_features) {
        archive->over_budget++;
        current_climb(archive)->stale += is_climbing(archive) && archive->slot >= 0;
        return false;
    }
    puzzle->features(board, &archive->features);
    archive->is_record = features->answer > archive->longest;
    if (!puzzle->rules->is_legal(board) || board_bytes(board) > slot_size(puzzle->rules))
        return true;
    archive->longest = larger(archive->longest, features->answer);
    // Long answers share a slot, which then goes only up.
    int place = smaller(log_scale((uint64_t)features->answer + 1, 4), ANSWER_SLOTS - 1);
    put_if_no_less(archive, place, board, features->answer + 1);
    for (int i = 0; i < features->measure_count; i++)
        put_if_no_less(archive, ANSWER_SLOTS + i, board, features->measures[i]);
    offer_to_climbs(archive, board);
    if (archive->source == FROM_SHORT_CLIMB)
        go_on_with_short_climb(archive, board);
    return true;
}

bool archive_try(struct archive *archive, const ts_board *board) {
    return note(archive, board, positions_at(archive->budget));
}

void archive_add(struct archive *archive, enum source_of_boards source, const ts_board *board) {
    archive->source = source;
    archive->slot = -1;
    archive->budget = next_budget(archive, puzzle_of(board));
    note(archive, board, NO_BUDGET);
}

bool archive_wants_check(struct archive *archive) {
    enum { STEPS_OF_A_DEAR_CHECK = 4 };
    int64_t check = archive->check_work + (int64_t)archive->check_factor * archive->survey.work;
    if (is_climbing(archive) && !archive->is_record) {
        archive->unchecked += COST_OF_ANY_BOARD + archive->survey.work;
        if (archive->unchecked < (archive->check_factor ? STEPS_OF_A_DEAR_CHECK : 1) * check)
            return false;
        archive->unchecked = 0;
    }
    spend(archive, check);
    return true;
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
    int place = FIRST_EDGE_SLOT + rarest % EDGE_SLOTS;
    const struct archive_slot *slot = &archive->slots[place];
    bool is_same = slot->is_filled && slot->measure == rarest;
    if (slot->is_filled && !is_same && archive->takers[rarest] > wear_of(archive, slot))
        return;
    put(archive, place, board, rarest, is_same ? slot->spent : 0);
    archive->has_edges = true;
}
