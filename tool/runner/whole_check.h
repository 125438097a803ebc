// The runs of a driver that together make the whole check.
#pragma once

#include "tool/runner/asked.h"
#include "tool/runner/driver_run.h"

// The check for counters that wrap, on the longest of the request's boards. NULL if none of its
// solvers can have one.
struct driver_run *start_wrap_check(const struct request *request);
void count_run(json_t *asked, const struct driver_run *run); // adds what it asked

// As `replay` and the end of a campaign make it: the request in the plain build, and meanwhile
// `sanitized`, which may be NULL, and perhaps the check for counters that wrap. That is dropped if
// a board fails. Adds what it asked. A run that was not made is NULL. Returns the first error of a
// run.
enum { PLAIN_RUN, SANITIZED_RUN, WRAP_RUN, WHOLE_CHECK_RUNS };
const struct error *run_whole_check(const struct request *plain, const struct request *sanitized,
                                    bool checks_wrap, struct driver_run *runs[WHOLE_CHECK_RUNS],
                                    json_t *asked);
