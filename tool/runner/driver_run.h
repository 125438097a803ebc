// Checks boards in a driver's process (see fuzz/driver/driver.h), so that a crash or a hang is only
// the failure of one board.
#pragma once

#include "tool/boards/board_file.h"
#include "tool/runner/history.h"
#include "tool/runner/rules_file.h"
#include "tool/runner/samples.h"

// Who is named for a failure that came while no solver was running.
#define THE_CHECK "check"

typedef struct finding Finding; // for g_autoptr()

void finding_free(struct finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

static inline bool is_of_kind(const struct finding *finding, const char *kind) {
    return g_strcmp0(finding->kind, kind) == 0;
}

// Seconds of CPU time for one call, and for a solver's first, which may build its tables.
constexpr double HANG_SECONDS = 1;
constexpr double FIRST_CALL_SECONDS = 10;
// The sanitizers' time is not the solver's, so the plain build is the one that tells a hang soon.
constexpr int SANITIZER_SLOWDOWN = 10;
constexpr int FIRST_CALL_SANITIZER_SLOWDOWN = 4;

// Tells a hang from a busy machine: by the CPU time that a process takes in one call of a solver.
struct watchdog {
    uint64_t progress, calls;
    int process;
    double moved_at; // on the clock, or 0 before the first look
    double cpu_then;
    double awake_at; // when it was last seen awake
    bool was_slow;
    struct moment {
        int solver, limit;
        enum call_kind call_kind;
        bool is_first_call;
    } moment;                                 // as the activity record had it at the last look
    double allowed;                           // seconds, at the last look
    double in_first_call, longest_first_call; // seconds so far, and of those that returned
    size_t settled_bytes;                     // of memory, after its first calls
};

enum pulse {
    MOVING,
    SLOW_CALL, // a call has taken as long as a hang does in the plain build; this is said once
    HUNG,      // it has taken its allowed CPU time without moving, or has long been asleep
    STUCK,     // it has not moved for minutes, and is in no solver
    LEAKING,   // it has grown by a gigabyte. That is no fault, but it should be started afresh.
};

// Whether the solver is past its first calls, and built no tables in them.
static inline bool has_started_quickly(const struct watchdog *watchdog) {
    return !watchdog->moment.is_first_call && watchdog->longest_first_call < HANG_SECONDS / 2;
}

// Since the last look.
bool watchdog_sees_move(const struct watchdog *watchdog, const struct activity *activity,
                        uint64_t progress);
// `progress` is any number that changes when the process moves on, besides the activity record's
// calls.
enum pulse watchdog_look(struct watchdog *watchdog, const struct activity *activity,
                         uint64_t progress, double call_seconds, double first_call_seconds);

struct death {
    const ts_board *board; // that was being checked
    struct activity *activity;
    const GPtrArray *solvers; // of the process
    struct ending ending;
    const struct watchdog *watchdog; // if that stopped it for a hang, or NULL
    const char *log;
};

// The failure of a process that died or hung.
struct finding *finding_of_death(const struct death *death);
// The part of a log that tells a person what failed. Returns its length, which may be 0.
size_t relevant_part(const char *log, const char **start);
// The fault that another process has met in the user's rules, or NULL. `log` is what that printed.
const struct error *fault_in_rules(const char *log);

// After which failure no more boards are checked.
enum last_failure { NONE_IS_LAST, FIRST_DEATH, FIRST_FAILURE };

struct request {
    const struct selection *selection; // a part
    enum variant variant;
    enum check_mode mode;
    enum last_failure ends_at;
    size_t count;
    const ts_board *const *boards; // or NULL, if `work` makes them or they are numbered
    const struct history *calls;   // for AS_CALLS, in place of the boards
    const int *size;               // of numbered boards, which start from `first_number`
    uint64_t first_number;
    driver_work *work; // if set, the driver is a fork of this process, and calls this
    void *context;

    bool explains; // see struct job
    struct wrap_reach reach;
    bool is_second_try;     // of a board whose process was killed
    bool logs_calls;        // see driver_history()
    int reports_with_lines; // so many sanitizers' reports name files and lines, which is slow
    double hang_seconds;    // for any call, or 0 for the usual
    double seconds;         // after which it leaves the other boards unchecked, or 0
    const char *profile;    // where a build with coverage writes its counts
    double patience;        // seconds that it may go on after a request to stop
};

// For the plain build. The list must outlast the run.
static inline struct request request_on(const GPtrArray *boards, const struct selection *part,
                                        enum check_mode mode, enum last_failure ends_at) {
    return (struct request){part, PLAIN, mode, ends_at, boards->len, .boards = boards_in(boards)};
}

struct driver_run {
    struct request request;
    GPtrArray *findings; // in the order met
    bool is_over;
    bool is_cut_short; // by an error or a request to stop, so a lack of failures means nothing
    // What cut it short, if that was no request to stop. The findings so far still stand.
    const struct error *error;
    bool has_not_started; // its process ended before it had loaded a solver
    size_t reached;       // the boards before this one have had their turn
    double started, ended;

    struct job *job;
    int job_file, records, log, calls_file;
    struct process process;
    struct watchdog watchdog;
    int hangs;
};
typedef struct driver_run DriverRun; // for g_autoptr()

struct driver_run *driver_start(const struct request *request);
// Waits at most this long for news. Returns whether the run is over.
bool driver_poll(struct driver_run *run, double seconds);
struct driver_run *drive(const struct request *request); // from start to end
void driver_free(struct driver_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DriverRun, driver_free)

void make_job(struct driver_run *run);                              // of its request
ts_board *driver_board(const struct driver_run *run, size_t index); // a copy

// The calls that the solver had got when it failed. The request must have logged them.
struct history *driver_history(const struct driver_run *run, const struct finding *finding);
// Makes the request repeat the history.
void request_history(struct request *request, const struct history *history);

// NULL if the variant's driver is there, with the selection's sources built to match.
const struct error *why_no_driver(const struct selection *selection, enum variant variant);
// The variant's driver, with the settings of its sanitizers.
void spell_driver(const struct selection *selection, enum variant variant, bool names_lines,
                  struct command *command);
void spell_request(const struct request *request, struct command *command); // and its solvers
// Becomes the driver, which a debugger follows and which stops in it.
[[noreturn]] void become_driver(const struct request *request);
