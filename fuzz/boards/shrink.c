#include "fuzz/boards/shrink.h"
#include "fuzz/boards/answer.h"
#include "fuzz/boards/play.h"

// A tactic makes candidates from a board, counted from 0.
typedef enum candidate tactic(const ts_board *board, int index, ts_board *candidate);

enum {
    EDITS = 1500,
    WORK_OF_AN_EDIT = 20000, // a board that takes more gets fewer
    FRESH_BOARDS = 1000,
    SMALL_BOARDS = 300,
    LARGE_BYTES = 8192,
    SHORT_PLAY = 8,
    BYTES_A_MOVE = 4, // how much longer a board's text may be for each move that it saves
};

// The first candidate from *index on that fails and has fewer moves than `fewer_than`. Sets *index
// to it and copies it to `found`. Returns what the test does.
static int find_failing(const struct shrinker *shrinker, tactic *make, const ts_board *board,
                        int *index, int fewer_than, ts_board *found) {
    const struct rules *rules = rules_of(board);
    bool keep_legal = rules->is_legal(board);
    int budget = budget_near(board);
    // A large board's candidates take long to make, and only a test can say that time is up.
    int width = larger(smaller(shrinker->width, SHRINK_WIDTH_MAX) /
                           (1 + (int)(board_bytes(board) / LARGE_BYTES)),
                       1);
    LOCAL_BOARD(candidate, rules);
    const ts_board *candidates[SHRINK_WIDTH_MAX];
    int indexes[SHRINK_WIDTH_MAX];

    int failed = SHRINK_NONE_FAILS;
    for (enum candidate made = CANDIDATE_MADE;
         made != CANDIDATES_END && failed == SHRINK_NONE_FAILS;) {
        int count = 0;
        for (; count < width && made != CANDIDATES_END; ++*index) {
            made = make(board, *index, candidate);
            if (made != CANDIDATE_MADE || !is_within_budget(candidate, budget) ||
                (keep_legal && !rules->is_legal(candidate)) ||
                (fewer_than != NO_LIMIT && quick_answer(candidate) >= fewer_than))
                continue;
            candidates[count] = board_duplicate(candidate);
            indexes[count++] = *index;
        }
        if (count > 0)
            failed = shrinker->test(shrinker->context, candidates, count);
        if (failed >= 0 && failed < count) {
            board_copy(found, candidates[failed]);
            *index = indexes[failed];
        }
        while (count-- > 0)
            free((void *)candidates[count]);
    }
    return failed;
}

// A step can enable one that failed before, so passes repeat until one changes nothing.
static bool simplify(const struct shrinker *shrinker, ts_board *board, int fewer_than) {
    for (bool changed = true; changed;) {
        changed = false;
        int index = 0;
        int failed;
        while ((failed = find_failing(shrinker, puzzle_of(board)->simpler, board, &index,
                                      fewer_than, board)) >= 0)
            changed = true;
        if (failed == SHRINK_GIVE_UP)
            return false;
    }
    return true;
}

bool shrink(const struct shrinker *shrinker, ts_board *board) {
    return simplify(shrinker, board, NO_LIMIT);
}

// The pieces where a best play leaves them, from its last move but one back to its first.
static enum candidate later_start(const ts_board *board, int index, ts_board *candidate) {
    const struct puzzle *puzzle = puzzle_of(board);
    LOCAL_ARRAY(char, play, play_size(puzzle->rules));
    int moves = puzzle->start_at ? puzzle->best_play(board, play) - 1 - index : 0;
    if (moves <= 0)
        return CANDIDATES_END;
    int positions[moves + index + 2];
    follow_play(board, play, positions);
    board_copy(candidate, board);
    puzzle->start_at(candidate, positions[moves]);
    return CANDIDATE_MADE;
}

static enum candidate edited(const ts_board *board, int index, ts_board *candidate) {
    struct random random = random_seeded(board_hash(board) + (uint64_t)index);
    board_copy(candidate, board);
    edit_repeatedly(&random, candidate, false, 3);
    return index < EDITS / (1 + work_of(board) / WORK_OF_AN_EDIT) ? CANDIDATE_MADE : CANDIDATES_END;
}

static enum candidate fresh(const ts_board *board, int index, ts_board *candidate) {
    struct random random = random_seeded(board_hash(board) + (uint64_t)index);
    make_cheap_board(&random, candidate);
    return index < FRESH_BOARDS ? CANDIDATE_MADE : CANDIDATES_END;
}

// How much there is to follow by hand.
static size_t effort_to_follow(const ts_board *board) {
    return text_length(board) + BYTES_A_MOVE * (size_t)larger(quick_answer(board), 0);
}

static enum candidate much_smaller(const ts_board *board, int index, ts_board *candidate) {
    struct random random = random_seeded((uint64_t)index);
    puzzle_of(board)->small(&random, candidate);
    if (index >= SMALL_BOARDS)
        return CANDIDATES_END;
    return text_length(candidate) < text_length(board) * 3 / 4 ? CANDIDATE_MADE : CANDIDATE_SKIPPED;
}

void try_small_boards(const struct shrinker *shrinker, ts_board *board) {
    LOCAL_BOARD(rival, rules_of(board));
    int index = 0;
    if (puzzle_of(board)->small &&
        find_failing(shrinker, much_smaller, board, &index,
                     larger(quick_answer(board), SHORT_PLAY) + 1, rival) >= 0)
        board_copy(board, rival);
}

enum progress { OUT_OF_TIME, NO_BETTER, BETTER };

static enum progress try_tactic(const struct shrinker *shrinker, tactic *make, ts_board *board) {
    enum { MOST_TRIES = 6 }; // each is shrunk, which takes longer than finding it
    LOCAL_BOARD(rival, rules_of(board));
    int answer = quick_answer(board);
    for (int index = 0, tries = 0; answer > 1 && tries < MOST_TRIES; index++, tries++) {
        int failed = find_failing(shrinker, make, board, &index, answer, rival);
        if (failed < 0)
            return failed == SHRINK_GIVE_UP ? OUT_OF_TIME : NO_BETTER;
        // First by the steps that keep its play short, since the others would often undo the gain.
        if (!simplify(shrinker, rival, quick_answer(rival) + 1) || !shrink(shrinker, rival))
            return OUT_OF_TIME;
        if (effort_to_follow(rival) < effort_to_follow(board)) {
            board_copy(board, rival);
            return BETTER;
        }
    }
    return NO_BETTER;
}

void shorten_play(const struct shrinker *shrinker, ts_board *board) {
    static tactic *const tactics[] = {later_start, edited, fresh, NULL};
    for (tactic *const *make = tactics; *make;) {
        enum progress progress = try_tactic(shrinker, *make, board);
        if (progress == OUT_OF_TIME)
            return;
        make = progress == BETTER ? tactics : make + 1;
    }
}
