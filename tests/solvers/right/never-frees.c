// Right, but allocates its nodes on every call and never frees them.
#include <stdlib.h>
#include <twinsolve_solver.h>

struct node {
    struct node *next, *parent;
    int square, rolls, die;
};

static struct node *make(struct node *parent, int square, int die) {
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    *node = (struct node){NULL, parent, square, parent ? parent->rolls + 1 : 0, die};
    return node;
}

int ts_snakes_play(const ts_snakes *board, int limit, char *play) {
    char seen[101] = {0, 1};
    struct node *last = make(NULL, 1, 0);
    for (struct node *node = last; node && node->rolls <= limit; node = node->next) {
        if (node->square == board->goal) {
            play[node->rolls] = '\0';
            for (struct node *step = node; step->parent; step = step->parent)
                play[step->rolls - 1] = '0' + step->die;
            return node->rolls;
        }
        for (int die = 1; die <= 6 && node->square + die <= board->goal; die++) {
            int square = board->lands[node->square + die];
            if (!seen[square])
                last = last->next = make(node, square, die);
            seen[square] = 1;
        }
    }
    return -1;
}
