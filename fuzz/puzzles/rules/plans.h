// Which of a format's numbers are sizes, and how large they can be together.
#pragma once

#include "fuzz/puzzles/rules/recipe.h"

enum { PLANS_MAX = 5 };

struct plan small_plan(void);
// From that plan. Sizes that trade off get each corner and the middle. Returns how many plans there
// are.
int full_plans(struct plan full, struct plan plans[PLANS_MAX]);
