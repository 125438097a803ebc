#include "tool/base/base.h"

#include <sched.h>

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

void nap(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)(1e9 * (seconds - (double)whole))}, NULL);
}

// A container may see every core of its host, and be allowed the time of only a few.
static int cores_in_quota(void) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/sys/fs/cgroup/cpu.max", &text, NULL, NULL))
        return INT_MAX;
    char *rest;
    long quota = strtol(text, &rest, 10);
    long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (int)((quota + period - 1) / period) : INT_MAX;
}

int core_count(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    int quota = cores_in_quota();
    return MIN(count, quota);
}

// What follows "NAME:" in a file of such lines, or NULL.
static const char *field_of(const char *path, const char *name) {
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, name) : NULL;
    const char *colon = line ? strchr(line, ':') : NULL;
    return colon ? interned(g_strstrip(g_strndup(colon + 1, strcspn(colon + 1, "\n")))) : NULL;
}

// Other tracers, such as strace, should not change what a command does.
bool is_in_debugger(void) {
    const char *tracer = field_of("/proc/self/status", "TracerPid");
    const char *name = field_of(formatted("/proc/%s/status", tracer ? tracer : "0"), "Name");
    return name && (strstr(name, "gdb") || strstr(name, "lldb"));
}

json_t *describe_machine(void) {
#ifdef __clang__
    const char *compiler = __VERSION__;
#else
    const char *compiler = "gcc " __VERSION__;
#endif
    g_autoptr(GDateTime) moment = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(moment, "%Y-%m-%dT%H:%M:%S+00:00");
    const char *model = field_of("/proc/cpuinfo", "model name");
    return json_pack("{ss ss si ss ss}", "library_version", ts_version(), "date", date, "num_cpus",
                     core_count(), "cpu_model", model ? model : "unknown", "compiler", compiler);
}

// See proc(5) for the fields.
bool read_process_state(pid_t process, struct process_state *state) {
    enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, PAGES = 24 };
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    g_autofree char *text = NULL;
    char *at = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    if (!at)
        return false;
    *state = (struct process_state){.is_asleep = g_str_has_prefix(at, ") S")};
    at += strlen(") S");
    long long fields[PAGES + 1];
    for (int field = PARENT; field <= PAGES; field++)
        fields[field] = strtoll(at, &at, 10);
    state->parent = (pid_t)fields[PARENT];

    state->memory_bytes = (size_t)(fields[PAGES] * sysconf(_SC_PAGESIZE));
    for (int field = FIRST_TIME; field <= LAST_TIME; field++)
        state->cpu_seconds += (double)fields[field] / (double)sysconf(_SC_CLK_TCK);
    return true;
}
