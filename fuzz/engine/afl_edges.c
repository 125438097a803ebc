// Gives AFL++ the coverage that libFuzzer reads: clang's counter for each edge. So one build of a
// solver serves both engines, by a clang that need not be the one behind afl-clang-fast.
#include "fuzz/engine/session.h"

// The size of AFL++'s map is settled before any solver is loaded. Edges past it share its places.
enum { MAP_SIZE = 1 << 14, MOST_MODULES = 2 * SOLVERS_MAX };

extern uint8_t *afl_map __asm__("__afl_area_ptr");
extern uint32_t afl_map_size __asm__("__afl_final_loc");

static struct module { uint8_t *start, *end; } modules[MOST_MODULES];
static int module_count;

// The program calls this as it starts, and so does each solver's module as it is loaded.
[[gnu::visibility("default")]] void
add_module(uint8_t *start, uint8_t *end) __asm__("__sanitizer_cov_8bit_counters_init");

void add_module(uint8_t *start, uint8_t *end) {
    afl_map_size = MAP_SIZE;
    if (module_count < MOST_MODULES)
        modules[module_count++] = (struct module){start, end};
}

void give_edges_to_afl(void) {
    enum { FIRST_PLACE = 8 }; // AFL++ marks the first itself
    size_t place = FIRST_PLACE;
    for (const struct module *module = modules; module < modules + module_count; module++)
        for (uint8_t *at = module->start; at < module->end;) {
            size_t count = (size_t)smaller((int)(module->end - at), (int)(MAP_SIZE - place));
            memcpy(afl_map + place, at, count);
            memset(at, 0, count);
            at += count;
            place = place + count < MAP_SIZE ? place + count : FIRST_PLACE;
        }
}
