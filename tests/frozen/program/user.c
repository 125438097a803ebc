// Both C and C++.
#include <twinsolve.h>

#include <stdio.h>
#include <string.h>

static ts_board *parse(const char *puzzle, const char *text) {
    char error[128];
    ts_board *board = ts_board_parse(puzzle, text, strlen(text), error, sizeof error);
    if (!board)
        printf("refused: %.6s\n", error);
    return board;
}

static void print(ts_result result) {
    printf("status %d, moves %d\n", (int)result.status, result.moves);
}

int main(void) {
    printf("version %c; statuses %d %d %d %d\n", ts_version()[0], TS_ERROR, TS_SOLVED,
           TS_IMPOSSIBLE, TS_NOT_WITHIN_LIMIT);
    ts_board *won = parse("marbles", "5 5\n#####\n#R.B#\n#.###\n#.O.#\n#####\n");
    ts_board *lost = parse("marbles", "3 5\n#####\n#ORB#\n#####\n");
    ts_board *snakes = parse("snakes", "2 1\n7 50\n56 94\n40 3\n");
    const ts_board *boards[] = {won, lost, snakes, parse("snakes", "1 1\n9 2\n")};
    const char *solvers[] = {"fast", "ref", "packed"};
    for (int i = 0; i < 3; i++) {
        ts_workspace *workspace = ts_workspace_new(solvers[i], NULL, 0);
        const char *play;
        print(ts_solve(workspace, won, TS_NO_LIMIT, &play));
        puts(play);
        print(ts_solve(workspace, won, 1, NULL));
        ts_result results[4];
        printf("errors %d\n", (int)ts_solve_batch(workspace, boards, 4, TS_NO_LIMIT, results));
        for (int j = 0; j < 4; j++)
            print(results[j]);
        ts_workspace_free(workspace);
    }
    ts_board_free(won);
    ts_board_free(lost);
    ts_board_free(snakes);
    return 0;
}
