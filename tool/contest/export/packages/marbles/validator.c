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

int main(void) {
    int rows = read_number(3, 10, ' ');
    int columns = read_number(3, 10, '\n');
    int count[128] = {0};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            int cell = getchar();
            bool is_inside = row > 0 && row < rows - 1 && column > 0 && column < columns - 1;
            bool is_open = cell == '.' || cell == 'O' || cell == 'R' || cell == 'B';
            require(cell == '#' || (is_inside && is_open), "a border of # around # . O R B");
            count[cell]++;
        }
        require(getchar() == '\n', "a newline ends each row");
    }
    require(getchar() == EOF, "nothing follows the last row");
    require(count['O'] == 1 && count['R'] == 1 && count['B'] == 1, "one each of O, R and B");
    return 42;
}
