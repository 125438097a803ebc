#include "fuzz/driver/driver.h"
#include "fuzz/boards/output.h"
#include "fuzz/engine/counters.h"
#include "fuzz/puzzles/rules/load.h"

#include <errno.h>
#include <signal.h>
#include <sys/uio.h>

static const struct budget *const BUDGETS[CHECK_MODES] = {
    [AS_REPLAY] = &REPLAY_BUDGET, [AS_CAMPAIGN] = &CAMPAIGN_BUDGET,
    [AS_SWEEP] = &SWEEP_BUDGET,   [AS_BRIEF_SWEEP] = &BRIEF_SWEEP_BUDGET,
    [AS_ANSWER] = &ANSWER_BUDGET, [AS_WRAP_CHECK] = &ANSWER_BUDGET,
    [AS_CALLS] = &ANSWER_BUDGET,
};

// Each finding is written at once, so a later crash cannot lose it.
void report_failure(struct job *job, struct checker *checker, int records, const ts_board *board,
                    const struct verdict *verdict) {
    if (job->is_in_debugger) {
        explain_verdict(stderr, checker, board, verdict);
        fputs("\nStopping in the debugger. Set a breakpoint in the solver and continue: it is "
              "asked the same again.\n",
              stderr);
        raise(SIGTRAP);
        replies_rightly(checker, &verdict->question, &(struct verdict){0});
        return;
    }
    const ts_board *asked = verdict->question.board;
    // Among its neighbours the board itself is asked again, after it has passed once.
    bool is_on_relative = board_hash(asked) != board_hash(board) ||
                          (verdict->question.group == NEIGHBOURS && job->mode != AS_CALLS);
    struct finding finding = {.index = job->current,
                              .calls_logged = job->log.entries,
                              .board_size = board_bytes(asked),
                              .place = verdict->question.solver->place,
                              .period = verdict->period,
                              .is_on_relative = is_on_relative};
    job->log.is_closed = true;
    memcpy(finding.solver, verdict->question.solver->name, sizeof finding.solver);
    verdict_signature(verdict, finding.signature);

    struct buffer description;
    buffer_open(&description);
    if (job->explains)
        explain_verdict(description.out, checker, board, verdict);
    buffer_close(&description);
    finding.description_size = description.size;
    const struct iovec parts[] = {{&finding, sizeof finding},
                                  {(void *)asked, finding.board_size},
                                  {description.text, description.size}};
    if (writev(records, parts, description.size ? 3 : 1) < 0)
        _exit(EXIT_CANNOT_RUN);
    free(description.text);
}

// The boards that have passed alone, and wait to be checked side by side.
struct waiting {
    ts_board *boards[BULK_BOARDS];
    uint64_t indexes[BULK_BOARDS];
    int answers[BULK_BOARDS];
    size_t count;
};

static bool check_waiting(struct job *job, struct checker *checker, int records,
                          struct waiting *waiting) {
    struct verdict verdict;
    size_t count = waiting->count;
    size_t wrong = check_batch(checker, (const ts_board *const *)waiting->boards, waiting->answers,
                               count, &verdict);
    waiting->count = 0;
    if (wrong == count)
        return true;
    uint64_t last = job->current;
    job->current = waiting->indexes[wrong];
    report_failure(job, checker, records, waiting->boards[wrong], &verdict);
    job->current = last;
    return false;
}

static void print_answer(const struct puzzle *puzzle, const ts_board *board) {
    LOCAL_ARRAY(char, play, play_size(puzzle->rules));
    print_output(stdout, puzzle->problems, board, puzzle->best_play(board, play), play);
    puzzle->list_moves(stdout, board, play);
}

