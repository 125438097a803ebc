#include "fuzz/boards/archive.h"

// In the units of a puzzle's work(). The small boards have a head start of about a hundred.
enum { COST_OF_ANY_BOARD = 500, HEAD_START = 60000 };

// The built-in puzzles have thousands of features, which make their engines' inputs worth more.
static const unsigned OWN_SHARES[BOARD_SOURCES] = {2, 1, 1, 3, 4, 1, 2};
static const unsigned BUILT_IN_SHARES[BOARD_SOURCES] = {104, 1, 1, 6, 6, 12, 32};

static ts_board *board_of_niche(struct drift *drift, const struct rules *rules, int niche) {
    return (ts_board *)((char *)(drift + 1) + (size_t)niche * niche_size(rules));
}

static uint64_t debt_of(const struct drift *drift, const struct puzzle *puzzle,
                        enum source_of_boards source) {
    if (!puzzle->work)
        return drift->spent[source] / BUILT_IN_SHARES[source];
    return drift->spent[source] / OWN_SHARES[source] + (source == FROM_SMALL ? 0 : HEAD_START);
}

// Its turns count too, since an edge that only a first call takes would stay the rarest for ever.
static uint64_t wear_of(const struct drift *drift, const struct edge_niche *niche) {
    return drift->takers[niche->edge] + niche->turns;
}

// Each of these chooses a niche, or returns -1 if its source has none.

static int least_tried_answer(struct drift *drift) {
    const struct niche *niches = drift->niches;
    int chosen = -1;
    for (int i = 0; i < ANSWER_NICHES; i++)
        if (niches[i].is_filled && (chosen < 0 || niches[i].spent < niches[chosen].spent))
            chosen = i;
    drift->niche = larger(chosen, 0);
    drift->least_spent = niches[drift->niche].spent;
    return chosen;
}

static int long_answer(const struct niche *niches, struct random *random) {
    int chosen = -1;
    for (int i = ANSWER_NICHES - 1;
         i >= 0 && (chosen < 0 || !niches[i].is_filled || random_one_in(random, 3)); i--)
        chosen = niches[i].is_filled ? i : chosen;
    return chosen;
}

static int any_measure(const struct niche *niches, struct random *random) {
    int chosen = -1;
    for (int i = ANSWER_NICHES, seen = 0; i < FIRST_EDGE_NICHE; i++)
        chosen = niches[i].is_filled && random_one_in(random, ++seen) ? i : chosen;
    return chosen;
}

// It is a source only once it has a board.
static int rarest_edge(struct drift *drift) {
    struct edge_niche *rarest = drift->edge_niches;
    for (struct edge_niche *niche = rarest; niche < drift->edge_niches + EDGE_NICHES; niche++)
        if (niche->is_filled &&
            (!rarest->is_filled || wear_of(drift, niche) < wear_of(drift, rarest)))
            rarest = niche;
    rarest->turns++;
    return FIRST_EDGE_NICHE + (int)(rarest - drift->edge_niches);
}

bool drift_next(struct drift *drift, struct random *random, bool has_engine, ts_board *board) {
    const struct puzzle *puzzle = puzzle_of(board);
    drift->source = FROM_SMALL;
    for (enum source_of_boards source = has_engine ? FROM_ENGINE : FROM_SMALL;
         source < (drift->has_edges ? BOARD_SOURCES : FROM_RARE); source++)
        if (debt_of(drift, puzzle, source) < debt_of(drift, puzzle, drift->source))
            drift->source = source;
    if (drift->source == FROM_ENGINE)
        return false;

    int niche = drift->source == FROM_ANSWER    ? least_tried_answer(drift)
                : drift->source == FROM_LONGEST ? long_answer(drift->niches, random)
                : drift->source == FROM_MEASURE ? any_measure(drift->niches, random)
                : drift->source == FROM_RARE    ? rarest_edge(drift)
                                                : -1;
    if (niche < 0) {
        (drift->source == FROM_SMALL && puzzle->small ? puzzle->small : puzzle->sketch)(random,
                                                                                        board);
        return true;
    }
    const ts_board *kept = board_of_niche(drift, puzzle->rules, niche);
    board_in(memcpy(board, kept, bytes_used_by(kept, puzzle->rules)), puzzle->rules);
    edit_repeatedly(random, board, false, 3);
    return true;
}

static void fill(struct drift *drift, int place, const ts_board *board, int measure) {
    struct niche *niche = &drift->niches[place];
    if (measure < niche->measure)
        return;
    *niche = (struct niche){true, measure, niche->is_filled ? niche->spent : drift->least_spent};
    board_copy(board_of_niche(drift, rules_of(board), place), board);
}

int drift_note(struct drift *drift, const ts_board *board, const struct features *features) {
    const struct puzzle *puzzle = puzzle_of(board);
    int cost = COST_OF_ANY_BOARD + work_of(board);
    drift->spent[drift->source] += (uint64_t)cost;
    if (drift->source == FROM_ANSWER)
        drift->niches[drift->niche].spent += (uint64_t)cost;
    if (!puzzle->rules->is_legal(board) || board_bytes(board) > niche_size(puzzle->rules))
        return cost;
    // Long answers share a niche, which then goes only up.
    int place = smaller(log_scale((uint64_t)features->answer + 1, 4), ANSWER_NICHES - 1);
    fill(drift, place, board, features->answer + 1);
    for (int i = 0; puzzle->measure_names[i]; i++)
        fill(drift, ANSWER_NICHES + i, board, features->measures[i]);
    return cost;
}

// An engine has a thousand inputs for the features, and gives no more turns to the one that got
// furthest down a chain of conditions. Edits of that board take its edge too, until another is
// rarer.
void drift_note_edges(struct drift *drift, const ts_board *board, const uint8_t *counters,
                      size_t count) {
    int rarest = -1;
    for (int edge = 0; edge < MOST_EDGES && (size_t)edge < count; edge++) {
        drift->takers[edge] += counters[edge] != 0;
        if (counters[edge] && (rarest < 0 || drift->takers[edge] < drift->takers[rarest]))
            rarest = edge;
    }
    if (rarest < 0 || board_bytes(board) > niche_size(rules_of(board)))
        return;
    struct edge_niche *niche = &drift->edge_niches[rarest % EDGE_NICHES];
    bool is_same = niche->is_filled && niche->edge == rarest;
    if (niche->is_filled && !is_same && drift->takers[rarest] > wear_of(drift, niche))
        return;
    *niche = (struct edge_niche){true, rarest, is_same ? niche->turns : 0};
    board_copy(board_of_niche(drift, rules_of(board), FIRST_EDGE_NICHE + rarest % EDGE_NICHES),
               board);
    drift->has_edges = true;
}

int drift_step(struct drift *drift, struct random *random, ts_board *board,
               struct features *features) {
    drift_next(drift, random, false, board);
    puzzle_of(board)->features(board, features);
    return drift_note(drift, board, features);
}
