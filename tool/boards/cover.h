// Few boards that cover what many do. Both need a collection that has been studied.
#pragma once

#include "tool/boards/collection.h"

// Moves to the front the pinned boards and enough others to keep every feature and every planted
// bug exposed. Returns how many that is.
size_t cover_with_few(struct collection *collection);

// Orders all the boards, the strongest for this problem first: those that expose planted bugs,
// then each time the one that adds the most variety.
void order_by_strength(struct collection *collection, const struct problem *problem);
