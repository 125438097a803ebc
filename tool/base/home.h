// What is built or installed with the program, found from where the program is.
#pragma once

#include "tool/base/paths.h"

struct path home_program(void);
struct path home_target(const char *name); // a fuzz target or mutator
struct path home_data(const char *name);   // "corpus" or "packages"
