// What Linux says about this machine, its clocks and its processes.
#pragma once

#include <jansson.h>
#include <sys/types.h>

// Time, in seconds.
double now(void);         // on a steady clock
double cpu_seconds(void); // of this process, over all its threads
void nap(double seconds); // ends early on a signal

int core_count(void);
bool is_in_debugger(void);

// The library_version, compiler, cpu_model, num_cpus and date, for a report.
json_t *describe_machine(void);

struct process_state {
    pid_t parent;
    bool is_asleep;     // waiting for something, and not for a turn on the CPU
    double cpu_seconds; // with that of the children that it has waited for
    size_t memory_bytes;
};

bool read_process_state(pid_t process, struct process_state *state); // false if it is gone