bool check_boards(struct job *job, struct checker *checker, int records, uint64_t end) {
    const struct puzzle *puzzle = checker->puzzle;

    struct waiting waiting = {0};
    for (size_t i = 0; job->is_numbered && i < BULK_BOARDS; i++)
        waiting.boards[i] = board_new(puzzle->rules);

    bool holds = true;
    for (uint64_t index = job->first; index < end && (holds || !job->stops_at_first_failure);
         index++) {
        ts_board *board = waiting.boards[waiting.count];
        if (job->is_numbered) {
            puzzle->numbering->board_at(job->size, job->first_number + index, board);
        } else {
            free(board);
            board = waiting.boards[waiting.count] = board_duplicate(job_board(job, index));
        }
        job->current = index;
        checker->is_repeat = job_answers(job)[index] == REPEATED_BOARD;
        struct verdict verdict = job->mode == AS_WRAP_CHECK
                                     ? check_wrapping(checker, board, job->reach)
                                     : check(checker, board);
        job_answers(job)[index] = verdict.answer;
        if (job->prints && puzzle->problems->print)
            print_answer(puzzle, board);
        if (verdict.failure != NO_FAILURE) {
            report_failure(job, checker, records, board, &verdict);
            holds = false;
        } else if (checker->budget.in_bulk) {
            waiting.indexes[waiting.count] = index;
            waiting.answers[waiting.count++] = verdict.answer;
        }
        end = checker->activity->should_stop ? index + 1 : end;
        if ((index + 1) % BULK_BOARDS == 0 || index + 1 == end)
            holds = check_waiting(job, checker, records, &waiting) && holds;
    }
    for (size_t i = 0; i < BULK_BOARDS; i++)
        free(waiting.boards[i]);
    return holds;
}

static void make_calls(struct job *job, struct checker *checker, int records) {
    const struct call *calls = job_calls(job);
    ts_board **boards = must_allocate(job->board_count, sizeof(ts_board *));
    for (uint64_t i = 0; i < job->board_count; i++)
        boards[i] = job_board(job, i);
    for (uint64_t index = job->first, made; index < job->count; index += made) {
        struct verdict verdict;
        job->current = index;
        made = check_call(checker, calls, index, job->count, boards, &verdict);
        if (verdict.failure != NO_FAILURE) {
            // Of a batch, the board that it got wrong is the current one.
            while (job_board(job, calls[job->current].board) != verdict.question.board)
                job->current++;
            report_failure(job, checker, records, verdict.question.board, &verdict);
        }
        job->current = index + made - 1;
        if (checker->activity->should_stop ||
            (verdict.failure != NO_FAILURE && job->stops_at_first_failure))
            break;
    }
    free(boards);
}

// A solver that reads or prints must not reach the job or the records. Returns the latter's file.
static int take_over_streams(const struct job *job) {
    int records = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    bool ok = dup2(nothing, STDIN_FILENO) >= 0 &&
              (job->is_in_debugger || dup2(nothing, STDOUT_FILENO) >= 0);
    return ok ? records : -1;
}

int run_driver(driver_work *work, void *context) {
    // The tool must be able to tell a fault of the rules from a sanitizer that did not start.
    const char *trial = getenv(ENV_TRY_RULES);
    if (trial)
        dprintf(STDOUT_FILENO, "started\n");
    const struct puzzle *users = puzzle_of_process(ENV_RULES, "");
    if (users && trial) {
        try_loaded_rules(users);
        return 0;
    }
    off_t size = lseek(STDIN_FILENO, 0, SEEK_END);
    struct job *job = mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0);
    int records = job == MAP_FAILED ? -1 : take_over_streams(job);
    if (records < 0) {
        fprintf(stderr, "This is a part of twinsolve, and has no job: %s\n", strerror(errno));
        return EXIT_CANNOT_RUN;
    }
    const char *error;
    struct activity *activity = job_activity(job);
    struct checker *checker = checker_new(puzzles_beside(users)[job->puzzle], getenv(ENV_SOLVER),
                                          *BUDGETS[job->mode], activity, &error);
    if (!checker) {
        fprintf(stderr, "%s\n", error);
        return EXIT_CANNOT_RUN;
    }
    for (int s = 0; job->log.file && s < checker->solver_count; s++)
        checker->solvers[s].log = &job->log;
    for (uint64_t i = 0; i < job->board_count; i++)
        board_in(job_board(job, i), checker->puzzle->rules);
    job->has_started = true;
    if (work)
        work(job, checker, records, context);
    else if (job->mode == AS_CALLS)
        make_calls(job, checker, records);
    else
        check_boards(job, checker, records, job->count);
    checker_free(checker);
    free(job->log.last_board);
    // The solvers' destructors are still to run.
    activity->is_first_call = false;
    activity->time_factor = 1;
    activity->calls++;
    activity->call_kind = EXITING;
    return 0;
}
