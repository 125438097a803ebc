/* A puzzle of your own: one C or C++ file that says what a board looks like and what a move does.
 * Every twinsolve command takes such a file in place of a puzzle's name. There is no library to
 * link. docs/your-puzzle.md walks through an example. */
#ifndef TWINSOLVE_PUZZLE_H
#define TWINSOLVE_PUZZLE_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
#define TS_LINKAGE_ extern "C"
extern "C" {
#else
#define TS_LINKAGE_
#endif

#pragma GCC visibility push(default)

/* You define these two, as plain data with no pointers. Each starts as zeros. */
struct ts_puzzle;   /* a board, of at most 16 MiB */
struct ts_position; /* what a move can change; two are the same if their bytes are */

typedef enum ts_outcome { TS_PLAYING, TS_WON, TS_LOST } ts_outcome;
typedef struct ts_format ts_format;

/* The board's text, as a series of the calls below. */
void ts_puzzle_format(ts_format *format, struct ts_puzzle *board);
/* Sets the first position. */
ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at);
/* Makes one move. A move that cannot be made is TS_LOST. */
ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move);
/* Optional: what a whole program must print, given the fewest moves or -1. By default, that. */
void ts_puzzle_print(FILE *out, const struct ts_puzzle *board, int moves);
/* Optional: draws a position, in a few lines of text. A best play is then shown as such pictures.
 */
void ts_puzzle_show(FILE *out, const struct ts_puzzle *board, const struct ts_position *at);

/* Optional: what this move costs, from 0 to 255. The answer is then the least total cost. */
int ts_puzzle_cost(const struct ts_puzzle *board, const struct ts_position *from, char move,
                   const struct ts_position *to);
/* Optional, in place of ts_puzzle_start(): several first positions, for n from 0 to one less than
 * their count. TS_LOST skips one. */
int ts_puzzle_starts(const struct ts_puzzle *board);
ts_outcome ts_puzzle_nth_start(const struct ts_puzzle *board, struct ts_position *at, int n);
/* Optional: the answer when no play wins, in place of -1. `reached` counts the positions, and
 * `farthest` is the most that any of them needs, or -1 if there is none. */
int ts_puzzle_if_no_win(const struct ts_puzzle *board, int farthest, int reached);

/* A solver, for --solver: the answer, as it is before ts_puzzle_print(). */
int ts_puzzle_fewest(const struct ts_puzzle *board);

/* Write this once, after the two structs, with a character for each move: TS_PUZZLE("LRUD");
 * With TS_PUZZLE(TS_NUMBERED(90)); the moves are the numbers from 1 to 90. There are 94 at most.
 * Facts of the problem may follow, in this order, as in TS_PUZZLE("LRUD", .cases = 20):
 *
 *     .cases = N             an input holds up to N boards, and opens with their count
 *     .end = "0 0"           there is no count, and this line ends the input; "" is the file's end
 *     .label = "Case %d: "   is printed before each answer, with the case's number for %d
 *     .always_wins = true    the problem promises a win, so any other board is illegal
 *     .seconds = 1, .megabytes = 128    its limits, for `judge`; by default 2 and 512
 */
/* clang-format off */
#define TS_PUZZLE(...)                                                                             \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    static const struct ts_facts_ ts_constant_facts_ __attribute__((unused)) =                     \
        TS_FACTS_(__VA_ARGS__);                                                                    \
    TS_LINKAGE_ __attribute__((weak)) const struct ts_facts_ ts_facts_of_puzzle_ =                 \
        TS_FACTS_(__VA_ARGS__);                                                                    \
    _Pragma("GCC diagnostic pop") struct ts_facts_
#define TS_FACTS_(...)                                                                             \
    {                                                                                              \
        .board_size = sizeof(struct ts_puzzle), .position_size = sizeof(struct ts_position),       \
        .moves = __VA_ARGS__                                                                       \
    }
#define TS_NUMBERED(count)                                                                         \
    (&"\136\135\134\133\132\131\130\127\126\125\124\123\122\121\120\117\116\115\114\113\112\111"     \
      "\110\107\106\105\104\103\102\101\100\77\76\75\74\73\72\71\70\67\66\65\64\63"     \
      "\62\61\60\57\56\55\54\53\52\51\50\47\46\45\44\43\42\41\40\37\36\35"     \
      "\34\33\32\31\30\27\26\25\24\23\22\21\20\17\16\15\14\13\12\11\10\7"     \
      "\6\5\4\3\2\1"[94 - sizeof(char[(count) >= 1 && (count) <= 94 ? (count) : -1])])
/* clang-format on */

/* A whole number. Its bounds may depend on what came before. */
#define ts_int(format, value, least, most)                                                         \
    (format)->number_(format, value, least, most, #value, __LINE__)
/* One of these characters, which may include a space. Give the plainest first: shrinking goes
 * toward it. */
#define ts_char(format, value, choices) (format)->character_(format, value, choices, __LINE__)
/* Fixed text, such as " " or "\n". */
#define ts_text(format, text) (format)->text_(format, text, __LINE__)
/* Whether a list with no count in the text, which has `count` items so far, goes on. It has `least`
 * to `most` of them, with `separator` between two and `end` after the last. An `end` of "" is an
 * empty line, or the end of the input. Lists may nest. */
#define ts_more(format, count, least, most, separator, end)                                        \
    (format)->more_(format, count, least, most, separator, end, #count, __LINE__)
/* Among the ts_char() calls that follow, up to the next ts_pieces(), each of these characters
 * stands exactly as often as it does here. */
#define ts_pieces(format, pieces) (format)->pieces_(format, pieces, __LINE__)
/* Any other promise of the problem. `rule` is the sentence for a board that breaks it. */
#define ts_require(format, holds, rule) (format)->require_(format, holds, rule, __LINE__)

/* A name that ends in an underscore is twinsolve's own, and may change. */
struct ts_format {
    void (*number_)(ts_format *, int *value, int least, int most, const char *name, int line);
    void (*character_)(ts_format *, char *value, const char *choices, int line);
    void (*text_)(ts_format *, const char *text, int line);
    void (*pieces_)(ts_format *, const char *pieces, int line);
    void (*require_)(ts_format *, bool holds, const char *rule, int line);
    bool (*more_)(ts_format *, int count, int least, int most, const char *separator,
                  const char *end, const char *name, int line);
};

struct ts_facts_ {
    size_t board_size, position_size;
    const char *moves;
    int cases;
    const char *end, *label;
    bool always_wins;
    double seconds;
    int megabytes;
};

extern const struct ts_facts_ ts_facts_of_puzzle_;

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
