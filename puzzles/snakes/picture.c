// The board as it is printed on a box: ten rows that wind up from the bottom left.
#include "puzzles/picture.h"
#include "puzzles/snakes/board.h"

static int square_at(int row, int col) {
    int from_bottom = 9 - row;
    return 10 * from_bottom + 1 + (from_bottom % 2 ? 9 - col : col);
}

static int landing_of(const struct trail *trail, int roll) {
    return trail->at[roll] + trail->play[roll] - '0';
}

static bool is_on_trail(const struct trail *trail, int square) {
    bool found = trail->length > 0 && square == SNAKES_START;
    for (int i = 0; i < trail->length; i++)
        found |= landing_of(trail, i) == square || trail->at[i + 1] == square;
    return found;
}

static void describe_roll(FILE *out, const struct trail *trail, int roll) {
    int landing = landing_of(trail, roll);
    int end = trail->at[roll + 1];
    fprintf(out, "%d. roll %c: %d to %d", roll + 1, trail->play[roll], trail->at[roll],
            landing);
    if (end != landing)
        fprintf(out, ", %s to %d", end > landing ? "ladder" : "snake", end);
}

static void render_text(FILE *out, const ts_board *board, const struct trail *trail, bool colour) {
    for (int row = 0; row < 10; row++) {
        int padding = 0;
        for (int col = 0; col < 10; col++) {
            int square = square_at(row, col);
            int end = as_snakes(board)->lands[square];
            bool visited = is_on_trail(trail, square);
            const char *style = end > square ? "32" : end < square ? "31" : visited ? "1" : "2";
            fprintf(out, "%*s", padding, "");
            if (colour)
                fprintf(out, "\033[%sm", style);
            int width = fprintf(out, "%s%d", visited ? "*" : " ", square);
            if (end != square)
                width += fprintf(out, "%c%d", end > square ? '^' : 'v', end);
            fputs(colour ? "\033[0m" : "", out);
            padding = 8 - width;
        }
        fputc('\n', out);
    }
    fputs("(^ ladder, v snake, * on the play)\n", out);
    for (int roll = 0; roll < trail->length; roll++) {
        describe_roll(out, trail, roll);
        fputc('\n', out);
    }
}

enum { CELL = 44, MARGIN = 10, SIDE = 10 * CELL + 2 * MARGIN, LEGEND = 250, LINE = 19 };

static struct picture_size svg_size(const ts_board *board, const struct trail *trail) {
    (void)board;
    int legend_height = 2 * MARGIN + LINE * (trail->length + 2);
    return (struct picture_size){SIDE + LEGEND, legend_height > SIDE ? legend_height : SIDE};
}

static int x_of(int square) {
    int place = (square - 1) % 10;
    return MARGIN + CELL / 2 + CELL * ((square - 1) / 10 % 2 ? 9 - place : place);
}

static int y_of(int square) {
    return MARGIN + CELL / 2 + CELL * (9 - (square - 1) / 10) + 4;
}

static void render_jump(FILE *out, struct jump jump, bool ridden) {
    bool is_ladder = jump.to > jump.from;
    int x = x_of(jump.from);
    int y = y_of(jump.from);
    int end_x = x_of(jump.to);
    int end_y = y_of(jump.to);
    int bend = is_ladder ? 0 : 18;
    fprintf(out,
            "<g stroke=\"%s\" opacity=\"%s\"><title>%s %d to %d</title>"
            "<path d=\"M%d %dQ%d %d %d %d\" fill=\"none\" stroke-width=\"%d\" %s/>"
            "<circle cx=\"%d\" cy=\"%d\" r=\"2\" stroke-width=\"7\"/></g>\n",
            is_ladder ? "#1b8a4b" : "#c8372d", ridden ? "1" : ".45", is_ladder ? "ladder" : "snake",
            jump.from, jump.to, x, y, (x + end_x) / 2 + bend, (y + end_y) / 2 - bend, end_x, end_y,
            ridden ? 5 : 3, is_ladder ? "stroke-dasharray=\"7 3\"" : "stroke-linecap=\"round\"", x,
            y);
}

static void render_svg(FILE *out, const ts_board *board, const struct trail *trail) {
    svg_background(out, svg_size(board, trail));
    for (int square = SNAKES_START; square <= SNAKES_GOAL; square++) {
        int x = x_of(square) - CELL / 2;
        int y = y_of(square) - CELL / 2 - 4;
        fprintf(
            out,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" stroke=\"#d5d2c8\"/>"
            "<text x=\"%d\" y=\"%d\" font-size=\"10\" fill=\"#555\">%d</text>\n",
            x, y, CELL, CELL, is_on_trail(trail, square) ? "#ffe9a8" : "#f7f6f1", x + 3, y + 11,
            square);
    }
    for (int i = 0; i < snakes_jump_count(as_snakes(board)); i++) {
        struct jump jump = as_snakes(board)->jumps[i];
        render_jump(out, jump, is_on_trail(trail, jump.from));
    }
    fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"14\" font-weight=\"bold\">%s</text>\n", SIDE,
            MARGIN + 14, trail->length ? "A best play" : "Square 100 is out of reach");
    for (int roll = 0; roll < trail->length; roll++) {
        int landing = landing_of(trail, roll);
        fprintf(out,
                "<circle cx=\"%d\" cy=\"%d\" r=\"10\" fill=\"#23303f\"/><text x=\"%d\" y=\"%d\" "
                "font-size=\"11\" fill=\"#fff\" text-anchor=\"middle\">%d</text>"
                "<text x=\"%d\" y=\"%d\" font-size=\"13\">",
                x_of(landing), y_of(landing), x_of(landing), y_of(landing) + 4, roll + 1, SIDE,
                MARGIN + 18 + LINE * (roll + 1));
        describe_roll(out, trail, roll);
        fputs("</text>\n", out);
    }
}

const struct picture snakes_picture = {.text = render_text, .svg = render_svg, .svg_size = svg_size};
