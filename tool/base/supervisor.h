#pragma once

#include "tool/base/process.h"

// The life of a keeper: call it in a fresh fork of `parent`, with every signal blocked.
struct ending keep(const struct command *command, pid_t parent);
