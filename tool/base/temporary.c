// Temporary folders. All lie in one, and a small process waits to remove that, so that nothing is
// left after Ctrl-C, a closed pipe or SIGKILL.
#include "tool/base/base.h"

static const char *root;
static pid_t owner, remover;
static int lifeline; // a pipe, which closes once this process and its supervisors have all ended

[[noreturn]] static void remove_when_closed(int pipe) {
    setsid();
    dup2(pipe, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    for (char byte; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;)
        continue;
    remove_tree(root);
    _exit(0);
}

void end_temporary_folders(bool keep) {
    if (!root || getpid() != owner)
        return;
    if (!keep)
        remove_tree(root);
    kill(remover, SIGKILL);
    waitpid(remover, NULL, 0);
    root = NULL;
}

static void remove_at_exit(void) {
    end_temporary_folders(false);
}

void keep_temporary_folders_through_exec(void) {
    if (root)
        fcntl(lifeline, F_SETFD, 0);
}

static void remove_on_failure(void) {
    stop_all_processes(); // which may still be writing there
    end_temporary_folders(false);
}

const struct error *prepare_temporary_folders(void) {
    if (root)
        return NULL;
    g_autoptr(GError) cause = NULL;
    g_autofree char *folder = g_dir_make_tmp("twinsolve-XXXXXX", &cause);
    if (!folder)
        return broken_error("cannot make a temporary folder: %s", cause->message);
    root = real_path(folder);
    int ends[2];
    remover = root && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (remover == 0)
        remove_when_closed(ends[0]);
    if (remover < 0) {
        const struct error *error = broken_error("cannot start a process: %s", strerror(errno));
        root = NULL;
        rmdir(folder);
        return error;
    }
    close(ends[0]);
    lifeline = ends[1];
    owner = getpid();
    atexit(remove_at_exit);
    at_quick_exit(remove_on_failure);
    return NULL;
}

const char *make_temporary_folder(void) {
    must(prepare_temporary_folders());
    return make_unique_folder(joined(root, "/"));
}
