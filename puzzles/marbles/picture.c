// A strip of frames: the start, then the board after each tilt.
#include "puzzles/picture.h"
#include "puzzles/marbles/board.h"

static int frames_a_row(int frame_width, int room) {
    return room / frame_width > 0 ? room / frame_width : 1;
}

static char symbol_at(const struct marbles_board *board, struct marbles_position at,
                      struct cell cell) {
    char ground = board->grid[cell.row][cell.col];
    if (ground == 'O')
        return ground;
    return (char)(same_cell(cell, at.red) ? 'R' : same_cell(cell, at.blue) ? 'B' : ground);
}

static int print_caption(FILE *out, const struct trail *trail, int frame) {
    if (frame == 0)
        return fprintf(out, "start");
    bool is_last = frame == trail->length;
    return fprintf(out, "%d %c%s", frame, trail->play[frame - 1],
                   is_last && trail->outcome == WON    ? " wins"
                   : is_last && trail->outcome == LOST ? " loses"
                                                       : "");
}

static void print_row(FILE *out, const struct marbles_board *board, struct marbles_position at,
                      int row, bool colour) {
    for (int col = 0; col < board->cols; col++) {
        char symbol = symbol_at(board, at, cell_at(row, col));
        const char *style = symbol == 'R' ? "1;31" : symbol == 'B' ? "1;34" : "1";
        if (colour && symbol != '#' && symbol != '.')
            fprintf(out, "\033[%sm%c\033[0m", style, symbol);
        else
            fputc(symbol, out);
    }
}

static void render_text(FILE *out, const ts_board *any, const struct trail *trail, bool colour) {
    const struct marbles_board *board = as_marbles(any);
    int width = (board->cols > 5 ? board->cols : 5) + 2;
    int across = frames_a_row(width, 76);
    for (int first = 0; first <= trail->length; first += across) {
        int end = first + across <= trail->length ? first + across : trail->length + 1;
        fputs(first > 0 ? "\n" : "", out);
        for (int frame = first; frame < end; frame++) {
            int used = print_caption(out, trail, frame);
            fprintf(out, "%*s", frame + 1 < end ? width - used : 0, "");
        }
        fputc('\n', out);
        for (int row = 0; row < board->rows; row++) {
            for (int frame = first; frame < end; frame++) {
                print_row(out, board, marbles_position_at(trail->at[frame]), row, colour);
                fprintf(out, "%*s", frame + 1 < end ? width - board->cols : 0, "");
            }
            fputc('\n', out);
        }
    }
}

// Rows and columns count from 0 at the border, as they do for a solver.
static void describe_tilt(FILE *out, const ts_board *board, const struct trail *trail, int tilt) {
    struct marbles_position to = marbles_position_at(trail->at[tilt + 1]);
    fprintf(out, "%d. tilt %c: red %s (%d, %d), blue to (%d, %d)", tilt + 1, trail->play[tilt],
            same_cell(to.red, as_marbles(board)->hole) ? "falls at" : "to", to.red.row, to.red.col,
            to.blue.row, to.blue.col);
}

enum { CELL = 14, GAP = 14, CAPTION = 20, ROOM = 900 };

static struct picture_size frame_size(const struct marbles_board *board) {
    return (struct picture_size){(board->cols > 5 ? board->cols : 5) * CELL + GAP,
                                 board->rows * CELL + CAPTION + GAP};
}

static struct picture_size svg_size(const ts_board *board, const struct trail *trail) {
    struct picture_size frame = frame_size(as_marbles(board));
    int across = frames_a_row(frame.width, ROOM);
    int frames = trail->length + 1;
    return (struct picture_size){GAP + frame.width * (frames < across ? frames : across),
                                 GAP / 2 + frame.height * ((frames + across - 1) / across)};
}

static int middle(int line) {
    return line * CELL + CELL / 2;
}

static void render_marble(FILE *out, struct cell from, struct cell to, const char *colour,
                          bool fell) {
    fprintf(out,
            "<path d=\"M%d %dL%d %d\" stroke=\"%s\" stroke-width=\"4\" stroke-linecap=\"round\" "
            "opacity=\".35\"/><circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\"/>",
            middle(from.col), middle(from.row), middle(to.col), middle(to.row), colour,
            middle(to.col), middle(to.row), fell ? 3 : 6, colour);
}

static void render_ground(FILE *out, const struct marbles_board *board) {
    fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#4a5360\"/><path fill=\"#f3f1ea\" d=\"",
            board->cols * CELL, board->rows * CELL);
    for (int row = 0; row < board->rows; row++)
        for (int col = 0; col < board->cols; col++)
            if (board->grid[row][col] != '#')
                fprintf(out, "M%d %dh%dv%dh-%dz", col * CELL, row * CELL, CELL, CELL, CELL);
    fprintf(out,
            "\"/><circle cx=\"%d\" cy=\"%d\" r=\"5\" fill=\"#fff\" stroke=\"#000\" "
            "stroke-width=\"2\"/>",
            middle(board->hole.col), middle(board->hole.row));
}

static void render_svg(FILE *out, const ts_board *any, const struct trail *trail) {
    const struct marbles_board *board = as_marbles(any);
    struct picture_size size = frame_size(board);
    int across = frames_a_row(size.width, ROOM);
    svg_background(out, svg_size(any, trail));
    for (int frame = 0; frame <= trail->length; frame++) {
        struct marbles_position from = marbles_position_at(trail->at[larger(frame - 1, 0)]);
        struct marbles_position to = marbles_position_at(trail->at[frame]);
        fprintf(out, "<g transform=\"translate(%d %d)\"><text y=\"-6\" font-size=\"12\">",
                GAP + size.width * (frame % across),
                GAP / 2 + CAPTION + size.height * (frame / across));
        if (trail->length == 0)
            fputs("no play", out);
        else
            print_caption(out, trail, frame);
        fputs("</text>", out);
        render_ground(out, board);
        render_marble(out, from.blue, to.blue, "#2563c9", same_cell(to.blue, board->hole));
        render_marble(out, from.red, to.red, "#d6332a", same_cell(to.red, board->hole));
        fputs("</g>\n", out);
    }
}

const struct picture marbles_picture = {render_text, describe_tilt, render_svg, svg_size};
