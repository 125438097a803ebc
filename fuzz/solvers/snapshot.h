// Shows how much of its memory an external solver changes in one call.
#pragma once

#include <stddef.h>

// A copy of the heap, and of the variables of a module and of the libraries that came with it.
struct snapshot;

// In bytes.
struct change {
    size_t variables, heap;
};

struct snapshot *snapshot_new(void *module); // as dlopen() gave it
void snapshot_free(struct snapshot *snapshot);

// Neither allocates, so all that changes between the two is the solver's doing.
void snapshot_take(struct snapshot *snapshot);
struct change snapshot_compare(const struct snapshot *snapshot);
