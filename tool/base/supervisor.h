#pragma once

#include "tool/base/process.h"

// The life of a supervisor: call it in a fresh fork of `parent`, with every signal blocked.
struct ending supervise(const struct command *command, pid_t parent);
