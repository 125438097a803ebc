// Whole files. A file that is written appears complete or not at all.
#pragma once

#include "tool/base/folders.h"

// With a NUL after it. `size` may be NULL.
char *read_file(const char *path, size_t *size);
char *try_read_file(const char *path, size_t *size); // NULL if it cannot be read
// A text that a user has saved, without the byte-order mark that an editor may put before UTF-8.
// It may not be UTF-16, which neither a compiler nor jansson takes.
char *read_text(const char *path, size_t *size);
// At most the last `most` bytes of an open file, likewise. Empty if it cannot be read.
char *read_tail(int fd, size_t most, size_t *size);
bool file_holds(const char *path, const char *text);

enum writing {
    WRITE_NEW,       // fails if the file exists
    WRITE_OVER,      // for a file in a folder of ours
    WRITE_DISPOSABLE // the same, without waiting for the disk
};

const struct error *try_write_file(const char *path, const void *bytes, size_t size,
                                   enum writing how);
void write_text(const char *path, const char *text, enum writing how);
void copy_file(const char *from, const char *to, enum writing how);
// Writes STEMSUFFIX.
void write_beside(const char *stem, const char *suffix, const char *text, enum writing how);

// A report goes to a path that the user names. It replaces only an empty file or an earlier report
// of its kind, which has `mark` near its start. Ask before the work, so that none is wasted.
// With no path there is no report, and with no mark it is one to append to.
void check_report_path(const char *path, const char *mark);
bool is_stream(const char *path); // a pipe or a device, which is written to and never replaced
void write_report(const char *path, const char *text);
void append_report(const char *path, const char *text);

// A file in memory that holds these bytes.
int memory_file(const void *bytes, size_t size);
// An empty one, for programs to append to.
int output_file(void);
// One of zeros, mapped so that another process can share it.
void *shared_memory(size_t size, int *fd);
void close_file(int *fd); // if it is above 0, and then sets it to 0

// False if another process has it. The lock ends with this process, and no child inherits it.
bool take_lock(const char *path);
