// The user's request to stop.
#pragma once

#include <stdbool.h>

// After this, Ctrl-C, SIGTERM and SIGHUP only make stop_requested() true.
// If that has not ended the program in five seconds, the next one does.
void catch_stop_signals(void);
bool stop_requested(void);
double seconds_since_stop(void); // 0 until then
