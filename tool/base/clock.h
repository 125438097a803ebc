// Time, in seconds.
#pragma once

double now(void);         // on a steady clock
double cpu_seconds(void); // of this process, over all its threads
void nap(double seconds); // ends early on a signal
