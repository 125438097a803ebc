#include "fuzz/puzzles/rules/play.h"
#include "fuzz/boards/answer.h"
#include "fuzz/boards/play.h"
#include "fuzz/puzzles/rules/calls.h"
#include "fuzz/puzzles/rules/guard.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_MEMBERS = 256, MOST_SHOWN = 8 };

struct member {
    int first_bit, bits;
    char kind;
    char name[64];
};

struct following {
    const char *moves; // that are left
    any_position before, at;
    enum outcome outcome;
    int made, last_cost;
    int64_t cost;
};

static void start_following(struct following *following, const ts_board *board, const char *play) {
    char *moves = (char *)play;
    long start = loaded.starts ? strtol(play, &moves, 10) : 0;
    *following =
        (struct following){.moves = moves + (loaded.starts && *moves == ' '), .outcome = LOST};
    if (start >= 0 && start < count_starts(board))
        following->outcome = start_position((int)start, (struct ts_position *)&following->at);
    leave_rules();
}

// False at the end of the play or of the game.
static bool follow_move(struct following *following) {
    char move = *following->moves;
    if (!move || following->outcome != PLAYING || !strchr(loaded.facts.moves, move))
        return false;
    memcpy(&following->before, &following->at, loaded.facts.position_size);
    following->outcome = move_position((struct ts_position *)&following->before, move,
                                       (struct ts_position *)&following->at, &following->last_cost);
    leave_rules();
    following->cost += following->last_cost;
    following->moves++;
    following->made++;
    return true;
}

void rules_explain_play(const ts_board *board, const char *play, int answer, char *cause,
                        size_t room) {
    struct following following;
    *cause = '\0';
    if (!*play && loaded.if_no_win)
        return;
    for (start_following(&following, board, play); follow_move(&following);)
        continue;
    if (following.outcome != WON || *following.moves)
        snprintf(cause, room, "The play fails after move %d: it does not end there with a win.",
                 following.made);
    else if (following.cost != answer)
        snprintf(cause, room,
                 "The play wins at a cost of %" PRId64 ", but the number with it is %d.",
                 following.cost, answer);
}

// The tool has written these down, from the module's debugging information.
static int read_members(struct member members[MOST_MEMBERS]) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s" MEMBERS_SUFFIX, loaded.plain_module);
    FILE *file = fopen(line, "re");
    int count = 0;
    for (; file && count < MOST_MEMBERS && fgets(line, sizeof line, file); count++) {
        char *at = line;
        members[count].first_bit = (int)strtol(at, &at, 10);
        members[count].bits = (int)strtol(at, &at, 10);
        members[count].kind = at[1];
        snprintf(members[count].name, sizeof members[count].name, "%.*s",
                 (int)strcspn(at + 3, "\n"), at + 3);
    }
    if (file)
        fclose(file);
    return count;
}

// An array of characters is text if it looks so, and otherwise numbers.
static void spell_bytes(const unsigned char *bytes, int count, FILE *out) {
    int length = 0;
    while (length < count && isprint(bytes[length]))
        length++;
    bool is_text = length > 0;
    for (int i = length; i < count; i++)
        is_text &= bytes[i] == 0;
    if (is_text)
        fprintf(out, "\"%.*s\"", length, bytes);
    for (int i = 0; !is_text && i < count; i++)
        fprintf(out, "%s%d%s", i ? " " : "{", bytes[i], i + 1 < count ? "" : "}");
}

// To be freed.
static char *value_of(const struct member *member, const any_position *at) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    uint64_t bits = 0;
    for (int i = 0; member->kind != 't' && i < member->bits; i++)
        bits |=
            (uint64_t)(at->bytes[(member->first_bit + i) / 8] >> (member->first_bit + i) % 8 & 1)
            << i;
    if (member->kind == 't')
        spell_bytes(at->bytes + member->first_bit / 8, member->bits / 8, out);
    else if (member->kind == 'u')
        fprintf(out, "%" PRIu64, bits);
    else
        fprintf(out, "%" PRId64, (int64_t)(bits << (64 - member->bits)) >> (64 - member->bits));
    return buffer_close(&buffer);
}

// Those that differ from `before`, or all if that is NULL.
static void print_members(FILE *out, const struct member *members, int count,
                          const any_position *before, const any_position *at) {
    for (int i = 0, shown = 0; i < count && shown <= MOST_SHOWN; i++) {
        char *old = before ? value_of(&members[i], before) : NULL;
        char *value = value_of(&members[i], at);
        if (!old || strcmp(old, value) != 0) {
            fputs(shown ? ", " : "  ", out);
            fprintf(out, shown++ < MOST_SHOWN ? "%s = %s" : "...", members[i].name, value);
        }
        free(old);
        free(value);
    }
    fputc('\n', out);
}

// Each line is indented, so that none is empty and none can be taken for ours.
static void print_picture(FILE *out, const ts_board *board, const any_position *at) {
    const struct ts_puzzle *laid_out = users_struct(board);
    struct buffer picture;
    enter_rules("ts_puzzle_show", board);
    loaded.show(buffer_open(&picture), laid_out, (const struct ts_position *)at);
    leave_rules();
    fputc('\n', out);
    for (const char *line = buffer_close(&picture); *line; line += *line == '\n') {
        int width = (int)strcspn(line, "\n");
        fprintf(out, "    %.*s\n", width, line);
        line += width;
    }
    free(picture.text);
}

void rules_list_moves(FILE *out, const ts_board *board, const char *play) {
    enum { PICTURES_SHOWN = 12 };
    if (!*play)
        return;
    struct member members[MOST_MEMBERS];
    int count = read_members(members);
    struct following following;
    start_following(&following, board, play);
    int length = (int)strlen(following.moves);
    fputs("  start", out);
    do {
        if (following.made > 0) {
            if (!is_move_listed(out, following.made - 1, length,
                                loaded.show ? PICTURES_SHOWN : MOVES_SHOWN))
                continue;
            fprintf(out, are_moves_numbered() ? "  %d. move %d" : "  %d. %c", following.made,
                    following.moves[-1]);
            if (loaded.cost)
                fprintf(out, " for %d:", following.last_cost);
            else if (!loaded.show)
                fputc(' ', out);
        }
        if (loaded.show)
            print_picture(out, board, &following.at);
        else
            print_members(out, members, count, following.made ? &following.before : NULL,
                          &following.at);
    } while (follow_move(&following));
}
