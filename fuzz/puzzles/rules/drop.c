#include "fuzz/puzzles/rules/drop.h"
#include "fuzz/puzzles/rules/draft.h"
#include "fuzz/puzzles/rules/edit.h"

// A board that is larger takes too many passes.
enum { MOST_VALUES = 256 };

static struct draft draft;

// Takes the draft's changes, if the rules let them pass.
static bool settle(ts_board *board) {
    LOCAL_BOARD(changed, &loaded.rules);
    struct style plain = plain_style();
    bool holds = draft_close(&draft, &plain.chooser, MOST_VALUES, changed);
    if (holds)
        board_copy(board, changed);
    draft_open(&draft, board);
    return holds;
}

static bool is_empty(int place) {
    if (place < 0)
        return false;
    const struct field *field = field_at(&draft, place);
    return field->kind != LENGTH && field->value == plainest_value(field);
}

static void clear_and_resize(struct random *random, ts_board *board) {
    for (int place = 0; place < draft.count; place++)
        if (field_at(&draft, place)->kind == CHARACTER &&
            lift_piece(&draft, place, fold_at(&draft, place, random), (int[PIECE_MAX]){0}) > 0)
            settle(board);
    for (int i = 0; i < draft.size_count; i++) {
        const struct field *size = field_at(&draft, draft.sizes[i]);
        int one = uniform_value(random, size);
        int other = uniform_value(random, size);
        draft_resize(&draft, draft.sizes[i], larger(one, other) - size->value,
                     size->kind == LENGTH);
        settle(board);
    }
}

// A rectangle of up to four cells. Returns how many it has, or 0 if it is refused.
static int drop_piece(struct random *random, ts_board *board) {
    static const struct {
        int rows, columns;
    } shapes[] = {{1, 1}, {1, 1}, {1, 2}, {1, 2}, {2, 1}, {2, 1}, {2, 2}, {1, 3}, {3, 1}};
    int shape = random_below(random, sizeof shapes / sizeof *shapes);
    int first = random_below(random, draft.count);
    if (field_at(&draft, first)->kind != CHARACTER || !is_empty(first))
        return 0;
    int fold = fold_at(&draft, first, random);
    int cells[PIECE_MAX] = {first};
    int count = 0;
    for (int row = 0; row < shapes[shape].rows;
         row++, first = field_beside(&draft, first, DOWN, fold))
        for (int column = 0, cell = first; column < shapes[shape].columns;
             column++, cell = field_beside(&draft, cell, RIGHT, fold)) {
            if (!is_empty(cell))
                return 0;
            cells[count++] = cell;
        }
    // A piece may need a name that no other has.
    for (int tries = 0; tries < 4; tries++) {
        int value = uniform_value(random, field_at(&draft, *cells));
        for (int i = 0; i < count; i++)
            draft_set(&draft, cells[i], value);
        if (draft.items[*cells].value != field_at(&draft, *cells)->value && settle(board))
            return count;
    }
    return 0;
}

void drop_pieces(struct random *random, ts_board *board) {
    enum { EDITS = 4, TRIES_A_CELL = 6 };
    if (rules_board(board)->count > MOST_VALUES)
        return;
    draft_open(&draft, board);
    clear_and_resize(random, board);
    // For what could not be cleared, such as a goal.
    for (int edits = 0; edits < EDITS; edits++)
        rules_edit(random, board, true);
    draft_open(&draft, board);
    int empty = 0;
    for (int place = 0; place < draft.count; place++)
        empty += field_at(&draft, place)->kind == CHARACTER && is_empty(place);
    int wanted = 1 + random_below(random, 1 + (empty >> random_between(random, 1, 3)));
    for (int tries = TRIES_A_CELL * empty; tries > 0 && empty > wanted; tries--)
        empty -= drop_piece(random, board);
}
