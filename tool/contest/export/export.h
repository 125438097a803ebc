// Strong test data for people who set or rehost a problem.
#pragma once

#include "tool/boards/collection.h"

struct export {
    const struct puzzle *puzzle;
    const struct problem *problem;
    bool is_icpc;
    size_t tests;
    int bugs, bugs_exposed; // of the planted bugs that apply
};

bool has_package(const struct puzzle *puzzle);
// All of an ICPC package but its data, from the puzzle's folder in packages/.
void write_package(const struct export *export, const char *folder);
