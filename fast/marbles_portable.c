// The segment search (see marbles_segments.h), with its table built four cells to a 64-bit word.
#include "fast/marbles_segments.h"

static const uint64_t FOUR_CELLS = 0x0001000100010001U;

ALWAYS_INLINE void build_axis(struct segments *segments, uint64_t blocked, unsigned hole_id) {
    unsigned axis = hole_id & ID_COLUMNS;
    uint16_t *stops = &segments->stops[axis];
#pragma GCC unroll 8
    for (unsigned line = 0; line < 8; line++) {
        const uint16_t *places = segments->lines.of[blocked >> 8 * line & 0xff];
        uint16_t built[8];
        for (unsigned place = 0; place < 8; place++)
            built[place] = (uint16_t)(places[place] | ((axis ^ ID_COLUMNS) | line) * BOTH_STOPS);
        memcpy(&stops[(size_t)line * 8], built, sizeof built);
    }

    // In the hole's line, mark each stop beside the hole. Adding 0x7f carries unless a byte is 0.
    unsigned line = hole_id >> 3 & 7;
    uint64_t words[2];
    memcpy(words, segments->lines.of[blocked >> 8 * line & 0xff], sizeof words);
    for (int i = 0; i < 2; i++) {
        uint64_t differs =
            (words[i] ^ stops_beside(hole_id & 7) * FOUR_CELLS) + 0x7f7f * FOUR_CELLS;
        words[i] |= (~differs & 0x8080 * FOUR_CELLS) |
                    ((axis ^ ID_COLUMNS) | line) * (BOTH_STOPS * FOUR_CELLS);
    }
    memcpy(&stops[(size_t)line * 8], words, sizeof words);
}

static int solve(void *scratch, const ts_board *any, int limit, char *play) {
    const struct marbles_board *board = &any->marbles;
    uint64_t blocked = board->walls | cell_bit(board->hole);
    build_axis(scratch, blocked, id_in_row(board->hole) & 63);
    build_axis(scratch, transpose(blocked), id_in_column(board->hole));
    return play ? segments_search(scratch, board, limit, play)
                : segments_search(scratch, board, limit, NULL);
}

const struct kernel marbles_portable = {.name = "portable",
                                        .scratch_size = sizeof(struct segments),
                                        .prepare = segments_prepare,
                                        .solve = solve};
