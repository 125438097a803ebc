// Whole files. A file that is written appears complete or not at all.
#pragma once

#include "tool/base/folders.h"

// With a NUL after it. NULL if it cannot be read; `size` and `error` may be NULL.
char *read_file(const char *path, size_t *size, GError **error);
// A text that a user has saved, without the byte-order mark that an editor may put before UTF-8.
// NULL if it cannot be read, or is UTF-16, which neither a compiler nor jansson takes.
char *read_text(const char *path, size_t *size, GError **error);
// At most the last `most` bytes of an open file, likewise. Empty if it cannot be read.
char *read_tail(int fd, size_t most, size_t *size);
bool file_holds(const char *path, const char *text);

enum writing {
    WRITE_NEW,       // fails if the file exists
    WRITE_OVER,      // for a file in a folder of ours
    WRITE_DISPOSABLE // the same, without waiting for the disk
};

bool write_file(const char *path, const void *bytes, size_t size, enum writing how, GError **error);
bool write_text(const char *path, const char *text, enum writing how, GError **error);
bool copy_file(const char *from, const char *to, enum writing how, GError **error);
// Writes STEMSUFFIX.
bool write_beside(const char *stem, const char *suffix, const char *text, enum writing how,
                  GError **error);

// A report goes to a path that the user names. It replaces only an empty file or an earlier report
// of its kind, which has `mark` near its start. Ask before the work, so that none is wasted.
// With no path there is no report, and with no mark it is one to append to.
bool may_write_report(const char *path, const char *mark, GError **error);
bool is_stream(const char *path); // a pipe or a device, which is written to and never replaced
bool write_report(const char *path, const char *text, GError **error);
bool append_report(const char *path, const char *text, GError **error);

// A file in memory that holds these bytes, or -1.
int memory_file(const void *bytes, size_t size, GError **error);
// An empty one, for programs to append to.
int output_file(GError **error);
// One of zeros, mapped so that another process can share it. NULL on failure.
void *shared_memory(size_t size, int *fd, GError **error);
void close_file(int *fd); // if it is above 0, and then sets it to 0

enum lock { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED };
// The lock ends when *fd is closed or the process dies, and no child inherits it.
enum lock take_lock(const char *path, int *fd, GError **error);
