// Planted bugs: a plain solver that reads the grid, and is right until a mistake is switched on.
// The first six are mistakes from the problem's public bug reports.
#include "fuzz/boards/answer.h"
#include "fuzz/puzzles/zigzag/zigzag.h"

enum mistake {
    NO_MISTAKE,
    FOLLOWS_CHAINS,
    ONE_VISITED_SET,
    N_LEVELS,
    NO_ZIGZAG,
    GOAL_TOP_LEFT,
    SHORT_CYCLES_ONLY,
    ROWS_FROM_THE_TOP,
    JUMPS_OPTIONAL,
    LADDERS_ONLY,
    LADDER_TO_GOAL_MISSED,
    BYTE_OF_ROLLS,
    BYTE_OF_SQUARE,
};

const struct planted_bug zigzag_planted_bugs[] = {
    {"follows-chains", "goes on from a jump's end by the jump that starts there", FOLLOWS_CHAINS,
     0},
    {"one-visited-set", "has one visited set for squares rolled onto and squares stood on",
     ONE_VISITED_SET, 0},
    {"n-levels", "searches only n levels", N_LEVELS, 0},
    {"no-zigzag", "reads every row from left to right", NO_ZIGZAG, 0},
    {"goal-top-left", "takes the top left cell for the last square, also when n is odd",
     GOAL_TOP_LEFT, 0},
    {"short-cycles-only",
     "gives up on a board only if the first roll leads nowhere, so on other closed boards it "
     "prints its bound",
     SHORT_CYCLES_ONLY, 0},
    {"rows-from-the-top",
     "takes a row's direction from its index in the array, which is wrong when n is even",
     ROWS_FROM_THE_TOP, 0},
    {"jumps-optional", "may stand on the start of a jump that it rolls onto", JUMPS_OPTIONAL, 0},
    {"ladders-only", "never rolls onto a snake, so it misses plays that need one", LADDERS_ONLY, 0},
    {"ladder-to-goal-missed", "tests for the goal before the jump, and not after",
     LADDER_TO_GOAL_MISSED, 0},
    {"byte-of-rolls", "keeps the count of rolls in a byte", BYTE_OF_ROLLS, 0},
    {"byte-of-square", "keeps a jump's end in a byte", BYTE_OF_SQUARE, 0},
    {0},
};

static void read_cells(const ts_board *board, enum mistake mistake, int *lands) {
    int side = as_zigzag(board)->dice_board.side;
    for (int square = FIRST_SQUARE; square <= side * side; square++) {
        int row = side - 1 - (square - 1) / side;
        int along = (square - 1) % side;
        bool is_reversed =
            (mistake == ROWS_FROM_THE_TOP ? row : side - 1 - row) % 2 && mistake != NO_ZIGZAG;
        int cell = zigzag_cell(board, square_at(side, row, is_reversed ? side - 1 - along : along));
        lands[square] = cell == NO_JUMP ? square : mistake == BYTE_OF_SQUARE ? cell % 256 : cell;
    }
}

struct queue {
    int squares[ZIGZAG_SQUARES], rolls[ZIGZAG_SQUARES];
    int head, tail;
    bool visited[ZIGZAG_SQUARES];
};

static void visit(struct queue *queue, int square, int rolls) {
    if (queue->visited[square])
        return;
    queue->visited[square] = true;
    queue->squares[queue->tail] = square;
    queue->rolls[queue->tail++] = rolls;
}

static void land(struct queue *queue, const int *lands, int landing, int rolls,
                 enum mistake mistake) {
    int end = lands[landing];
    for (int jumps = 0; mistake == FOLLOWS_CHAINS && lands[end] != end && jumps < DICE_MOST_SQUARES;
         jumps++)
        end = lands[end];
    if ((mistake == ONE_VISITED_SET && queue->visited[landing]) ||
        (mistake == LADDERS_ONLY && end < landing))
        return;
    visit(queue, end, rolls);
    if (mistake == JUMPS_OPTIONAL)
        visit(queue, landing, rolls);
}

int zigzag_solve_with_mistake(const ts_board *board, int limit, int mistake, char *play) {
    int side = as_zigzag(board)->dice_board.side;
    int last = side * side;
    int goal = mistake == GOAL_TOP_LEFT ? square_at(side, 0, 0) : last;
    int lands[ZIGZAG_SQUARES] = {0};
    read_cells(board, (enum mistake)mistake, lands);
    *play = '\0'; // the problem asks for none

    struct queue queue = {0};
    visit(&queue, FIRST_SQUARE, 0);
    while (queue.head < queue.tail && !(mistake == N_LEVELS && queue.rolls[queue.head] == side)) {
        int square = queue.squares[queue.head];
        int rolls = queue.rolls[queue.head++] + 1;
        for (int next = square + 1; next <= square + DIE_FACES && next <= last; next++) {
            int tail = queue.tail;
            land(&queue, lands, next, rolls, (enum mistake)mistake);
            bool is_at_goal = queue.tail > tail && queue.squares[tail] == goal;
            if (mistake == LADDER_TO_GOAL_MISSED ? next == goal : is_at_goal)
                return within(mistake == BYTE_OF_ROLLS ? rolls % 256 : rolls, limit);
        }
    }
    return mistake == SHORT_CYCLES_ONLY && queue.tail > 1 ? within(last, limit) : NO_WIN;
}
