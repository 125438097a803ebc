#include "fuzz/driver.h"

#include "fuzz/allocate.h"
#include "fuzz/engine/counters.h"
#include "fuzz/question.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/uio.h>

struct driver {
    struct job *job;
    struct checker *checker;
    int records;
    // Except in a campaign's manner, the boards that passed alone wait here to be checked side by
    // side.
    ts_board *boards[BULK_BOARDS];
    uint64_t indexes[BULK_BOARDS];
    int answers[BULK_BOARDS];
    size_t waiting;
};

static void stop_in_debugger(const struct driver *driver, const ts_board *board,
                             struct verdict verdict) {
    explain_verdict(stderr, driver->checker, board, &verdict);
    fputs("\nStopping in the debugger. Set a breakpoint in the solver and continue: it is asked "
          "the same again.\n",
          stderr);
    raise(SIGTRAP);
    if (!verdict.question.in_batch)
        replies_rightly(&verdict.question, &verdict);
    else
        check(driver->checker, board);
}

// Each record is written at once, so a later crash cannot lose it.
static void report(const struct driver *driver, uint64_t index, const ts_board *board,
                   const struct verdict *verdict) {
    if (driver->job->is_in_debugger) {
        stop_in_debugger(driver, board, *verdict);
        return;
    }
    const ts_board *asked = verdict->question.board;
    struct failure_record record = {
        .index = index, .is_on_relative = asked != board && board_hash(asked) != board_hash(board)};
    memcpy(record.solver, verdict->question.solver->name, sizeof record.solver);
    verdict_signature(verdict, record.signature);

    char *account = NULL;
    FILE *out =
        index >= driver->job->explain_from ? open_memstream(&account, &record.account_size) : NULL;
    if (out) {
        explain_verdict(out, driver->checker, board, verdict);
        fclose(out);
    }
    const struct iovec parts[] = {{&record, sizeof record},
                                  {(void *)asked, rules_of(asked)->board_size},
                                  {account, record.account_size}};
    if (writev(driver->records, parts, record.account_size ? 3 : 1) < 0)
        _exit(EXIT_CANNOT_RUN);
    free(account);
}

static bool check_waiting(struct driver *driver) {
    struct verdict verdict;
    size_t count = driver->waiting;
    size_t wrong = check_batch(driver->checker, (const ts_board *const *)driver->boards,
                               driver->answers, count, &verdict);
    if (wrong < count)
        report(driver, driver->indexes[wrong], driver->boards[wrong], &verdict);
    driver->waiting = 0;
    return wrong == count;
}

static bool check_one(struct driver *driver, uint64_t index) {
    struct job *job = driver->job;
    const struct puzzle *puzzle = driver->checker->puzzle;
    ts_board *board = driver->boards[driver->waiting];
    if (job->is_numbered)
        puzzle->numbering->board_at(job->size, job->first_number + index, board);
    else
        board_in(memcpy(board, job_board(job, index), puzzle->rules->board_size), puzzle->rules);

    job->in_hand = index;
    struct verdict verdict = check(driver->checker, board);
    job_answers(job)[index] = verdict.answer;
    bool holds = verdict.failure == NO_FAILURE;
    if (!holds) {
        report(driver, index, board, &verdict);
    } else if (job->manner != ASK_A_SHARE) {
        driver->indexes[driver->waiting] = index;
        driver->answers[driver->waiting++] = verdict.answer;
    }
    bool ends_batch = (index + 1) % BULK_BOARDS == 0 || index + 1 == job->count;
    return (!ends_batch || check_waiting(driver)) && holds;
}

// A solver that reads or prints must not reach the job or the records.
static bool take_over_streams(struct driver *driver) {
    driver->records = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    return driver->records >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
           (driver->job->is_in_debugger || dup2(nothing, STDOUT_FILENO) >= 0);
}

int run_driver(void) {
    off_t size = lseek(STDIN_FILENO, 0, SEEK_END);
    struct job *job = mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0);
    struct driver driver = {.job = job};
    if (job == MAP_FAILED || !take_over_streams(&driver)) {
        fprintf(stderr, "This is a part of twinsolve, and has no job: %s\n", strerror(errno));
        return EXIT_CANNOT_RUN;
    }
    char error[512];
    const struct puzzle *puzzle = puzzles[job->puzzle];
    driver.checker = checker_new(puzzle, getenv(ENV_SOLVER), job->manner, job_heartbeat(job), error,
                                 sizeof error);
    if (!driver.checker) {
        fprintf(stderr, "%s\n", error);
        return EXIT_CANNOT_RUN;
    }
    for (size_t i = 0; i < BULK_BOARDS; i++)
        driver.boards[i] = board_new(puzzle->rules);

    job->in_hand = job->first;
    job->has_started = true;
    for (uint64_t index = job->first; index < job->count; index++)
        if (!check_one(&driver, index) && job->stops_at_first_failure)
            break;
    job->has_finished = true;

    for (size_t i = 0; i < BULK_BOARDS; i++)
        free(driver.boards[i]);
    checker_free(driver.checker);
    return 0;
}
