// Output validator: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT. Exits 42 to accept and 43 to
// reject.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 16, CELLS = 10 * WIDTH, FALLEN = -1 };
static char grid[CELLS];
static const char *feedback;

static void require(bool holds, const char *cause) {
    if (holds)
        return;
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", feedback);
    FILE *message = fopen(path, "w");
    fprintf(message ? message : stderr, "%s\n", cause);
    exit(43);
}

// Moves a marble one cell, if it can.
static bool advance(int *marble, int other, int step) {
    if (*marble == FALLEN || grid[*marble + step] == '#' || *marble + step == other)
        return false;
    *marble = grid[*marble + step] == 'O' ? FALLEN : *marble + step;
    return true;
}

static void follow(const char *play) {
    static const char ways[] = "LRUD";
    static const int steps[] = {-1, 1, -WIDTH, WIDTH};
    int red = (int)((char *)memchr(grid, 'R', CELLS) - grid);
    int blue = (int)((char *)memchr(grid, 'B', CELLS) - grid);
    for (; *play; play++) {
        const char *way = strchr(ways, *play);
        require(way, "a tilt is none of L, R, U and D");
        while (advance(&red, blue, steps[way - ways]) || advance(&blue, red, steps[way - ways]))
            continue;
        require(blue != FALLEN, "the blue marble falls");
    }
    require(red == FALLEN, "the red marble does not fall");
}

int main(int argc, char **argv) {
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
    FILE *answer = argc > 3 ? fopen(argv[2], "r") : NULL;
    char fewest[32];
    if (!input || !answer || fscanf(input, "%*s %*s") != 0 || fscanf(answer, "%31s", fewest) != 1)
        return 1;
    feedback = argv[3];
    for (int first = 0; first < CELLS && fscanf(input, "%10s", &grid[first]) == 1;)
        first += WIDTH;

    // Each word's length is measured as it is read, so a NUL byte cannot hide the rest of it.
    char word[32];
    int start = 0;
    int end = 0;
    require(scanf(" %n%31s%n", &start, word, &end) == 1, "there is no output");
    require(end - start == (int)strlen(fewest) && !strcmp(word, fewest), "the number is wrong");
    if (strcmp(fewest, "-1") != 0) {
        long tilts = strtol(fewest, NULL, 10);
        require(scanf(" %n%31s%n", &start, word, &end) == 1, "the tilts are missing");
        require(end - start == tilts && (long)strlen(word) == tilts, "the tilts are not that many");
        follow(word);
    }
    require(scanf("%31s", word) == EOF, "more follows the answer");
    return 42;
}
