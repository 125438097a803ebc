// A board with a play on it, as text or as SVG.
#include "fuzz/boards/answer.h"
#include "fuzz/boards/play.h"
#include "tool/boards/board_file.h"

static struct picture_size render(FILE *out, const ts_board *board, const char *play, bool as_svg) {
    const struct puzzle *puzzle = puzzle_of(board);
    LOCAL_ARRAY(char, best, play_size(puzzle->rules));
    if (!play)
        puzzle->best_play(board, best);
    if (!puzzle->picture->text) {
        show_board(out, board);
        puzzle->list_moves(out, board, play ? play : best);
        return (struct picture_size){0};
    }
    g_autofree int *positions = g_new(int, play_size(puzzle->rules));
    struct trail trail = follow_play(board, play ? play : best, positions);
    if (!as_svg) {
        puzzle->picture->text(out, board, &trail, wants_colour(out));
        return (struct picture_size){0};
    }
    puzzle->picture->svg(out, board, &trail);
    return puzzle->picture->svg_size(board, &trail);
}

void render_text(FILE *out, const ts_board *board, const char *play) {
    render(out, board, play, false);
}

struct picture_size render_svg(FILE *out, const ts_board *board, const char *play) {
    return render(out, board, play, true);
}
