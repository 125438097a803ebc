#include "tool/contest/judge/grade.h"
#include "fuzz/boards/output.h"
#include "fuzz/boards/play.h"
#include "fuzz/check/check.h"
#include "tool/base/base.h"

#include <ctype.h>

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

// A hash of the output stands for its number.
struct reading read_words(const char *right, const char *output, size_t size) {
    g_autofree char *text = g_strndup(output, size);
    const char *rest = strlen(text) == size ? skip_same_words(text, right) : NULL;
    return (struct reading){.grade = !rest                           ? WRONG_ANSWER
                                     : rest[strspn(rest, " \t\r\n")] ? STRAY_OUTPUT
                                                                     : RIGHT,
                            .number = (int)(hash_bytes(output, size) >> 33)};
}

struct reading read_output(const struct problem *problem, const ts_board *board, int answer,
                           const char *output, size_t size) {
    struct words_left words = {output, output + size};
    const char *word;
    size_t length = next_word(&words, &word);
    struct reading reading = {.number = number_of(word, length)};
    size_t room = play_size(rules_of(board));
    LOCAL_ARRAY(char, play, room);
    *play = '\0';
    size_t moves = 0;
    bool may_play = problem->form == PRINT_COUNT_AND_PLAY && reading.number >= 0;
    while ((length = next_word(&words, &word)) > 0) {
        if (!may_play || moves + length >= room || memchr(word, 0, length) ||
            (moves > 0 && !is_all_moves(board, word, length)))
            return (struct reading){.grade = STRAY_OUTPUT, .number = NO_NUMBER};
        memcpy(play + moves, word, length);
        moves += length;
        play[moves] = '\0';
    }
    if (may_play)
        puzzle_of(board)->explain_play(board, play, reading.number, reading.cause,
                                       sizeof reading.cause);
    reading.grade = *reading.cause ? WRONG_PLAY : RIGHT;
    if (reading.number != right_number(problem, answer))
        reading.grade = WRONG_ANSWER;
    return reading;
}
