// The three parts of a struct picture, for any track.
#pragma once

#include "puzzles/picture.h"
#include "puzzles/track.h"

void track_text(FILE *out, const struct track *track, const struct trail *trail, bool colour);
void track_svg(FILE *out, const struct track *track, const struct trail *trail);
struct picture_size track_svg_size(const struct track *track, const struct trail *trail);
