// A file of rules has no corpus of strong boards, so they are sifted from many that are made now.
#include "fuzz/boards/output.h"
#include "tool/contest/judge/judge.h"

size_t size_of_entry(const struct entry *entry) {
    return text_length(entry->board) + (size_t)larger(entry->answer, 0);
}

int by_size_of_entry(const void *one, const void *other) {
    size_t sizes[2] = {size_of_entry(*(struct entry *const *)one),
                       size_of_entry(*(struct entry *const *)other)};
    return (sizes[0] > sizes[1]) - (sizes[0] < sizes[1]);
}

enum turn {
    NO_WIN_TURN,
    WIN_IN_0,
    WIN_IN_1,
    LAST_INSIDE,
    FIRST_OUTSIDE,
    FIRST_DEARER,
    TURN_COUNT = FIRST_DEARER + MOVE_ORDERS
};

struct sifting {
    const struct problem *problem;
    struct entry turns[TURN_COUNT]; // the smallest so far
    int short_plays[24];            // how many boards have been kept for each short answer
    ts_board *busiest;              // the most positions before a win that shows in the output
    int most_positions;
    bool has_limit; // on some board, a long play prints as no win
};

static bool is_at_turn(const struct sifting *sifting, const struct entry *entry,
                       unsigned dearer_orders, enum turn turn) {
    if (turn >= FIRST_DEARER)
        return dearer_orders >> (turn - FIRST_DEARER) & 1;
    if (turn < LAST_INSIDE)
        return entry->answer == (int)turn - 1;
    int inside = entry->answer - (turn == FIRST_OUTSIDE);
    return sifting->has_limit && inside >= 0 &&
           !prints_as_no_win(sifting->problem, entry->board, inside) &&
           prints_as_no_win(sifting->problem, entry->board, inside + 1);
}

static void note_turns(struct sifting *sifting, const struct entry *entry, unsigned dearer_orders) {
    enum { VERY_LONG = 1000000 };
    sifting->has_limit =
        sifting->has_limit || prints_as_no_win(sifting->problem, entry->board, VERY_LONG);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++) {
        struct entry *best = &sifting->turns[turn];
        if ((best->board && size_of_entry(best) <= size_of_entry(entry)) ||
            !is_at_turn(sifting, entry, dearer_orders, turn))
            continue;
        free(best->board);
        *best = (struct entry){.board = board_duplicate(entry->board), .answer = entry->answer};
    }
}

// The large boards are chosen for their positions whatever the answer. Past a limit on the moves, a
// queue that is too short changes nothing.
static void note_positions(struct sifting *sifting, const ts_board *board, struct survey survey) {
    if (survey.positions <= sifting->most_positions ||
        prints_as_no_win(sifting->problem, board, survey.answer))
        return;
    sifting->most_positions = survey.positions;
    free(sifting->busiest);
    sifting->busiest = board_duplicate(board);
}

// A program may manage only ten boards a second, so they are sifted in this process first. Those
// with a new feature are kept, and a few more for each short play.
static void sift(struct generator *generator, struct sifting *sifting, struct collection *found) {
    enum { WORK = 60000000, FOR_A_LIMIT = 4 };
    enum { FOR_EACH_SHORT_PLAY = 6, SMALL_BOARDS = 3000 };
    struct archive *archive = generator->archive;
    const struct features *features = &archive->features;
    int small_boards = 0;
    g_autoptr(GHashTable) seen = hashes_new();
    for (int times = 1; archive->work < (uint64_t)times * WORK && !stop_requested();) {
        // The climbs take most of the archive's work, so small boards have some to themselves.
        if (small_boards++ < SMALL_BOARDS && archive->work < WORK / 3) {
            archive->work += (uint64_t)make_cheap_board(&generator->random, generator->board);
            if (!hashes_add(seen, board_hash(generator->board)))
                continue;
            archive_add(archive, FROM_ENGINE, generator->board);
        } else {
            generate_next(generator);
        }
        note_turns(sifting, &(struct entry){.board = generator->board, .answer = features->answer},
                   features->dearer_orders);
        note_positions(sifting, generator->board, archive->survey);
        bool is_short = (size_t)features->answer < G_N_ELEMENTS(sifting->short_plays);
        struct entry *entry =
            features_count_new(&features->set, &generator->known) ||
                    (is_short && sifting->short_plays[features->answer] < FOR_EACH_SHORT_PLAY)
                ? collection_add(found, generator->board, NULL)
                : NULL;
        if (entry)
            entry->answer = features->answer;
        if (entry && is_short)
            sifting->short_plays[features->answer]++;
        features_merge(&generator->known, &features->set);
        times = sifting->has_limit &&
                        !(sifting->turns[LAST_INSIDE].board && sifting->turns[FIRST_OUTSIDE].board)
                    ? FOR_A_LIMIT
                    : 1;
    }
}

// That board, after edits that give it more.
static void add_busiest(struct board_order *order, struct sifting *sifting) {
    enum { WORK = 20000000, WORK_OF_AN_EDIT = 2000 };
    for (int64_t work = 0; sifting->busiest && work < WORK && !stop_requested();) {
        board_copy(order->edited, sifting->busiest);
        edit_repeatedly(&order->generator.random, order->edited, false, 3);
        struct survey survey = survey_of(order->edited, USUAL_BUDGET);
        work += survey.work + WORK_OF_AN_EDIT;
        if (survey.answer != OVER_BUDGET && rules_of(order->edited)->is_legal(order->edited))
            note_positions(sifting, order->edited, survey);
    }
    struct entry *added =
        sifting->busiest ? collection_add(order->steps[STRONG], sifting->busiest, NULL) : NULL;
    if (added)
        added->answer = quick_answer(added->board);
    free(sifting->busiest);
}

// The strong boards go from small to large in several passes, so that a short search meets every
// size.
void find_strong_boards(struct board_order *order, const struct problem *problem) {
    enum { BOARDS_A_PASS = 14 };
    g_autoptr(Collection) found = collection_new(order->generator.puzzle);
    struct sifting sifting = {.problem = problem};
    sift(&order->generator, &sifting, found);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++) {
        if (sifting.turns[turn].board)
            collection_add(order->steps[TURNS], sifting.turns[turn].board, NULL);
        free(sifting.turns[turn].board);
    }
    g_ptr_array_sort(found->entries, by_size_of_entry);
    size_t count = collection_count(found);
    size_t passes = count / BOARDS_A_PASS + 1;
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t i = (passes / 2 + pass) % passes; i < count; i += passes) {
            struct entry *added =
                collection_add(order->steps[STRONG], entry_at(found, i)->board, NULL);
            if (added)
                added->answer = entry_at(found, i)->answer;
        }
        if (pass == 0)
            add_busiest(order, &sifting);
    }
}
