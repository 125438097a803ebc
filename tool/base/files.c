#include "tool/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

char *read_tail(int fd, size_t most, size_t *size) {
    struct stat status;
    if (fstat(fd, &status) != 0)
        return NULL;
    size_t wanted = (size_t)status.st_size < most ? (size_t)status.st_size : most;
    char *text = allocate(wanted + 1, 1);
    ssize_t count = pread(fd, text, wanted, status.st_size - (off_t)wanted);
    if (count < 0) {
        free(text);
        return NULL;
    }
    if (size)
        *size = (size_t)count;
    return text;
}

char *read_file(const char *path, size_t most, size_t *size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return NULL;
    char *text = read_tail(fd, most, size);
    int error = errno;
    close(fd);
    errno = error;
    return text;
}

bool file_holds(const char *path, const char *text) {
    size_t size = 0;
    char *held = read_file(path, strlen(text) + 1, &size);
    bool is_same = held && size == strlen(text) && strcmp(held, text) == 0;
    free(held);
    return is_same;
}

static bool write_all(int fd, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t count = write(fd, bytes, size);
        if (count < 0 && errno != EINTR)
            return false;
        bytes += count < 0 ? 0 : count;
        size -= count < 0 ? 0 : (size_t)count;
    }
    return true;
}

// Some file systems have no hard links, and others no flags for rename.
static bool publish(const char *draft, const char *path, enum writing how) {
    if (how != WRITE_NEW)
        return rename(draft, path) == 0;
    return renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(draft, path) == 0);
}

static bool cannot_write(const char *path, int error, struct trouble *trouble) {
    if (error == EEXIST)
        return bad_input(trouble, "%s: this file exists, and is left as it is", path);
    return broken(trouble, "%s: cannot write: %s", path, strerror(error));
}

bool write_file(const char *path, const void *bytes, size_t size, enum writing how,
                struct trouble *trouble) {
    struct path draft = path_of("%.*s.draft-XXXXXX", (int)(base_name(path) - path), path);
    int fd = mkostemp(draft.text, O_CLOEXEC);
    if (fd < 0)
        return cannot_write(path, errno, trouble);
    mode_t mask = umask(0);
    umask(mask);
    fchmod(fd, 0666 & ~mask);
    bool written = write_all(fd, bytes, size) && (how != WRITE_OVER || fdatasync(fd) == 0);
    int error = written ? 0 : errno;
    if (close(fd) != 0 && error == 0)
        error = errno;
    if (error == 0 && !publish(draft.text, path, how))
        error = errno;
    unlink(draft.text);
    return error == 0 || cannot_write(path, error, trouble);
}

bool write_text(const char *path, const char *text, enum writing how, struct trouble *trouble) {
    return write_file(path, text, strlen(text), how, trouble);
}

bool write_draft(const char *path, struct draft *draft, enum writing how, struct trouble *trouble) {
    char *text = draft_close(draft);
    bool written = write_file(path, text, draft->size, how, trouble);
    free(text);
    return written;
}

bool may_write_report(const char *path, const char *mark, struct trouble *trouble) {
    struct stat status;
    if (stat(path, &status) != 0) {
        struct path folder = folder_of(path);
        return (*path && is_folder(folder.text)) ||
               bad_input(trouble, "%s: there is no folder to hold this file", path);
    }
    if (S_ISDIR(status.st_mode))
        return bad_input(trouble, "%s: this is a folder, and a file's name is needed", path);
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char start[512] = "";
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool is_ours = fd >= 0 && read(fd, start, sizeof start - 1) > 0 && strstr(start, mark);
    if (fd >= 0)
        close(fd);
    return is_ours ||
           bad_input(trouble, "%s: this file is not an earlier report, so it is left as it is",
                     path);
}

bool write_report(const char *path, struct draft *draft, struct trouble *trouble) {
    struct stat status;
    char target[PATH_MAX];
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && !starts_with(path, "/dev/std")))
        return write_draft(realpath(path, target) ? target : path, draft, WRITE_OVER, trouble);
    // A pipe or a device is written to, never replaced.
    char *text = draft_close(draft);
    fflush(stdout);
    int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool written =
        (fd >= 0 && write_all(fd, text, draft->size)) || cannot_write(path, errno, trouble);
    if (fd >= 0)
        close(fd);
    free(text);
    return written;
}

int memory_file(const void *bytes, size_t size, struct trouble *trouble) {
    int fd = memfd_create("twinsolve", MFD_CLOEXEC);
    if (fd >= 0 && write_all(fd, bytes, size) && lseek(fd, 0, SEEK_SET) == 0)
        return fd;
    broken(trouble, "cannot make a file in memory: %s", strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

int output_file(struct trouble *trouble) {
    int fd = memory_file("", 0, trouble);
    if (fd >= 0)
        fcntl(fd, F_SETFL, O_APPEND);
    return fd;
}

enum lock take_lock(const char *path, int *fd, struct trouble *trouble) {
    *fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*fd >= 0 && fcntl(*fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0)
        return LOCK_TAKEN;
    bool is_busy = *fd >= 0 && (errno == EAGAIN || errno == EACCES);
    if (!is_busy)
        broken(trouble, "%s: cannot lock: %s", path, strerror(errno));
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    return is_busy ? LOCK_BUSY : LOCK_FAILED;
}
