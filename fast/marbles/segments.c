// The parts of the segment search that are off its hot path.
#include "fast/marbles/segments.h"

void segments_prepare(void *memory) {
    struct segments *segments = memory;
    for (unsigned walls = 0; walls < 256; walls++)
        for (unsigned place = 0; place < 8; place++) {
            unsigned low = place;
            unsigned high = place;
            while (low > 0 && !(walls >> (low - 1) & 1))
                low--;
            while (high < 7 && !(walls >> (high + 1) & 1))
                high++;
            segments->lines.of[walls][place] = (uint16_t)(low * ID_LINE | high * ID_LINE << 8);
        }
    // No marble falls toward the low side from place 0, so these stops are no real segment's.
    // They leave room for a step back, and keep ID_FALLS after it.
    for (unsigned id = ID_FALLS; id < 256; id++)
        segments->stops[id] = ID_FALLS | 0xff << 8;
    for (unsigned i = 0; i < 512; i++)
        segments->step_back[i] = i < 256
                                     ? (ID_LINE << 16) - (ID_LINE << 8)     // blue low, red high
                                     : ID_LINE - ((uint32_t)ID_LINE << 24); // red low, blue high
}

void segments_write_play(const struct segments *segments, size_t place, int tilts, char *play) {
    unsigned side = !(segments->queue[place] & ID_FALLS); // red can fall on one side only
    play[tilts] = '\0';
    while (tilts > 0) {
        // A node's stops lie along the other axis than the tilt that makes them.
        play[--tilts] = (segments->queue[place] & ID_COLUMNS ? "LR" : "UD")[side];
        side = segments->parent[place] % 2;
        place = segments->parent[place] / 2;
    }
}
