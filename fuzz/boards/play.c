#include "fuzz/boards/play.h"

#include <ctype.h>

struct trail follow_play(const ts_board *board, const char *play, int *positions) {
    const struct ref *ref = puzzle_of(board)->ref;
    int position;
    struct trail trail = {.outcome = ref->start(board, &position), .play = play, .at = positions};
    for (;;) {
        if (positions)
            positions[trail.length] = position;
        if (!play[trail.length] || trail.outcome != PLAYING)
            return trail;
        trail.outcome = ref->move(board, &position, play[trail.length]);
        trail.length += trail.outcome != NOT_A_MOVE;
    }
}

void usual_explain_play(const ts_board *board, const char *play, int moves, char *cause,
                        size_t room) {
    struct trail trail = follow_play(board, play, NULL);
    const char *move = puzzle_of(board)->move_name;
    int length = (int)strlen(play);
    *cause = '\0';
    if (length == 0 && trail.outcome != WON)
        snprintf(cause, room, "The play is missing.");
    else if (trail.outcome == NOT_A_MOVE)
        snprintf(cause, room, "The play fails at %s %d: that character is no %s that can be made.",
                 move, trail.length + 1, move);
    else if (trail.outcome == LOST)
        snprintf(cause, room, "The play fails at %s %d (%c), which loses the game.", move,
                 trail.length, play[trail.length - 1]);
    else if (trail.outcome == PLAYING)
        snprintf(cause, room, "The play fails at %s %d (%c): it ends there without a win.", move,
                 trail.length, play[trail.length - 1]);
    else if (trail.length < length)
        snprintf(cause, room, "The play fails at %s %d (%c): the game was already won.", move,
                 trail.length + 1,
                 isgraph((unsigned char)play[trail.length]) ? play[trail.length] : '?');
    else if (length != moves)
        snprintf(cause, room, "The play wins at %s %d, but the number with it is %d.", move, length,
                 moves);
}

bool play_wins_in(const ts_board *board, const char *play, int moves) {
    char cause[2];
    puzzle_of(board)->explain_play(board, play, moves, cause, sizeof cause);
    return !*cause;
}

bool is_move_listed(FILE *out, int move, int length, int shown) {
    int last = larger(shown / 6, 4);
    bool has_gap = length > shown + last;
    if (has_gap && move == shown - last)
        fprintf(out, "  ... %d more ...\n", length - shown);
    return !has_gap || move < shown - last || move >= length - last;
}

void usual_list_moves(FILE *out, const ts_board *board, const char *play) {
    const struct puzzle *puzzle = puzzle_of(board);
    int positions[strlen(play) + 1];
    struct trail trail = follow_play(board, play, positions);
    for (int move = 0; move < trail.length; move++) {
        if (!is_move_listed(out, move, trail.length, MOVES_SHOWN))
            continue;
        fputs("  ", out);
        if (puzzle->picture->describe_move)
            puzzle->picture->describe_move(out, board, &trail, move);
        else
            fprintf(out, "%d. %c", move + 1, play[move]);
        fputc('\n', out);
    }
}
