// What is built or installed with the program, found from where the program is.
#pragma once

char *home_target(const char *name); // a fuzz target, a driver or a module
char *home_data(const char *name);   // such as "corpus" or "packages"
