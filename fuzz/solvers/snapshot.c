#include "fuzz/solvers/snapshot.h"
#include "fuzz/boards/allocate.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>

// A region that does not fit is left out. A solver with tables that large is then taken to change
// nothing in them.
enum { MOST_REGIONS = 64, MOST_BYTES = 64 << 20, BLOCK = 256 };

// It is mapped on its own, to stay out of the heap.
struct snapshot {
    uintptr_t module; // where it is loaded
    uintptr_t heap;   // where that starts, or 0
    bool is_past_module;
    struct region {
        const unsigned char *start;
        size_t size;
    } regions[MOST_REGIONS];
    int count;
    size_t size;
    unsigned char copy[MOST_BYTES];
};

static uintptr_t start_of_heap(void) {
    FILE *maps = fopen("/proc/self/maps", "re");
    uintptr_t start = 0;
    for (char line[PATH_MAX]; maps && !start && fgets(line, sizeof line, maps);)
        start = strstr(line, " [heap]\n") ? strtoul(line, NULL, 16) : 0;
    if (maps)
        fclose(maps);
    return start;
}

struct snapshot *snapshot_new(void *module) {
    struct snapshot *snapshot = must_map(sizeof *snapshot);
    struct link_map *map;
    dlinfo(module, RTLD_DI_LINKMAP, &map);
    snapshot->module = map->l_addr;
    snapshot->heap = start_of_heap();
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot) {
    munmap(snapshot, sizeof *snapshot);
}

static void copy_region(struct snapshot *snapshot, uintptr_t address, size_t size) {
    const unsigned char *start =
        (const unsigned char *)address; // NOLINT(performance-no-int-to-ptr)
    if (!start || snapshot->count == MOST_REGIONS || size > MOST_BYTES - snapshot->size)
        return;
    memcpy(snapshot->copy + snapshot->size, start, size);
    snapshot->regions[snapshot->count++] = (struct region){start, size};
    snapshot->size += size;
}

// Objects are listed in the order in which they were loaded, so the module's libraries follow it.
static int copy_variables(struct dl_phdr_info *object, size_t, void *context) {
    struct snapshot *snapshot = context;
    snapshot->is_past_module |= object->dlpi_addr == snapshot->module;
    for (int i = 0; snapshot->is_past_module && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            copy_region(snapshot, object->dlpi_addr + segment->p_vaddr, segment->p_memsz);
        if (segment->p_type == PT_TLS)
            copy_region(snapshot, (uintptr_t)object->dlpi_tls_data, segment->p_memsz);
    }
    return 0;
}

void snapshot_take(struct snapshot *snapshot) {
    snapshot->is_past_module = false;
    snapshot->count = 0;
    snapshot->size = 0;
    dl_iterate_phdr(copy_variables, snapshot);
    copy_region(snapshot, snapshot->heap, (uintptr_t)sbrk(0) - snapshot->heap);
}

static size_t bytes_that_differ(const unsigned char *one, const unsigned char *other, size_t size) {
    size_t count = 0;
    for (size_t first = 0; first < size; first += BLOCK) {
        size_t end = size - first < BLOCK ? size : first + BLOCK;
        if (memcmp(one + first, other + first, end - first) != 0)
            for (size_t at = first; at < end; at++)
                count += one[at] != other[at];
    }
    return count;
}

struct change snapshot_compare(const struct snapshot *snapshot) {
    struct change change = {0};
    const unsigned char *copy = snapshot->copy;
    // The solver's free() may have given the end of the heap back to the system.
    size_t heap_size = (uintptr_t)sbrk(0) - snapshot->heap;
    for (const struct region *region = snapshot->regions;
         region < snapshot->regions + snapshot->count; copy += region++->size)
        if ((uintptr_t)region->start == snapshot->heap)
            change.heap = bytes_that_differ(region->start, copy,
                                            region->size < heap_size ? region->size : heap_size);
        else
            change.variables += bytes_that_differ(region->start, copy, region->size);
    return change;
}
