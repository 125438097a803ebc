// The build variants of the solvers. A variant has a driver (see fuzz/driver/driver.h), and each
// external source is built as a module to match it.
#pragma once

#include "fuzz/solvers/solver.h"
#include "tool/base/base.h"

// With this as its only argument the program is the plain driver, so that is the code which ships.
#define DRIVER_ARGUMENT "--as-driver"

// Every program that loads modules has this for its name as a library, which the build sets.
#define HOST_NAME "twinsolve-host"

enum variant {
    PLAIN,
    SANITIZED, // by clang, with coverage feedback for the engines
    COVERAGE,  // counts lines and branches for llvm-cov
    // With the plain compiler's own sanitizers, for a source that clang does not build. Its driver
    // is the plain one, with their runtime preloaded.
    CC_SANITIZED,
    VARIANTS,
};

struct build_settings {
    const char *folder; // temporary; NULL until one is needed
    const char *cflags;
    bool is_for_rules;
    bool is_tried_only; // its sanitized builds run so little that optimizing them would not pay
    bool has_msan;      // in place of ASan and UBSan
    const struct puzzle *named; // by the user, or NULL
};

#define BASE_SUFFIX "@base"

// One --solver that is no name, or a puzzle's file.
struct source {
    const char *given, *name;
    GPtrArray *spelling;              // its words as they were given, less the name
    GPtrArray *words;                 // for the compiler
    GPtrArray *files, *prebuilt;      // among them: to be compiled, and built elsewhere
    const char *path;                 // the first of either
    const struct puzzle *function_of; // if it has a problem's own function, as pasted into a site
    const char *cflags;               // the command's, unless it is a base
    // For a base: where it is built, and the source that it is the base of.
    const char *folder;
    const struct source *successor;

    // For rules: the file that has them, and what is compiled in its place to add the derived
    // search.
    const char *rules_file;
    const char *derived_file;

    // Set by source_build().
    const char *standard; // that built a pasted function, or NULL
    const char *sha256;   // of its first file
    const char *hash;     // of what was built
    // The files that the compiler, the linker and the loader read, less the system's and ours, by
    // their absolute paths. Those of the second list are machine code, and are in the first too.
    GPtrArray *inputs, *built_elsewhere;
    GHashTable *texts;                      // of the others as they were built, by interned path
    GPtrArray *symbols;                     // that it exports
    const char *libraries_state;            // see why_libraries_changed()
    const char *modules[VARIANTS];          // NULL for a variant that was not asked for
    const struct error *failures[VARIANTS]; // for each variant that could not be built
};

bool is_cxx_name(const char *path);
bool is_source_name(const char *path); // of C or C++
bool is_shared_object_name(const char *path);
bool is_input_name(const char *path); // of any file that a compiler or a linker takes
// What lets C or C++ call a problem's function, as people paste it into a site, lies in
// ADAPTERS_FOLDER/PUZZLE/: prelude.h goes before the function, and call.h and adapter.c after.
#define ADAPTERS_FOLDER "source/tool/build/adapters"
const char *adapter_file(const struct puzzle *puzzle, const char *name);
const struct puzzle *puzzle_of_function(const struct source *source); // or NULL, if it is none
// For a C++ file whose function is not in a class named Solution: the flags that tell its caller
// where it is. NULL if the compiler does not find it either.
const char *flags_to_name_function(const struct puzzle *puzzle, const char *path);
bool is_solver_name(const char *given); // and so not a source

// `folder` is where its files are, or NULL for the current one.
struct source *source_new(const char *given, const char *folder);
// The source as it was at that git revision, built. It fails unless all its inputs are of then.
struct source *source_at_revision(const struct source *source, const char *revision,
                                  struct build_settings *settings);
const char *source_file(const struct source *source, const char *path); // as seen from here

// Builds the plain variant and these, a bit each, side by side. Fails if the plain one does.
void source_build(struct source *source, unsigned variants, struct build_settings *settings);
// Builds rules again, in the plain variant and these, with `fast` derived from them. It does
// nothing if they lack a function, which loading them will say.
void build_with_derived_search(struct source *rules, unsigned variants,
                               struct build_settings *settings);
// The same source in these variants, a bit each. Only their failures are noted.
void source_build_again(struct source *source, unsigned variants, struct build_settings *settings);
// Writes what load.h asks for beside the module, from its debugging information.
void describe_structs(const char *module);
// Adds CC_SANITIZED to a source that has been built.
void source_build_with_cc_sanitizers(struct source *source, struct build_settings *settings);
// The libraries that this variant's driver must preload, as LD_PRELOAD lists them.
const char *cc_sanitizer_runtime(void);
// Sets the inputs, from the compiler's and the linker's lists of what they read.
void find_inputs(struct source *source, const struct build_settings *settings, const char *included,
                 const char *linked);
void identify_build(struct source *source); // sets the hash and the symbols
bool source_is_build(const struct source *source,
                     const char *hash); // by a stored hash, or its start
// A shared library is loaded where it lies, so one that is built again meanwhile is other code.
const struct error *why_libraries_changed(const struct source *source);
bool source_exports(const struct source *source, const char *name); // false for NULL
// Whether it is a solver of this puzzle, given the one that the user named, or NULL.
bool source_serves(const struct source *source, const struct puzzle *named,
                   const struct puzzle *puzzle);
void check_source_serves(const struct source *source, const struct puzzle *named); // some puzzle
// Whether an earlier puzzle has the same functions, so that a source serves this one only if named.
bool must_be_named(const struct puzzle *puzzle);

const char *settings_folder(struct build_settings *settings); // makes it if need be

const char *variant_name(enum variant variant);

// NULL if this program or module is there, and was built from the same source as twinsolve itself.
const struct error *why_not_current(const char *path);

// The folder of the targets and drivers with MemorySanitizer, which are built on first use and kept
// in the user's cache. If that cannot be written, they go in the temporary folder.
const char *build_with_memory_sanitizer(struct build_settings *settings);

// The user's own settings could make an engine refuse to start, or pass over a fault.
void set_sanitizer_environment(struct command *command, bool names_lines);
// Advice to follow the log of a sanitized program that died at its start, or "".
const char *advice_on_start(void);

// The LLVM program, such as "llvm-cov", that goes with the clang in use.
const char *llvm_program(const char *name);
