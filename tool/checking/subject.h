// The subject of a command: the solvers that the user chose, or else every kernel.
#pragma once

#include "fuzz/solver.h"
#include "tool/base/json.h"
#include "tool/checking/source.h"

struct solver_options {
    GPtrArray *solvers;
    const char *mutant, *cflags, *sanitizer; // each may be NULL
};

// Rows for a command's table of flags.
// clang-format off
#define CFLAGS_FLAG(options) \
    {"cflags", "'FLAGS'", "for the compiler of a solver's file", .text = &(options).cflags, .may_be_empty = true}
#define SOLVER_FLAGS(options) \
    {"solver", "NAME|FILE", "a C or C++ file, a kernel or a planted bug; may be repeated", .texts = (options).solvers}, \
    CFLAGS_FLAG(options)
#define MUTANT_FLAG(options) \
    {"mutant", "NAME", "the same as --solver, for a planted bug", .text = &(options).mutant}
#define SANITIZER_FLAG(options) \
    {"sanitizer", "address|memory", "memory finds uninitialised reads; address includes UBSan (the default)", .text = &(options).sanitizer}
// clang-format on

// One --solver.
struct choice {
    char *name;
    enum solver_kind kind;
    struct source *source; // if it is a file
    bool serves[PUZZLE_COUNT];
};

struct subject {
    GPtrArray *choices; // empty for every kernel
    struct build_settings settings;
    char *folder;        // temporary, or NULL if none is needed
    char *memory_folder; // of the builds with MemorySanitizer, if that was chosen
};
typedef struct subject Subject; // for g_autoptr()

// `only` is the puzzle that the user named, or NULL. Each file is built plainly, and meanwhile in
// these variants (a bit each), whose failures subject_has_variant() reports.
struct subject *subject_new(const struct solver_options *options, const struct puzzle *only,
                            unsigned variants, GError **error);
void subject_free(struct subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

bool subject_covers(const struct subject *subject, const struct puzzle *puzzle);
bool subject_has_sources(const struct subject *subject);
bool subject_takes(const struct subject *subject, const ts_board *board); // some solver of it does
bool subject_takes_all(const struct subject *subject, const ts_board *board); // each does
// Builds its files in that variant if need be.
bool subject_has_variant(const struct subject *subject, enum variant variant, GError **error);
// Refuses a chosen kernel that this CPU cannot run.
bool subject_runs_natively(const struct subject *subject, GError **error);

// A fuzz target, a driver or a module of ours, as built for its sanitizer.
char *subject_built_file(const struct subject *subject, const char *name);
// Its solvers for this puzzle, in order. A kernel that this CPU cannot run is left out, or
// emulated.
GPtrArray *subject_names(const struct subject *subject, const struct puzzle *puzzle,
                         bool with_emulated);
// The same, as checker_new() takes them.
char *subject_choices(const struct subject *subject, const struct puzzle *puzzle,
                      enum variant variant, bool with_emulated);
// Puts that and the sanitizers' settings in the environment of a harness or a driver.
void subject_set_environment(const struct subject *subject, const struct puzzle *puzzle,
                             enum variant variant, bool with_emulated, bool names_lines,
                             struct command *command);
// Adds its kernels that this CPU cannot run, as PUZZLE/KERNEL, unless they are listed.
void subject_list_skipped(const struct subject *subject, const struct puzzle *puzzle,
                          GPtrArray *skipped);
// Likewise those that it runs, as PUZZLE/NAME.
void subject_list_checked(const struct subject *subject, const struct puzzle *puzzle,
                          bool with_emulated, GPtrArray *checked);
// Takes the two lists. The second may be NULL.
void print_skipped_kernels(FILE *out, const GPtrArray *skipped, const GPtrArray *checked);

// The name of its one solver, if that is a planted bug or an injected fault. Otherwise NULL.
const char *subject_mutant(const struct subject *subject);
// Otherwise the names of the solvers that were chosen for the puzzle. NULL if none were.
char *subject_label(const struct subject *subject, const struct puzzle *puzzle);
// The flags that choose it again.
char *subject_flags(const struct subject *subject, const struct puzzle *puzzle);
// A hash of all the source that it is built from.
char *subject_build_id(const struct subject *subject, const struct puzzle *puzzle);
// An object for each of its files, for a report.
json_t *subject_describe_sources(const struct subject *subject);

// A solver in this process. It fails when TWINSOLVE_KERNEL names no kernel that this CPU runs.
bool open_solver(struct solver *solver, const struct puzzle *puzzle, const char *choice,
                 GError **error);
