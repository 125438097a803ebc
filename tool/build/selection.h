// The solvers under test: those that the user chose, or else every kernel.
#pragma once

#include "tool/build/variants.h"

// Any of these may be left out.
struct solver_options {
    GPtrArray *solvers;
    GString *cflags;
    const char *mutant, *sanitizer;
    const char *against;           // a git revision, from which each source is built too
    const struct puzzle *puzzle;   // that the user named, or NULL
    const struct problem *problem; // likewise
    unsigned variants;             // to build beside the plain one, a bit each
    bool needs_sanitizers; // by any compiler that has them: see selection_sanitized_variant()
    bool emulates;         // the kernels that this CPU cannot run
};

static inline struct solver_options solver_options_new(void) {
    return (struct solver_options){.solvers = lasting(strings_new()),
                                   .cflags = lasting(g_string_new(""))};
}

// Rows for a command's table of flags.
// clang-format off
#define CFLAGS_FLAG(options) \
    {"cflags", "'FLAGS'", "for the compiler of every solver; may be repeated", .words = (options).cflags, .may_be_empty = true}
#define SOLVER_FLAGS(options) \
    {"solver", "SOLVER", "a C or C++ file, '[NAME=]FILE... FLAG...', a .o, .a or .so, a kernel or a planted bug; may be repeated", .texts = (options).solvers}, \
    CFLAGS_FLAG(options)
#define MUTANT_FLAG(options) \
    {"mutant", "NAME", "the same as --solver, for a planted bug", .text = &(options).mutant}
#define SANITIZER_FLAG(options) \
    {"sanitizer", "address|memory", "memory finds uninitialised reads; address includes UBSan (the default)", .text = &(options).sanitizer}
// clang-format on

// One solver on one puzzle.
struct selected {
    const char *name;
    enum solver_kind kind;
    struct source *source; // if it is external
};

// What a command has made of those options.
struct choice {
    GPtrArray *selections; // one for each of the command's puzzles, by its place
    GPtrArray *skipped;    // kernels that this CPU cannot run, as PUZZLE/NAME
    GPtrArray *sources;
    const struct source *rules;    // the user's file of rules, or NULL
    bool is_chosen;                // the user has named the solvers
    const struct problem *problem; // if the user named one whose limit applies to a source
    struct build_settings settings;
    const char *memory_folder; // of the builds with MemorySanitizer, if that was chosen
};

// The solvers of one puzzle. It may have none.
struct selection {
    const struct choice *choice;
    const struct puzzle *puzzle;
    // In the order of an activity record's places. Emulated kernels come last, so the others are
    // asked the same with them and without.
    GPtrArray *solvers;
    GPtrArray *sources; // the choice's, or a part's own
    // If one planted bug or injected fault is all that is under test, on any puzzle: its name.
    const char *mutant;

    // The same solvers, by the process that they run in: twinsolve's own share one, and each
    // external one has its own, so that nothing in another can change its answers or its time. Each
    // part is a selection too, with no parts. A driver or an engine always takes a part.
    GPtrArray *parts;
};

// The user's file of rules, if the problem is one. Otherwise NULL.
const struct source *rules_file(void);
void build_rules_file(const char *given, const struct solver_options *options);
// Builds them so, for a part that will run in that variant.
void build_rules_with_cc_sanitizers(void);
void set_rules_environment(enum variant variant, struct command *command);
void speed_up_engine(const struct selection *part, struct command *command); // after that

// Every source is built now, in every variant that is asked for, so a later edit changes nothing.
// Only a failure of the plain build is an error here: see why_no_variant().
struct choice *choice_new(const struct solver_options *options);
// A new part with this source, or with twinsolve's own solvers if that is NULL.
struct selection *selection_part_new(const struct selection *whole, struct source *source);
// Adds one of the puzzle's built-in solvers, unless it is there or this CPU cannot run it.
void selection_add(struct selection *selection, const char *name);

static inline struct selection *selection_for(const struct choice *choice,
                                              const struct puzzle *puzzle) {
    return choice->selections->pdata[puzzle->place];
}

static inline struct selection *part_at(const struct selection *selection, guint index) {
    return selection->parts->pdata[index];
}

// Of a part, or NULL for that of twinsolve's own solvers.
static inline const struct source *source_of_part(const struct selection *part) {
    return part->sources->len ? part->sources->pdata[0] : NULL;
}

static inline struct selected *selected_at(const GPtrArray *solvers, guint place) {
    return solvers->pdata[place];
}

guint solvers_that_take(const struct selection *selection, const ts_board *board);
bool any_may_keep_counters(const struct selection *selection);
const struct error *why_no_variant(const struct selection *selection,
                                   enum variant variant); // NULL if it is built
// The variant that checks a part under the sanitizers: SANITIZED, or else CC_SANITIZED.
enum variant selection_sanitized_variant(const struct selection *part);
// A fuzz target, a driver or a module of ours, as built for its sanitizer.
const char *built_file(const struct choice *choice, const char *name);
// Puts a part's solvers in the environment of a harness or a driver.
void selection_set_environment(const struct selection *selection, enum variant variant,
                               bool is_driver, struct command *command);

// The names of the solvers that were chosen. NULL if none were, or if it has a mutant.
const char *selection_label(const struct selection *selection);
// The flags that make `replay` choose the same.
const char *selection_flags(const struct selection *selection);
// A hash of twinsolve's source, and then one of each external solver's build after a plus.
const char *selection_build_id(const struct selection *selection);
// An object for each of its sources, for a report.
json_t *describe_sources(const struct choice *choice);
