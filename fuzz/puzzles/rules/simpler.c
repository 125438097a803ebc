#include "fuzz/puzzles/rules/simpler.h"
#include "fuzz/puzzles/rules/board.h"
#include "fuzz/puzzles/rules/draft.h"

enum { HALVINGS = 32, LOW_VALUES = 32, MOST_PAIRED = 48 };

static struct draft draft;
// The fields that are not plain. Of the characters, the first with each value come first.
static struct {
    int *places;
    int count, room, characters;
} marked;

static int64_t distance_from_plainest(const struct field *field) {
    return field->kind == CHARACTER ? place_among(field->text, field->value)
                                    : (int64_t)field->value - plainest_value(field);
}

// Each step must lower this order, so shrinking ends.
static bool is_simpler(const ts_board *board) {
    static struct fields others;
    if (rules_board(board)->count != draft.count)
        return rules_board(board)->count < draft.count;
    list_fields(board, &others);
    int64_t gain = 0;
    for (int i = 0; i < draft.count; i++)
        gain += llabs(distance_from_plainest(field_at(&draft, i))) -
                llabs(distance_from_plainest(&others.items[i]));
    return gain > 0;
}

static bool close_plainly(ts_board *simpler) {
    struct style plain = plain_style();
    return draft_close(&draft, &plain.chooser, draft.count, simpler);
}

// Each kind of step changes the draft, or returns false if it has nothing to offer at this index.
// Most have not, so they leave a large draft untouched until they know.

// A mistake about numbers often shows at scattered values, which halving passes by.
static bool make_low(int index) {
    int place = draft.sizes[index / LOW_VALUES];
    const struct field *field = field_at(&draft, place);
    if (distance_from_plainest(field) <= 2 * LOW_VALUES)
        return false;
    draft_reset(&draft);
    draft_set(&draft, place, plainest_value(field) + index % LOW_VALUES);
    return true;
}

// All the way to the plainest value, then half of the way, a quarter, and so on down to one step.
static bool lower(int place, int halvings) {
    const struct field *field = field_at(&draft, place);
    int64_t distance = distance_from_plainest(field);
    int64_t step = distance / (INT64_C(1) << halvings);
    if (step == 0)
        return false;
    draft_reset(&draft);
    draft_set(&draft, place,
              field->kind == CHARACTER ? field->text[distance - step] : field->value - step);
    return true;
}

static bool lower_size(int index) {
    return lower(draft.sizes[index / HALVINGS], index % HALVINGS);
}

static bool lower_any(int index) {
    return lower(marked.places[index / HALVINGS], index % HALVINGS);
}

// Numbers may have to stay equal, or a fixed distance apart. So all those that are at least as
// large as this one go down together.
static bool lower_together(int index) {
    const struct field *field = field_at(&draft, draft.sizes[index / HALVINGS]);
    int step = field->kind == NUMBER ? larger(field->value, 0) >> index % HALVINGS : 0;
    if (step == 0)
        return false;
    draft_reset(&draft);
    for (int i = 0; i < draft.count; i++)
        if (field_at(&draft, i)->kind == NUMBER && draft.items[i].value >= field->value)
            draft.items[i].value -= step;
    return true;
}

// Numbers the two halves of something, then its quarters, and so on. Returns how many parts it has
// at this index, which becomes the part's.
static int parts_at(int *index) {
    int parts = 2;
    for (; *index >= parts; parts *= 2)
        *index -= parts;
    return parts;
}

// A size of n has fewer than 4n parts. Each is taken out as rows, as columns, as both, and as
// columns of every list. A number that is larger than the board is no size.
enum { WAYS_OUT = 4 };

static int ways_to_take_out(int size) {
    int value = field_at(&draft, draft.sizes[size])->value;
    return value > 1 && value <= draft.count ? WAYS_OUT * 4 * value : 0;
}

static bool take_out(int index) {
    static struct learnt {
        uint64_t board;
        int size;
        bool is_useless[WAYS_OUT];
    } learnt;
    int size = 0;
    for (; index >= ways_to_take_out(size); size++)
        index -= ways_to_take_out(size);
    if (learnt.board != draft.board || learnt.size != size)
        learnt = (struct learnt){draft.board, size, {}};
    const struct field *field = field_at(&draft, draft.sizes[size]);
    int way = index % WAYS_OUT;
    int back = index / WAYS_OUT;
    int parts = parts_at(&back);
    int by = (field->value + parts - 1) / parts;
    bool is_every_list = way == 3;
    if (parts >= 2 * field->value || (back + 1) * by > field->value || learnt.is_useless[way] ||
        field->value - by < field->least || (is_every_list ? field->kind != LENGTH : back == 0))
        return false;
    draft_reset(&draft);
    draft_resize(&draft, draft.sizes[size], -by, is_every_list);
    close_plainly(NULL); // without its last row it may break a rule, but that shows what goes
    bool has_moved =
        leave_out_earlier(&draft, way == 0 || way == 2 ? back : 0, way == 0 ? 0 : back);
    learnt.is_useless[way] = !has_moved && back == 1;
    return has_moved;
}

