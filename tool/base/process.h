// Other programs, run without a shell. Each runs under a supervisor (see supervisor.c), so neither
// it nor anything that it starts can outlive the run, even if this process is killed.
#pragma once

#include "tool/base/error.h"
#include "tool/base/machine.h"

// 0 is no limit. Each counts the program together with its children.
struct limits {
    double cpu_seconds, wall_seconds;
    size_t memory_bytes, output_bytes;
};

struct command {
    GPtrArray *arguments;
    GPtrArray *environment;  // NAME=VALUE sets a variable, and NAME alone removes it
    bool is_all_environment; // it gets no other variables
    // If set, a fork of this process calls it in place of a program, and exits with what it
    // returns.
    int (*function)(void *context);
    void *context;
    const char *folder; // to run in, or NULL
    int in, out, err;   // each an open file, or 0 for /dev/null
    // `out` is filled through a pipe, since a program that opens /dev/stdout would empty a file.
    bool pipes_out;
    int shared[2]; // others that it gets, under the same numbers, or 0
    struct limits limits;
    size_t stack_bytes;   // or 0 to leave it
    double grace_seconds; // between SIGINT and SIGKILL when it is stopped
};

// The stack that a judge gives a program. The sanitizers' frames are larger, so their builds get
// more.
constexpr size_t PLAIN_STACK_BYTES = 256 << 20;
constexpr size_t SANITIZED_STACK_BYTES = 4 * PLAIN_STACK_BYTES;

enum end {
    END_LOST, // its supervisor was killed
    END_EXITED,
    END_SIGNALLED,
    END_NOT_STARTED,
    END_STOPPED,
    END_OF_TIME, // by the CPU's
    END_OF_WALL_TIME,
    END_OF_MEMORY,
    END_OF_OUTPUT,
};

struct ending {
    enum end end;
    int code; // the exit code, the signal, or errno if it did not start
    double cpu_seconds;
};

struct process {
    pid_t supervisor; // 0 when nothing runs
    int news;         // becomes readable when the process has ended
};

struct command command_new(void);
void command_clear(struct command *command);
// Before a declaration, it clears the command at the end of the block.
#define AUTO_COMMAND __attribute__((cleanup(command_clear))) struct command

// In this process, as the supervisor would in a new one.
void take_on_environment(const struct command *command);

struct process process_start(const struct command *command);
bool process_has_ended(const struct process *process, double wait_seconds);
void process_stop(const struct process *process);
struct ending process_wait(struct process *process);
void process_close(struct process *process); // stops it and waits, if it runs
void stop_all_processes(void);               // likewise, as a command fails

// With these two, a request to stop ends the process once `patience` seconds have passed.
struct ending process_wait_or_stop(struct process *process, double patience);
struct ending process_run(const struct command *command, double patience);

// Runs it to its end, and returns what it printed. It must exit 0, or if it may fail, gives NULL.
const char *output_of(struct command *command, bool may_fail);
const struct error *try_output_of(struct command *command, const char **output); // with the cause
// The same for a program and its arguments.
#define OUTPUT_OF(...) output_of_words((const char *const[]){__VA_ARGS__, NULL}, false)
#define TRY_OUTPUT_OF(...) output_of_words((const char *const[]){__VA_ARGS__, NULL}, true)
const char *output_of_words(const char *const *words, bool may_fail);

static inline bool ended_well(struct ending ending) {
    return ending.end == END_EXITED && ending.code == 0;
}

// By a signal that another process or a limit of the system sends, and that no fault raises.
bool was_ended_from_outside(struct ending ending);

// Such as "exited with code 1".
const char *describe_ending(struct ending ending);

// A sentence with its newline if this shell allows no such stack, and otherwise "".
const char *note_on_stack(void);

// The life of a supervisor: call it in a fresh fork of `parent`, with every signal blocked.
struct ending supervise(const struct command *command, pid_t parent);

// After this, Ctrl-C, SIGTERM, SIGHUP and SIGPIPE only make stop_requested() true.
// If that has not ended the program in five seconds, the next one does.
void catch_stop_signals(void);
bool stop_requested(void);
double seconds_since_stop(void); // 0 until then
