// Whole files. A file that is written appears complete or not at all.
#pragma once

#include "tool/base/paths.h"

// At most the last `most` bytes, with a 0 after them, to be freed. NULL with errno set on failure.
char *read_tail(int fd, size_t most, size_t *size);
char *read_file(const char *path, size_t most, size_t *size);

bool file_holds(const char *path, const char *text);

enum writing {
    WRITE_NEW,       // fails if the file exists
    WRITE_OVER,      // for a file in a folder of ours
    WRITE_DISPOSABLE // the same, without waiting for the disk
};

bool write_file(const char *path, const void *bytes, size_t size, enum writing how,
                struct trouble *trouble);
bool write_text(const char *path, const char *text, enum writing how, struct trouble *trouble);
bool write_draft(const char *path, struct draft *draft, enum writing how,
                 struct trouble *trouble); // closes and frees it

// A report goes to a path that the user names. It replaces only an empty file or an earlier report
// of its kind, which has `mark` near its start. Ask before the work, so that none is wasted.
bool may_write_report(const char *path, const char *mark, struct trouble *trouble);
bool write_report(const char *path, struct draft *draft, struct trouble *trouble);

// A file in memory that holds these bytes, or -1.
int memory_file(const void *bytes, size_t size, struct trouble *trouble);

// An empty one, for programs to append to.
int output_file(struct trouble *trouble);

enum lock { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED };

// The lock ends when *fd is closed or the process dies, and no child inherits it.
enum lock take_lock(const char *path, int *fd, struct trouble *trouble);
