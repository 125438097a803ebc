#include "puzzles/snakes/board.h"
#include "puzzles/track_picture.h"

static void render_text(FILE *out, const ts_board *board, const struct trail *trail, bool colour) {
    struct track track = snakes_track(board);
    track_text(out, &track, trail, colour);
}

static void render_svg(FILE *out, const ts_board *board, const struct trail *trail) {
    struct track track = snakes_track(board);
    track_svg(out, &track, trail);
}

static struct picture_size svg_size(const ts_board *board, const struct trail *trail) {
    struct track track = snakes_track(board);
    return track_svg_size(&track, trail);
}

const struct picture snakes_picture = {
    .text = render_text, .svg = render_svg, .svg_size = svg_size};
