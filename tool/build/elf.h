// What a compiler or a linker has made, read by libelf. Loading it would run its code here.
#pragma once

#include "tool/base/base.h"

// Adds the names that the file defines: those that it exports, or else all of them.
void list_symbols(const char *path, bool only_exported, GPtrArray *names);
// Adds all that is loaded of it: its code and its data, and not its debugging information.
void hash_loaded_parts(const char *path, GChecksum *checksum);
