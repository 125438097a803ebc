// The text form: "N M", then N ladders and M snakes, one a line.
#include "puzzles/parse.h"
#include "puzzles/snakes/board.h"

static bool parse_jump(struct reader *reader, const int header[2], int index,
                       enum strictness strictness, struct snakes_board *board) {
    bool is_ladder = index < header[0];
    const char *kind = is_ladder ? "ladder" : "snake";
    struct line line;
    if (!reader_line(reader, &line) || line_is_fence(line))
        return reader_refuse(reader, "too few jumps: the header promises %d + %d, but %d follow",
                             header[0], header[1], index);
    int ends[2];
    if (!parse_pair(reader, line, is_ladder ? "a ladder" : "a snake", ends))
        return false;
    if (ends[0] != ends[1] && (ends[0] < ends[1]) != is_ladder)
        return reader_refuse(reader, "%s %d %d goes %s; the header says %d ladders, then %d snakes",
                             kind, ends[0], ends[1], is_ladder ? "down" : "up", header[0],
                             header[1]);
    const char *cause = snakes_add(board, ends[0], ends[1]);
    if (!cause && strictness == ACCEPT_LEGAL)
        cause = snakes_why_illegal(board, index);
    return !cause || reader_refuse(reader, "%s %d %d: %s", kind, ends[0], ends[1], cause);
}

static bool parse(struct reader *reader, struct line first, enum strictness strictness,
                  ts_board *board) {
    long header_line = reader->line;
    int header[2];
    if (!parse_header(reader, first, header))
        return false;
    int least = strictness == ACCEPT_LEGAL ? 1 : 0;
    for (int i = 0; i < 2; i++)
        if (header[i] < least || header[i] > SNAKES_MAX_EACH)
            return reader_refuse(
                reader, "header %d %d: the numbers of ladders and of snakes must be %d to 15%s",
                header[0], header[1], least,
                reader->boards && header[i] ? " (or has the board above a jump too many?)" : "");
    struct snakes_board *snakes = snakes_clear(board);
    for (int i = 0; i < header[0] + header[1]; i++)
        if (!parse_jump(reader, header, i, strictness, snakes))
            return false;
    if (strictness == ACCEPT_LEGAL && !snakes_goal_in_reach(snakes)) {
        reader->line = header_line;
        return reader_refuse(reader, "square 100 cannot be reached on this board");
    }
    return true;
}

static size_t print(const ts_board *board, char *text) {
    const struct snakes_board *snakes = as_snakes(board);
    char *end = print_pair(text, snakes->ladders, snakes->snakes);
    for (int i = 0; i < snakes_jump_count(snakes); i++)
        end = print_pair(end, snakes->jumps[i].from, snakes->jumps[i].to);
    *end = '\0';
    return (size_t)(end - text);
}

const struct rules snakes_rules = {
    .name = "snakes",
    .board_size = sizeof(struct snakes_board),
    .text_size = (1 + SNAKES_MAX_JUMPS) * sizeof "99 100\n",
    .longest_play = SNAKES_GOAL, // a shortest play stands on no square twice
    .parse = parse,
    .print = print,
    .is_legal = snakes_is_legal,
};
