#include "fuzz/boards/allocate.h"

#include <stdarg.h>
#include <sys/mman.h>

enum { MOST_LOANS = 32 };

static struct loan {
    void *memory;
    size_t size;
} loans[MOST_LOANS];
static int lent;

void *must_map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    must_have(memory == MAP_FAILED ? NULL : memory);
    madvise(memory, size, MADV_NOHUGEPAGE);
    return memory;
}

void *borrow_memory(size_t size) {
    struct loan *loan = must_have(lent < MOST_LOANS ? &loans[lent++] : NULL);
    if (loan->size >= size)
        return loan->memory;
    if (loan->memory)
        munmap(loan->memory, loan->size);
    *loan = (struct loan){must_map(size), size};
    return loan->memory;
}

void give_back_latest(void) {
    lent--;
}

bool cannot(const char **cause, const char *format, ...) {
    static char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (cause)
        *cause = text;
    return false;
}
