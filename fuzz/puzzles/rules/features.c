#include "fuzz/puzzles/rules/features.h"
#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/format.h"
#include "fuzz/puzzles/rules/textbook.h"

enum { FIRST_VALUES = 6, SCALES = 64, FEW_POSITIONS = 200 };

enum {
    ANSWER = 0,
    POSITIONS = ANSWER + 320,
    WIDEST = POSITIONS + 128,
    DEAD_END = WIDEST + 128,
    SIZE = DEAD_END + 128,
    NUMBERS = SIZE + 128,
    DEARER = NUMBERS + FIRST_VALUES * SCALES,
    ORDER = DEARER + MOVE_ORDERS,
};

const struct feature_family rules_families[] = {
    {"answer", ANSWER},     {"positions", POSITIONS}, {"widest-level", WIDEST},
    {"dead-end", DEAD_END}, {"size", SIZE},           {"numbers", NUMBERS},
    {"dearer", DEARER},     {"order", ORDER},         {0},
};

// How many different values it has. That is the length of a piece whose cells are numbered, and the
// count of pieces that have names.
static int variety_of(const ts_board *board) {
    bool is_used[UCHAR_MAX + 1] = {};
    int variety = 0;
    const unsigned char *packed = rules_board(board)->values;
    for (int i = 0; i < rules_board(board)->count; i++) {
        unsigned char value = (unsigned char)unpack_value(&packed, NUMBER);
        variety += !is_used[value];
        is_used[value] = true;
    }
    return variety;
}

void rules_features(const ts_board *board, struct features *features) {
    struct survey search = rules_survey(board, NO_BUDGET);
    int size = rules_board(board)->count;
    *features = (struct features){
        .answer = search.answer,
        .measure_count = 5,
        .measures = {search.positions, search.widest, size, search.levels, variety_of(board)}};
    struct feature_set *set = &features->set;
    feature_add(set, ANSWER, POSITIONS, log_scale((uint64_t)search.answer + 1, 4));
    feature_add(set, POSITIONS, WIDEST, log_scale((uint64_t)search.positions, 2));
    feature_add(set, WIDEST, DEAD_END, log_scale((uint64_t)search.widest, 2));
    feature_add(set, SIZE, NUMBERS, log_scale((uint64_t)size, 2));
    if (search.answer == NO_WIN)
        feature_add(set, DEAD_END, SIZE, log_scale((uint64_t)search.levels, 1));
    int orders = loaded.cost && search.positions < FEW_POSITIONS
                     ? smaller(2 * loaded.move_count, MOVE_ORDERS)
                     : 0;
    for (int order = 0; order < orders; order++)
        if (cost_of_shortest_play(board, order / 2, order % 2) > search.answer) {
            features->dearer_orders |= 1U << order;
            feature_add(set, DEARER, ORDER, order);
        }

    // The first values are most often sizes and places. Each counts by its magnitude, and by how it
    // stands to the others, with a win and without.
    int values[FIRST_VALUES];
    const unsigned char *packed = rules_board(board)->values;
    for (int i = 0; i < smaller(size, FIRST_VALUES); i++) {
        values[i] = unpack_value(&packed, NUMBER);
        feature_add(set, NUMBERS + i * SCALES, NUMBERS + (i + 1) * SCALES,
                    values[i] < 0 ? 0 : 1 + log_scale((uint64_t)values[i], 1));
        for (int j = 0; j < i; j++) {
            int order = (values[i] > values[j]) + (values[i] >= values[j]);
            feature_add(set, ORDER, FEATURES,
                        6 * (FIRST_VALUES * i + j) + 2 * order + (search.answer == NO_WIN));
        }
    }
}
