// Input validator: exits 42 if standard input is exactly one legal board, and 43 if not.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "not valid: %s\n", rule);
        exit(43);
    }
}

// A number with no sign or leading zero, and then exactly this character.
static int read_number(int least, int most, int after) {
    int character = getchar();
    require(character >= '1' && character <= '9', "a number starts with 1 to 9");
    int number = 0;
    for (; character >= '0' && character <= '9' && number <= most; character = getchar())
        number = 10 * number + character - '0';
    require(number >= least && number <= most, "each number is in its range");
    require(character == after, "one space between numbers, and one newline after them");
    return number;
}

static int far_end[101];
static bool is_listed[101], is_reached[101];

static void reach(int square) {
    if (is_reached[square])
        return;
    is_reached[square] = true;
    for (int next = square + 1; next <= square + 6 && next <= 100; next++)
        reach(far_end[next] ? far_end[next] : next);
}

int main(void) {
    int ladders = read_number(1, 15, ' ');
    int snakes = read_number(1, 15, '\n');
    for (int i = 0; i < ladders + snakes; i++) {
        int from = read_number(2, 99, ' ');
        int to = read_number(2, 99, '\n');
        require(i < ladders ? from < to : from > to, "ladders go up, and snakes down");
        require(!is_listed[from] && !is_listed[to], "no square is listed twice");
        is_listed[from] = is_listed[to] = true;
        far_end[from] = to;
    }
    require(getchar() == EOF, "nothing follows the last snake");
    reach(1);
    require(is_reached[100], "square 100 can be reached");
    return 42;
}
