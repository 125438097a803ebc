// The driver as a program of its own, for the builds with a sanitizer or with coverage.
#include "fuzz/driver/driver.h"

int main(void) {
    return run_driver(NULL, NULL);
}