static bool clear_part(int index) {
    int parts = parts_at(&index);
    bool has_changed = false;
    for (int i = (int)((int64_t)draft.count * index / parts), size = 0;
         i < (int64_t)draft.count * (index + 1) / parts; i++) {
        const struct field *field = field_at(&draft, i);
        while (size < draft.size_count && draft.sizes[size] < i)
            size++;
        if (field->is_piece || field->kind == LENGTH ||
            (size < draft.size_count && draft.sizes[size] == i) ||
            distance_from_plainest(field) == 0)
            continue;
        if (!has_changed)
            draft_reset(&draft);
        has_changed = true;
        draft.items[i].value = plainest_value(field);
    }
    return has_changed;
}

// Every cell with one character gets a plainer one. That removes a piece which has a name, or gives
// it an earlier name.
static bool rename_cells(int index) {
    const struct field *field = field_at(&draft, marked.places[index % marked.characters]);
    int choice = index / marked.characters;
    if (choice >= distance_from_plainest(field))
        return false;
    draft_reset(&draft);
    for (int i = 0; i < draft.count; i++)
        if (field_at(&draft, i)->kind == CHARACTER && draft.items[i].value == field->value)
            draft_set(&draft, i, field->text[choice]);
    return true;
}

// Twice, since a line may be folded in two ways.
static bool remove_piece(int index) {
    int place = marked.places[index / 2];
    struct random random = random_seeded((uint64_t)index);
    int fold = fold_at(&draft, place, &random);
    for (enum way way = LEFT; way <= UP; way++) {
        int before = field_beside(&draft, place, way, fold);
        if ((index % 2 && !fold) ||
            (before >= 0 && field_at(&draft, before)->value == field_at(&draft, place)->value))
            return false;
    }
    draft_reset(&draft);
    return lift_piece(&draft, place, fold, (int[PIECE_MAX]){0}) > 1;
}

// A rule may let two things go only together, such as a box and a goal.
static bool clear_pair(int index) {
    int places[] = {marked.places[index / marked.count], marked.places[index % marked.count]};
    if (places[0] >= places[1] || field_at(&draft, places[0])->kind != CHARACTER ||
        field_at(&draft, places[1])->kind != CHARACTER ||
        field_at(&draft, places[0])->value == field_at(&draft, places[1])->value)
        return false;
    draft_reset(&draft);
    for (int i = 0; i < 2; i++)
        draft_set(&draft, places[i], plainest_value(field_at(&draft, places[i])));
    return true;
}

static void open_board(const ts_board *board) {
    draft_open(&draft, board);
    bool is_known[UCHAR_MAX + 1] = {};
    marked.count = marked.characters = 0;
    for (int i = 0; i < draft.count; i++) {
        const struct field *field = field_at(&draft, i);
        if (distance_from_plainest(field) == 0)
            continue;
        RESERVE(marked.places, marked.room, marked.count + 1);
        marked.places[marked.count++] = i;
        if (field->kind != CHARACTER || is_known[field->value])
            continue;
        is_known[field->value] = true;
        marked.places[marked.count - 1] = marked.places[marked.characters];
        marked.places[marked.characters++] = i;
    }
}

enum candidate rules_simpler(const ts_board *board, int index, ts_board *simpler) {
    if (!draft.items || draft.board != rules_board(board)->hash)
        open_board(board);
    int64_t ways_out = 0;
    for (int size = 0; size < draft.size_count; size++)
        ways_out += ways_to_take_out(size);
    const struct {
        bool (*take)(int index);
        int64_t count;
    } steps[] = {
        {make_low, draft.size_count * LOW_VALUES},
        {lower_size, draft.size_count * HALVINGS},
        {take_out, ways_out},
        {clear_part, draft.count / 2},
        {lower_together, draft.size_count * HALVINGS},
        {rename_cells, marked.characters * ('~' - ' ')},
        {remove_piece, 2 * marked.count},
        {lower_any, (int64_t)marked.count * HALVINGS},
        {clear_pair, marked.count <= MOST_PAIRED ? marked.count * marked.count : 0},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; index -= (int)steps[i++].count)
        if (index < steps[i].count)
            return steps[i].take(index) && close_plainly(simpler) && is_simpler(simpler)
                       ? CANDIDATE_MADE
                       : CANDIDATE_SKIPPED;
    return CANDIDATES_END;
}
