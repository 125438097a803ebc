// What is particular to Java and Kotlin.
#pragma once

#include "tool/base/error.h"

// The file name that a message of javac's asks for, or NULL.
char *java_wanted_name(const char *message);
// The compiled class in this folder that has a main method, or NULL.
char *java_main_class(const char *classes);
// Adds a sentence to a compile error if the Kotlin compiler is older than the original judge's.
void blame_old_kotlin(GError **error);
