// Strong test data for people who set or rehost a problem.
#pragma once

#include "tool/boards/collection.h"

enum { EXPORT_TESTS_MAX = 200 };

enum export_format { EXPORT_OJ, EXPORT_ICPC };

struct export {
    const struct puzzle *puzzle;
    const struct problem *problem;
    enum export_format format;
    size_t tests;
    int bugs, bugs_exposed; // of the planted bugs that apply
};

// The folder must be empty or absent, and it is filled all at once or not at all.
bool export_run(struct export *export, const char *folder, GError **error);

bool has_package(const struct puzzle *puzzle);
// All of an ICPC package but its data, from the puzzle's folder in packages/.
bool write_package(const struct export *export, const char *folder, GError **error);
