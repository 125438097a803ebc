// Small changes to a board.
#include "fuzz/puzzles/snakes/snakes.h"

// The jumps as a free list. Edits may leave anything here; rebuild() drops what does not fit.
struct list {
    struct {
        int from, to;
    } jumps[2 * SNAKES_MAX_JUMPS];
    int count;
};

static void append(struct list *list, int from, int to) {
    list->jumps[list->count].from = from;
    list->jumps[list->count++].to = to;
}

static struct list list_of(const struct snakes_board *board) {
    struct list list;
    list.count = 0;
    for (int i = 0; i < snakes_jump_count(board); i++)
        append(&list, board->jumps[i].from, board->jumps[i].to);
    return list;
}

static void rebuild(const struct list *list, bool legally, ts_board *any) {
    struct snakes_board *board = snakes_clear(any);
    for (int i = 0; i < list->count; i++)
        if (legally)
            snakes_add_legally(board, list->jumps[i].from, list->jumps[i].to);
        else
            snakes_add(board, list->jumps[i].from, list->jumps[i].to);
}

static int near(struct random *random, int square) {
    int reach = random_one_in(random, 2) ? 1 : SNAKES_DIE;
    int step = random_between(random, 1, reach);
    return random_one_in(random, 2) ? square + step : square - step;
}

// Jumps matter most to each other when their ends are within a roll.
static int any_square(struct random *random, const struct list *list) {
    if (list->count == 0 || random_one_in(random, 2))
        return random_edgy(random, 2, SNAKES_GOAL - 1, 6);
    int index = random_below(random, list->count);
    int end = random_one_in(random, 2) ? list->jumps[index].from : list->jumps[index].to;
    return near(random, end);
}

// Up to six jumps that start side by side. They go first, so that older jumps give way.
static void add_row(struct random *random, struct list *list) {
    struct list old = *list;
    int length = random_one_in(random, 2) ? SNAKES_DIE : random_between(random, 2, SNAKES_DIE - 1);
    int first = any_square(random, &old);
    if (random_one_in(random, 2))
        first -= length - 1;
    first = larger(2, smaller(first, SNAKES_GOAL - length));
    int target = any_square(random, &old);
    target = larger(2, smaller(target, SNAKES_GOAL - length));
    list->count = 0;
    for (int i = 0; i < length; i++)
        append(list, first + i, target + i);
    for (int i = 0; i < old.count; i++)
        append(list, old.jumps[i].from, old.jumps[i].to);
}

// Moves every end in a stretch of squares, which keeps a row or a pattern whole.
static void slide_stretch(struct random *random, struct list *list, int middle) {
    int reach = random_between(random, 3, 20);
    int by = near(random, 0);
    for (int i = 0; i < list->count; i++) {
        if (abs(list->jumps[i].from - middle) <= reach)
            list->jumps[i].from += by;
        if (abs(list->jumps[i].to - middle) <= reach)
            list->jumps[i].to += by;
    }
}

static void change(struct random *random, struct list *list) {
    int choice = list->count == 0 ? 0 : random_below(random, 16);
    int index = list->count == 0 ? 0 : random_below(random, list->count);
    if (choice < 3) {
        int from = any_square(random, list);
        append(list, from,
               random_one_in(random, 6) ? near(random, from) : any_square(random, list));
        return;
    }
    int *from = &list->jumps[index].from;
    int *to = &list->jumps[index].to;
    if (choice < 5) {
        *from = 0;
    } else if (choice < 8) {
        *from = random_one_in(random, 2) ? near(random, *from) : any_square(random, list);
    } else if (choice < 11) {
        *to = random_one_in(random, 2) ? near(random, *to) : any_square(random, list);
    } else if (choice < 12) {
        int by = near(random, 0);
        *from += by;
        *to += by;
    } else if (choice < 13) {
        *from = any_square(random, list);
        *to = random_one_in(random, 4) ? near(random, *from) : any_square(random, list);
    } else if (choice < 14) {
        struct list old = *list;
        int other = random_edgy(random, 0, list->count - 1, 2);
        list->jumps[index] = old.jumps[other];
        list->jumps[other] = old.jumps[index];
    } else if (choice < 15) {
        add_row(random, list);
    } else {
        slide_stretch(random, list, *from);
    }
}

void snakes_edit(struct random *random, ts_board *board, bool keep_shape) {
    for (int tries = 0; tries < 8; tries++) {
        struct list list = list_of(as_snakes(board));
        change(random, &list);
        bool legally = !random_one_in(random, 32);
        struct snakes_board edited;
        rebuild(&list, legally, (ts_board *)&edited);
        if (!keep_shape || (edited.ladders == as_snakes(board)->ladders &&
                            edited.snakes == as_snakes(board)->snakes)) {
            board_copy(board, (ts_board *)&edited);
            return;
        }
    }
}
