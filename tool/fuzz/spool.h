// Looks into the boards that a worker has flagged: those that the harness spooled, and the engine's
// own crash files. A file goes only once it has been looked into.
#pragma once

#include "tool/fuzz/findings.h"
#include "tool/fuzz/pool.h"

struct inquiry {
    struct filer *filer;
    struct worker *worker;
    struct run *run;
    struct pool *pool;    // NULL for the worker of an earlier call
    GHashTable *failed;   // the worker's boards that are filed already
    struct failure *hang; // that the watchdog saw, or NULL
};

// Spools the board that the worker has in hand. What is certain is a finding even if it passes
// later.
void spool_board_in_hand(const struct inquiry *inquiry, bool is_certain);
void examine_spool(struct inquiry *inquiry);
// The same once the worker has ended, and then the engine's files too.
void examine_all(struct inquiry *inquiry);
bool has_crash_files(const struct worker *worker);

// What a campaign that was killed or stopped has left in work/.
void examine_leftovers(struct filer *filer, const struct subject *subject);
