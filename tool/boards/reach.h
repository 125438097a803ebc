// How far the boards went, in a report.
#pragma once

#include "tool/base/base.h"

// An object keeps it as `longest`, and as `sizes`, which has [reached, allowed] for each name.
void read_reach(json_t *object, struct reach *reach); // adds it to the reach
void add_reach(json_t *object, const struct reach *reach);
const char *describe_reach(const struct reach *reach, const struct puzzle *puzzle); // a sentence
