// Planted bugs: three plain solvers, each right until a mistake is switched on.
#include "fuzz/boards/answer.h"
#include "fuzz/puzzles/snakes/snakes.h"

enum mistake {
    NO_MISTAKE,
    SQUARE_BOUNDS_ROLLS,
    TWO_PASS_DP,
    ONE_PASS_DP,
    SNAKES_OPTIONAL,
    LADDERS_OPTIONAL,
    DFS_VISITED_FLAG,
    JUMP_QUEUED_LATE,
    TAIL_VISITED,
    WORD_BOUNDARY,
    FOUR_BIT_ROLLS,
    SHORT_QUEUE,
    ONE_WORD_VISITED,
    LAST_JUMP_LOST,
    TABLE_STARTS_AT_3,
};

const struct planted_bug snakes_planted_bugs[] = {
    {"square-number-bounds-rolls",
     "will not roll onto a square whose number is below the roll count, and prints 0 when the "
     "queue empties",
     SQUARE_BOUNDS_ROLLS, 0},
    {"two-pass-dp", "makes two forward sweeps, so it fails when two snakes must be ridden",
     TWO_PASS_DP, 0},
    {"one-pass-dp", "makes one forward sweep, so it never gains from riding a snake", ONE_PASS_DP,
     0},
    {"snakes-optional", "may stand on a snake's head", SNAKES_OPTIONAL, 0},
    {"ladders-optional", "may stand on a ladder's foot", LADDERS_OPTIONAL, 0},
    {"dfs-visited-flag",
     "searches depth first with a plain visited flag, which blocks shorter routes",
     DFS_VISITED_FLAG, 0},
    {"jump-queued-late",
     "queues a jump's far end a level late, behind squares that took more rolls", JUMP_QUEUED_LATE,
     0},
    {"tail-visited", "stays on a snake's head when its tail was already visited", TAIL_VISITED, 0},
    {"word-boundary",
     "carries five bits between the words of its bitset, losing a 6 from square 58", WORD_BOUNDARY,
     0},
    {"four-bit-rolls", "packs the roll count into four bits, so 16 becomes 0", FOUR_BIT_ROLLS, 0},
    {"short-queue", "has a ring queue of 32 squares, and drops what does not fit", SHORT_QUEUE, 0},
    {"one-word-visited", "keeps visited squares in one 64-bit word, so square 70 looks like 6",
     ONE_WORD_VISITED, 0},
    {"last-jump-lost", "has room for 29 jumps, and loses the thirtieth", LAST_JUMP_LOST, 0},
    {"table-starts-at-3", "ignores a ladder whose foot is square 2", TABLE_STARTS_AT_3, 0},
    {0},
};

enum { SQUARES = SNAKES_GOAL + 1 };

static void read_jumps(const struct snakes_board *board, enum mistake mistake, int *lands) {
    for (int square = 0; square < SQUARES; square++)
        lands[square] = square;
    int count = snakes_jump_count(board);
    if (mistake == LAST_JUMP_LOST)
        count = smaller(count, SNAKES_MAX_JUMPS - 1);
    for (int i = 0; i < count; i++)
        lands[board->jumps[i].from] = board->jumps[i].to;
    if (mistake == TABLE_STARTS_AT_3)
        lands[2] = 2;
}

struct queue {
    enum mistake mistake;
    int squares[SQUARES], rolls[SQUARES];
    int head, tail;
    bool visited[SQUARES];
};

static void visit(struct queue *queue, int square, int rolls) {
    bool *visited =
        &queue->visited[queue->mistake == ONE_WORD_VISITED && square != SNAKES_GOAL ? square % 64
                                                                                    : square];
    if (*visited || (queue->mistake == SHORT_QUEUE && queue->tail - queue->head == 32))
        return;
    *visited = true;
    queue->squares[queue->tail] = square;
    queue->rolls[queue->tail++] = queue->mistake == FOUR_BIT_ROLLS ? rolls % 16 : rolls;
}

static void land(struct queue *queue, int landing, int end, int rolls) {
    enum mistake mistake = queue->mistake;
    bool stays = mistake == JUMP_QUEUED_LATE ||
                 (mistake == TAIL_VISITED && end < landing && queue->visited[end]);
    visit(queue, stays ? landing : end, rolls);
    if ((mistake == SNAKES_OPTIONAL && end < landing) ||
        (mistake == LADDERS_OPTIONAL && end > landing))
        visit(queue, landing, rolls);
}

// The program behind SQUARE_BOUNDS_ROLLS keeps the best count for each square in a table that
// starts as the squares' own numbers. Counts only grow in this search, so only that start refuses a
// roll that matters.
static bool misses_roll(enum mistake mistake, int square, int landing, int rolls) {
    if (mistake == SQUARE_BOUNDS_ROLLS)
        return rolls > landing;
    return mistake == WORD_BOUNDARY && square == 58 && landing == 64;
}

static int breadth_first(const int *lands, enum mistake mistake) {
    struct queue queue = {.mistake = mistake};
    visit(&queue, SNAKES_START, 0);
    while (queue.head < queue.tail) {
        int square = queue.squares[queue.head];
        int rolls = queue.rolls[queue.head++];
        if (square == SNAKES_GOAL)
            return rolls;
        if (mistake == JUMP_QUEUED_LATE && lands[square] != square) {
            visit(&queue, lands[square], rolls);
            continue;
        }
        for (int next = square + 1; next <= square + SNAKES_DIE && next <= SNAKES_GOAL; next++)
            if (!misses_roll(mistake, square, next, rolls + 1))
                land(&queue, next, lands[next], rolls + 1);
    }
    return mistake == SQUARE_BOUNDS_ROLLS ? 0 : NO_WIN;
}

static int forward_sweeps(const int *lands, int sweeps) {
    int fewest[SQUARES];
    for (int square = 0; square < SQUARES; square++)
        fewest[square] = square == SNAKES_START ? 0 : FAR;
    while (sweeps-- > 0)
        for (int square = SNAKES_START; square < SNAKES_GOAL; square++)
            for (int next = square + 1; next <= square + SNAKES_DIE && next <= SNAKES_GOAL; next++)
                fewest[lands[next]] = smaller(fewest[lands[next]], fewest[square] + 1);
    return fewest[SNAKES_GOAL] == FAR ? NO_WIN : fewest[SNAKES_GOAL];
}

static int depth_first(const int *lands, bool *visited, int square) {
    if (square == SNAKES_GOAL)
        return 0;
    if (visited[square])
        return FAR;
    visited[square] = true;
    int fewest = FAR;
    for (int next = smaller(square + SNAKES_DIE, SNAKES_GOAL); next > square; next--)
        fewest = smaller(fewest, 1 + depth_first(lands, visited, lands[next]));
    return fewest;
}

int snakes_solve_with_mistake(const ts_board *board, int limit, int mistake, char *play) {
    int lands[SQUARES];
    read_jumps(as_snakes(board), (enum mistake)mistake, lands);
    *play = '\0'; // the problem asks for none
    if (mistake == ONE_PASS_DP || mistake == TWO_PASS_DP)
        return within(forward_sweeps(lands, mistake == ONE_PASS_DP ? 1 : 2), limit);
    if (mistake == DFS_VISITED_FLAG) {
        bool visited[SQUARES] = {false};
        return within(depth_first(lands, visited, SNAKES_START), smaller(limit, FAR - 1));
    }
    return within(breadth_first(lands, (enum mistake)mistake), limit);
}
