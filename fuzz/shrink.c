#include "fuzz/shrink.h"

bool shrink(const struct puzzle *puzzle, ts_board *board, int width, shrink_test *test,
            void *context) {
    bool keep_legal = puzzle->rules->is_legal(board);
    width = smaller(width, SHRINK_WIDTH_MAX);
    // A step can enable one that failed before, so passes repeat until one changes nothing.
    for (bool changed = true; changed;) {
        changed = false;
        for (int index = 0, ended = false; !ended;) {
            ts_board candidates[SHRINK_WIDTH_MAX];
            int indexes[SHRINK_WIDTH_MAX];
            int count = 0;
            for (; count < width && !ended; index++) {
                enum candidate made = puzzle->simpler(board, index, &candidates[count]);
                ended = made == CANDIDATES_END;
                if (made == CANDIDATE_MADE &&
                    (!keep_legal || puzzle->rules->is_legal(&candidates[count])))
                    indexes[count++] = index;
            }
            int failed = count > 0 ? test(context, candidates, count) : SHRINK_NONE_FAILS;
            if (failed == SHRINK_GIVE_UP)
                return false;
            if (failed >= 0 && failed < count) {
                *board = candidates[failed];
                index = indexes[failed];
                changed = true;
                ended = false;
            }
        }
    }
    return true;
}
