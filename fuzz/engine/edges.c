// The tool links this into each module that it builds for the engines. It tells the harness where
// that module's coverage counters lie, which the linker keeps hidden.
#define HIDDEN(name) __asm__(name) __attribute__((weak, visibility("hidden")))

extern const unsigned char first_edge[] HIDDEN("__start___sancov_cntrs");
extern const unsigned char past_last_edge[] HIDDEN("__stop___sancov_cntrs");

__attribute__((visibility("default")))
const unsigned char *ts_edges_[2] = {first_edge, past_last_edge};
