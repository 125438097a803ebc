#include "fuzz/solvers/call_log.h"
#include "fuzz/boards/allocate.h"

#include <sys/uio.h>

static bool is_last_board(const struct call_log *log, const ts_board *board) {
    return log->last_board && board_bytes(log->last_board) == board_bytes(board) &&
           memcmp(log->last_board, board, board_bytes(board)) == 0;
}

static void add_entry(struct call_log *log, int solver, const ts_board *board, struct call call) {
    log->last = (struct logged_call){call, log->times, solver,
                                     is_last_board(log, board) ? 0 : board_bytes(board)};
    log->last_board = log->last_board ? log->last_board : board_new(rules_of(board));
    board_copy(log->last_board, board);
    const struct iovec parts[] = {{&log->last, sizeof log->last},
                                  {log->last_board, log->last.board_size}};
    if (writev(log->file, parts, 2) < 0)
        _exit(EXIT_CANNOT_RUN);
    log->entries++;
    log->times = 1;
}

void log_call(struct call_log *log, int solver, const ts_board *const *boards, size_t count,
              enum call_kind call_kind, int limit) {
    const struct logged_call *last = &log->last;
    if (count == 1 && !log->is_closed && last->solver == solver &&
        last->call.call_kind == call_kind && last->call.limit == limit && log->times < INT_MAX &&
        is_last_board(log, boards[0])) {
        log->times++;
        return;
    }
    uint32_t batch = call_kind == BATCH ? (uint32_t)log->entries + 1 : 0;
    for (size_t i = 0; i < count; i++)
        add_entry(log, solver, boards[i],
                  (struct call){.batch = batch, .limit = limit, .call_kind = call_kind});
    log->is_closed = count > 1;
}
