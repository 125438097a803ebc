// Linked into the sanitized build of a program that replaces operator new or operator delete.
//
// In standard C++ the other forms call those two, and AddressSanitizer's own do not. Each is weak,
// so that the program may replace it too.
#include <new>

#define WEAK __attribute__((weak))

WEAK void *operator new[](std::size_t size) {
    return operator new(size);
}

WEAK void *operator new(std::size_t size, const std::nothrow_t &) noexcept try {
    return operator new(size);
} catch (...) {
    return nullptr;
}

WEAK void *operator new[](std::size_t size, const std::nothrow_t &) noexcept try {
    return operator new[](size);
} catch (...) {
    return nullptr;
}

WEAK void operator delete[](void *memory) noexcept {
    operator delete(memory);
}

WEAK void operator delete(void *memory, std::size_t) noexcept {
    operator delete(memory);
}

WEAK void operator delete[](void *memory, std::size_t) noexcept {
    operator delete[](memory);
}
