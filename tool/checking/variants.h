// The build variants of the solvers. A variant has a driver (see fuzz/driver.h), and each outside
// solver is built as a module to match it.
#pragma once

#include "tool/base/process.h"

// With this as its only argument the program is the plain driver, so that is the code which ships.
#define DRIVER_ARGUMENT "--as-driver"

enum variant {
    PLAIN,
    LIBFUZZER, // with sanitizers, and coverage feedback for that engine
    AFL,       // likewise
    COVERAGE,  // counts lines and branches for llvm-cov
    VARIANTS,
};

enum sanitizer { ADDRESS_SANITIZER, MEMORY_SANITIZER }; // the first includes UBSan

const char *variant_name(enum variant variant);
// The one whose driver checks boards under the sanitizers: an engine's that was built.
enum variant sanitized_variant(void);

// Whether this program or module is there, and was built from the same source as twinsolve itself.
bool is_current_build(const char *path, GError **error);

// The folder of the targets and drivers with MemorySanitizer, which are built on first use and kept
// in the user's cache. If that cannot be written, they go under `fallback`.
char *build_with_memory_sanitizer(const char *fallback, GError **error);

// The user's own settings could make an engine refuse to start, or pass over a fault.
void set_sanitizer_environment(struct command *command, bool names_lines);
// Advice to follow the log of a sanitized program that died at its start, or "".
const char *advice_on_start(void);

// The LLVM program, such as "llvm-cov", that goes with the clang in use.
char *llvm_program(const char *name);
