// The board as it is printed on a box: rows that wind up from the bottom left.
#include "puzzles/picture.h"
#include "puzzles/snakes/board.h"
#include "puzzles/zigzag/board.h"

static struct dice_board dice_board_of(const ts_board *board) {
    return rules_of(board) == &snakes_rules ? snakes_dice_board(board)
                                            : as_zigzag(board)->dice_board;
}

static int landing_of(const struct trail *trail, int roll) {
    return trail->at[roll] + trail->play[roll] - '0';
}

static bool is_rolled_onto(const struct trail *trail, int square) {
    bool found = false;
    for (int i = 0; i < trail->length; i++)
        found |= landing_of(trail, i) == square;
    return found;
}

static bool is_on_trail(const struct trail *trail, int square) {
    bool found = is_rolled_onto(trail, square);
    for (int i = 0; trail->length > 0 && i <= trail->length; i++)
        found |= trail->at[i] == square;
    return found;
}

static void describe_roll(FILE *out, const ts_board *, const struct trail *trail, int roll) {
    int landing = landing_of(trail, roll);
    int end = trail->at[roll + 1];
    fprintf(out, "%d. roll %c: %d to %d", roll + 1, trail->play[roll], trail->at[roll], landing);
    if (end != landing)
        fprintf(out, ", %s to %d", end > landing ? "ladder" : "snake", end);
}

// Returns its width.
static int print_square(FILE *out, int square, int end, bool visited, bool colour) {
    const char *style = end > square ? "32" : end < square ? "31" : visited ? "1" : "2";
    if (colour)
        fprintf(out, "\033[%sm", style);
    int width = fprintf(out, "%s%d", visited ? "*" : " ", square);
    if (end != square)
        width += fprintf(out, "%c%d", end > square ? '^' : 'v', end);
    fputs(colour ? "\033[0m" : "", out);
    return width;
}

static void render_text(FILE *out, const ts_board *board, const struct trail *trail, bool colour) {
    const struct dice_board dice_board[] = {dice_board_of(board)};
    int column_width = dice_board->side > 10 ? 9 : 8;
    for (int row = 0; row < dice_board->side; row++) {
        for (int col = 0, padding = 0; col < dice_board->side; col++) {
            int square = square_at(dice_board->side, row, col);
            fprintf(out, "%*s", padding, "");
            padding = column_width - print_square(out, square, dice_board->lands[square],
                                                  is_on_trail(trail, square), colour);
        }
        fputc('\n', out);
    }
    fputs("(^ ladder, v snake, * on the play)\n", out);
    for (int roll = 0; roll < trail->length; roll++) {
        describe_roll(out, board, trail, roll);
        fputc('\n', out);
    }
}

enum { CELL = 44, MARGIN = 10, LEGEND = 250, LINE = 19 };

static int width_of(const struct dice_board *dice_board) {
    return dice_board->side * CELL + 2 * MARGIN;
}

static struct picture_size svg_size(const ts_board *board, const struct trail *trail) {
    const struct dice_board dice_board[] = {dice_board_of(board)};
    int legend_height = 2 * MARGIN + LINE * (trail->length + 2);
    return (struct picture_size){width_of(dice_board) + LEGEND,
                                 larger(legend_height, width_of(dice_board))};
}

static int x_of(const struct dice_board *dice_board, int square) {
    int place = (square - 1) % dice_board->side;
    return MARGIN + CELL / 2 +
           CELL * ((square - 1) / dice_board->side % 2 ? dice_board->side - 1 - place : place);
}

static int y_of(const struct dice_board *dice_board, int square) {
    return MARGIN + CELL / 2 + CELL * (dice_board->side - 1 - (square - 1) / dice_board->side) + 4;
}

static void render_jump(FILE *out, const struct dice_board *dice_board, int from, bool ridden) {
    int to = dice_board->lands[from];
    bool is_ladder = to > from;
    int x = x_of(dice_board, from);
    int y = y_of(dice_board, from);
    int end_x = x_of(dice_board, to);
    int end_y = y_of(dice_board, to);
    int bend = is_ladder ? 0 : 18;
    fprintf(out,
            "<g stroke=\"%s\" opacity=\"%s\"><title>%s %d to %d</title>"
            "<path d=\"M%d %dQ%d %d %d %d\" fill=\"none\" stroke-width=\"%d\" %s/>"
            "<circle cx=\"%d\" cy=\"%d\" r=\"2\" stroke-width=\"7\"/></g>\n",
            is_ladder ? "#1b8a4b" : "#c8372d", ridden ? "1" : ".45", is_ladder ? "ladder" : "snake",
            from, to, x, y, (x + end_x) / 2 + bend, (y + end_y) / 2 - bend, end_x, end_y,
            ridden ? 5 : 3, is_ladder ? "stroke-dasharray=\"7 3\"" : "stroke-linecap=\"round\"", x,
            y);
}

static void render_svg(FILE *out, const ts_board *board, const struct trail *trail) {
    const struct dice_board dice_board[] = {dice_board_of(board)};
    svg_background(out, svg_size(board, trail));
    for (int square = FIRST_SQUARE; square <= goal_of(dice_board); square++) {
        int x = x_of(dice_board, square) - CELL / 2;
        int y = y_of(dice_board, square) - CELL / 2 - 4;
        fprintf(
            out,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" stroke=\"#d5d2c8\"/>"
            "<text x=\"%d\" y=\"%d\" font-size=\"10\" fill=\"#555\">%d</text>\n",
            x, y, CELL, CELL, is_on_trail(trail, square) ? "#ffe9a8" : "#f7f6f1", x + 3, y + 11,
            square);
    }
    for (int square = FIRST_SQUARE; square <= goal_of(dice_board); square++)
        if (dice_board->lands[square] != square)
            render_jump(out, dice_board, square, is_rolled_onto(trail, square));
    fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"14\" font-weight=\"bold\">%s</text>\n",
            width_of(dice_board), MARGIN + 14, trail->length ? "The play" : "No play");
    for (int roll = 0; roll < trail->length; roll++) {
        int landing = landing_of(trail, roll);
        fprintf(out,
                "<circle cx=\"%d\" cy=\"%d\" r=\"10\" fill=\"#23303f\"/><text x=\"%d\" y=\"%d\" "
                "font-size=\"11\" fill=\"#fff\" text-anchor=\"middle\">%d</text>"
                "<text x=\"%d\" y=\"%d\" font-size=\"13\">",
                x_of(dice_board, landing), y_of(dice_board, landing), x_of(dice_board, landing),
                y_of(dice_board, landing) + 4, roll + 1, width_of(dice_board),
                MARGIN + 18 + LINE * (roll + 1));
        describe_roll(out, board, trail, roll);
        fputs("</text>\n", out);
    }
}

const struct picture dice_picture = {render_text, describe_roll, render_svg, svg_size};
