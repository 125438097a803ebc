// Checks boards in a driver's process (see fuzz/driver.h), so that a crash or a hang is only the
// failure of one board.
#pragma once

#include "fuzz/driver.h"
#include "tool/checking/failure.h"
#include "tool/checking/subject.h"
#include "tool/checking/watchdog.h"

// After which failure no more boards are checked.
enum going { TO_THE_END, TO_FIRST_DEATH, TO_FIRST_FAILURE };

struct request {
    const struct subject *subject;
    const struct puzzle *puzzle;
    enum variant variant;
    enum manner manner;
    enum going going;
    size_t count;
    const ts_board *const *boards; // or NULL, for those of `size` from `first_number` on
    const int *size;
    uint64_t first_number;

    size_t explain_from; // see struct job
    bool with_emulated;
    int reports_with_lines; // so many sanitizers' reports name files and lines, which is slow
    double hang_seconds;    // or 0 for the usual
    const char *profile;    // where a build with coverage writes its counts
    double patience;        // seconds that it may go on after a request to stop
};

struct driver_run {
    struct request request;
    GPtrArray *failures; // in the order met
    bool is_over;
    bool is_cut_short; // by an error or a request to stop, so a lack of failures means nothing
    size_t reached;    // the boards before this one have been in hand

    double seconds; // on the clock, once it is over

    struct job *job;
    int job_file, records, log;
    struct process process;
    struct watchdog watchdog;
    GPtrArray *solvers;
    int hangs;
};
typedef struct driver_run DriverRun; // for g_autoptr()

struct driver_run *driver_start(const struct request *request, GError **error);
// Waits at most this long for news. Returns whether the run is over.
bool driver_poll(struct driver_run *run, double seconds, GError **error);
// Both, to the end.
struct driver_run *drive(const struct request *request, GError **error);
void driver_free(struct driver_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DriverRun, driver_free)

// Whether the variant's driver is there, with the subject's files built to match.
bool has_driver(const struct subject *subject, enum variant variant, GError **error);
// Becomes the driver, which a debugger follows and which stops in it. Returns only if it cannot.
void become_driver(const struct request *request, GError **error);
