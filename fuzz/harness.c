// The harness of libFuzzer and AFL++: a board, the check, and abort() if it fails.
//
// An input is a board's text. Bytes that do not parse are a generator's choices, so every input is
// a valid board. The check asserts this of each solver under test, which by default is each version
// of `fast`:
//
//   1. It gives the same fewest moves as `ref`, the depth-limited DFS, with or without a limit on
//      the moves. If it gives the moves too, they win by `ref`'s rules.
//   2. It gives the same answer on an equivalent board, such as a mirror image.
//   3. So does its function that solves many boards in one call.
//   4. It leaves the board as it was.
//
// `twinsolve fuzz` tests a share of that on each board, and takes one short cut: a BFS gives most
// of the right answers. `ref` itself is asked about one board in 32, and every board that fails:
// see check/check.c. A crash, a hang or a sanitizer's report is a failure too.
#include "fuzz/engine/session.h"
#include "fuzz/puzzles/rules/load.h"

static struct session *session;

int LLVMFuzzerInitialize(const int *, char ***) {
    session = session_start(puzzle_of_process(ENV_RULES, PUZZLE_NAME));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    session_take_input(session, data, size);
    for (const ts_board *board; (board = session_next_board(session));) {
        struct verdict verdict = check(session->checker, board);

        if (verdict.failure != NO_FAILURE && !session_carries_on_after(session, &verdict)) {
            session_explain(session, &verdict);
            abort();
        }
        session_count(session, &verdict);
    }
    return 0;
}
