#include "tool/base/base.h"

char *try_read_file(const char *path, size_t *size) {
    char *text = NULL;
    g_file_get_contents(path, &text, size, NULL);
    return text;
}

char *read_file(const char *path, size_t *size) {
    char *text = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, size, &cause))
        bad_input("%s", cause->message);
    return text;
}

// Returns the new size.
static size_t drop_byte_order_mark(char *text, size_t size) {
    size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    memmove(text, text + mark, size - mark + 1);
    return size - mark;
}

char *read_text(const char *path, size_t *size) {
    if (access(path, R_OK) != 0 || is_folder(path))
        bad_input("%s: cannot read: %s", path, strerror(is_folder(path) ? EISDIR : errno));
    char *text = read_file(path, size);
    if (matches("^(\\xff\\xfe|\\xfe\\xff)", text))
        bad_line(path, 1, "this file cannot be used, because it is UTF-16; save it as UTF-8");
    *size = drop_byte_order_mark(text, *size);
    return text;
}

char *read_tail(int fd, size_t most, size_t *size) {
    struct stat status;
    off_t end = fstat(fd, &status) == 0 ? status.st_size : 0;
    size_t wanted = MIN((size_t)end, most);
    char *text = g_malloc0(wanted + 1);
    ssize_t count = pread(fd, text, wanted, end - (off_t)wanted);
    if (size)
        *size = (size_t)MAX(count, 0);
    return text;
}

bool file_holds(const char *path, const char *text) {
    size_t size = 0;
    g_autofree char *held = try_read_file(path, &size);
    return held && size == strlen(text) && strcmp(held, text) == 0;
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
static bool publish(const char *temporary, const char *path, enum writing how) {
    if (how != WRITE_NEW)
        return rename(temporary, path) == 0;
    return renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(temporary, path) == 0);
}

static const struct error *write_error(const char *path, int cause) {
    if (cause == EEXIST)
        return input_error("%s: this file exists, and is left as it is", path);
    return broken_error("%s: cannot write: %s", path, strerror(cause));
}

// GLib's own call cannot refuse to replace a file, and its temporary file is not a hidden one, so
// an engine would take that for an input.
const struct error *try_write_file(const char *path, const void *bytes, size_t size,
                                   enum writing how) {
    g_autofree char *temporary = g_strjoin("/", folder_of(path), ".unfinished-XXXXXX", NULL);
    int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0)
        return write_error(path, errno);

    bool written = write_all(fd, bytes, size) && (how != WRITE_OVER || fdatasync(fd) == 0);
    int cause = written ? 0 : errno;
    if (close(fd) != 0 && cause == 0)
        cause = errno;
    if (cause == 0 && !publish(temporary, path, how))
        cause = errno;
    unlink(temporary);
    return cause ? write_error(path, cause) : NULL;
}

void write_text(const char *path, const char *text, enum writing how) {
    must(try_write_file(path, text, strlen(text), how));
}

void copy_file(const char *from, const char *to, enum writing how) {
    size_t size = 0;
    g_autofree char *bytes = read_file(from, &size);
    must(try_write_file(to, bytes, size, how));
}

void write_beside(const char *stem, const char *suffix, const char *text, enum writing how) {
    write_text(joined(stem, suffix), text, how);
}

void check_report_path(const char *path, const char *mark) {
    struct stat status;
    if (!path)
        return;
    if (stat(path, &status) != 0) {
        if (!is_folder(folder_of(path)))
            bad_input("%s: there is no folder to hold this file", path);
        return;
    }
    if (S_ISDIR(status.st_mode))
        bad_input("%s: this is a folder, and a file's name is needed", path);
    if (!mark || !S_ISREG(status.st_mode) || status.st_size == 0)
        return;

    char start[512] = "";
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool is_ours = fd >= 0 && read(fd, start, sizeof start - 1) > 0 && strstr(start, mark);
    close_file(&fd);
    if (!is_ours)
        bad_input("%s: this file is not an earlier report, so it is left as it is", path);
}

void append_report(const char *path, const char *text) {
    fflush(stdout);
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0 || !write_all(fd, text, strlen(text)))
        fail_with(write_error(path, errno));
    close_file(&fd);
}

bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (!S_ISREG(status.st_mode) || matches("^/dev/(std|fd/)|^/proc/self/fd/", path));
}

void write_report(const char *path, const char *text) {
    if (is_stream(path))
        append_report(path, text);
    else
        write_text(real_path(path) ? real_path(path) : path, text, WRITE_OVER);
}

int memory_file(const void *bytes, size_t size) {
    int fd = memfd_create("twinsolve", MFD_CLOEXEC);
    if (fd < 0 || !write_all(fd, bytes, size) || lseek(fd, 0, SEEK_SET) != 0)
        broken("cannot make a file in memory: %s", strerror(errno));
    return fd;
}

int output_file(void) {
    int fd = memory_file("", 0);
    fcntl(fd, F_SETFL, O_APPEND);
    return fd;
}

void *shared_memory(size_t size, int *fd) {
    *fd = memory_file("", 0);
    void *memory = ftruncate(*fd, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, *fd, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED)
        broken("memory to share with a solver's process: cannot write: %s", strerror(errno));
    return memory;
}

void close_file(int *fd) {
    if (*fd > 0)
        close(*fd);
    *fd = 0;
}

bool take_lock(const char *path) {
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd >= 0 && fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0)
        return true;
    if (fd < 0 || (errno != EAGAIN && errno != EACCES))
        broken("%s: cannot lock: %s", path, strerror(errno));
    close(fd);
    return false;
}
