// One question to one solver, and whether its reply is right.
#pragma once

#include "fuzz/check.h"

// Each returns false, and fills in the verdict, if the reply is wrong.
bool replies_rightly(const struct question *question, struct verdict *verdict);
bool is_right_play(const struct question *question, ts_result result, const char *play,
                   struct verdict *verdict);
bool is_right_result(const struct question *question, ts_result result, struct verdict *verdict);
