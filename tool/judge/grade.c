#include "tool/judge/grade.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *grade_name(enum grade grade) {
    static const char *const names[] = {
        [RIGHT] = "right",
        [WRONG_ANSWER] = "wrong answer",
        [WRONG_PLAY] = "wrong answer (the play)",
        [STRAY_OUTPUT] = "stray output",
        [CRASH] = "crash",
        [SANITIZER_REPORT] = "sanitizer report",
        [TIME_OUT] = "time-out",
        [OUT_OF_MEMORY] = "out of memory",
    };
    return names[grade];
}

struct words_left {
    const char *at, *end;
};

// Returns the length of the next word, which then ends at words->at. 0 when none is left.
static size_t next_word(struct words_left *words, const char **word) {
    while (words->at < words->end && isspace((unsigned char)*words->at))
        words->at++;
    *word = words->at;
    while (words->at < words->end && !isspace((unsigned char)*words->at))
        words->at++;
    return (size_t)(words->at - *word);
}

// Only a number's usual form is that number, as on a judge: not "+3" or "03".
static int number_of(const char *word, size_t length) {
    char text[16] = "";
    char usual[16];
    memcpy(text, word, length < 10 ? length : 0);
    int number = (int)strtol(text, NULL, 10);
    return (size_t)snprintf(usual, sizeof usual, "%d", number) == length && !strcmp(usual, text)
               ? number
               : NO_NUMBER;
}

static bool is_all_moves(const ts_board *board, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (follow_play(board, (char[]){word[i], '\0'}, NULL).outcome == NOT_A_MOVE)
            return false;
    return true;
}

static void judge_play(const ts_board *board, const char *play, struct reading *reading) {
    struct trail trail = follow_play(board, play, NULL);
    const char *move = puzzle_of(board)->move_name;
    int length = (int)strlen(play);
    char *cause = reading->cause;
    size_t room = sizeof reading->cause;
    if (length == 0 && trail.outcome != WON)
        snprintf(cause, room, "The line with the play is missing.");
    else if (trail.outcome == NOT_A_MOVE)
        snprintf(cause, room, "The play fails at %s %d: that character is no %s.", move,
                 trail.length + 1, move);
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
    else if (length != reading->number)
        snprintf(cause, room, "The play wins at %s %d, but the number above it is %d.", move,
                 length, reading->number);
    reading->grade = *cause ? WRONG_PLAY : RIGHT;
}

struct reading read_output(const struct problem *problem, const ts_board *board, int answer,
                           const char *output, size_t size) {
    struct words_left words = {output, output + size};
    words.at += size >= 3 && memcmp(output, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *word;
    size_t length = next_word(&words, &word);
    struct reading reading = {.number = number_of(word, length)};
    char play[play_size(rules_of(board))];
    memset(play, 0, sizeof play);
    size_t moves = 0;
    bool may_play = problem->form == PRINT_COUNT_AND_PLAY && reading.number >= 0;
    while ((length = next_word(&words, &word)) > 0) {
        if (!may_play || moves + length >= sizeof play || memchr(word, 0, length) ||
            (moves > 0 && !is_all_moves(board, word, length)))
            return (struct reading){.grade = STRAY_OUTPUT, .number = NO_NUMBER};
        memcpy(play + moves, word, length);
        moves += length;
    }
    if (may_play)
        judge_play(board, play, &reading);
    if (reading.number != right_number(problem, answer))
        reading.grade = WRONG_ANSWER;
    return reading;
}
