#include "tool/fuzz/worker.h"

#include "tool/base/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { LOG_KEPT = 16 * 1024, LOG_MAX = 1024 * 1024 };

// Written out in full, so that the harness cannot meet a full disk when it counts.
bool write_empty_tally(const char *folder, struct trouble *trouble) {
    return write_file(path_of("%s/" TALLY_FILE, folder).text, &(struct tally){0},
                      sizeof(struct tally), WRITE_DISPOSABLE, trouble);
}

void read_tally(const char *folder, struct tally *tally) {
    size_t size = 0;
    char *bytes = read_file(path_of("%s/" TALLY_FILE, folder).text, sizeof *tally, &size);
    if (bytes && size == sizeof *tally)
        memcpy(tally, bytes, size);
    if (tally->size_in_hand > BOARD_BYTES_MAX)
        tally->size_in_hand = 0;
    free(bytes);
}

static bool furnish(struct worker *worker, const char *parent, const char *label,
                    struct trouble *trouble) {
    worker->folder = path_of("%s/%s-XXXXXX", parent, label);
    if (!mkdtemp(worker->folder.text))
        return broken(trouble, "%s: cannot make a folder here: %s", parent, strerror(errno));
    const char *folder = worker->folder.text;
    const char *file = worker->launch.engine->needs_file;
    if (file && symlink(target_path(worker->launch.puzzle, file).text,
                        path_of("%s/%s", folder, file).text) != 0)
        return broken(trouble, "%s: cannot make a link here: %s", folder, strerror(errno));
    return make_folders(path_of("%s/" SPOOL_FOLDER, folder).text, trouble) &&
           write_empty_tally(folder, trouble);
}

bool worker_start(struct worker *worker, const char *parent, const char *label,
                  struct trouble *trouble) {
    *worker = (struct worker){.launch = worker->launch};
    int log = furnish(worker, parent, label, trouble) ? output_file(trouble) : -1;
    if (log < 0)
        return false;
    worker->log = log;
    // AFL++ leaks its shared memory unless it is given time to stop.
    struct command command = {
        .folder = worker->folder.text, .out = log, .err = log, .grace_seconds = 1.5};
    set_target_environment(&worker->launch, false, &command);
    strings_add(&command.environment, ENV_SPOOL "=" SPOOL_FOLDER);
    if (worker->launch.keep_going)
        strings_add(&command.environment, ENV_KEEP_GOING "=1");
    worker->launch.engine->fuzz(&worker->launch, &command);
    bool started = process_start(&worker->process, &command, trouble);
    command_free(&command);
    return started;
}

char *worker_log(const struct worker *worker) {
    char *log = worker->log ? read_tail(worker->log, LOG_KEPT, NULL) : NULL;
    if (!log)
        return allocate(1, 1);
    // Without its colours. AFL++ has a variable for that, but sleeps to warn that it is mistyped.
    char *kept = log;
    for (const char *at = log; *at; at += *at != '\0')
        if (*at == '\033')
            at += 1 + strspn(at + 1, "[(?;0123456789");
        else
            *kept++ = *at;
    *kept = '\0';
    return log;
}

void worker_refresh(struct worker *worker) {
    read_tally(worker->folder.text, &worker->tally);
    if (!worker->log || lseek(worker->log, 0, SEEK_END) < LOG_MAX)
        return;
    char *log = worker_log(worker);
    if (ftruncate(worker->log, 0) == 0)
        dprintf(worker->log, "%s", log);
    free(log);
}

bool worker_stalled(const struct worker *worker, struct ending ending) {
    return ending.end == END_EXITED && ending.code &&
           ending.code == worker->launch.engine->stall_code;
}

bool worker_died(const struct worker *worker, struct ending ending, struct trouble *trouble) {
    char *log = worker_log(worker);
    const char *end = last_lines(log, 6);
    struct draft draft;
    fputs(*end ? " The end of its log:\n" : "\n", draft_open(&draft));
    print_excerpt(draft.out, end, strlen(end), 6);
    char *excerpt = draft_close(&draft);
    broken(trouble, "%s on %s %s after %s, and no board explains it.%.*s",
           worker->launch.engine->name, worker->launch.puzzle->name, describe_ending(ending).text,
           counted(worker->tally.executions, "execution").text, (int)draft.size - 1, excerpt);
    free(excerpt);
    free(log);
    return false;
}

void worker_close(struct worker *worker) {
    process_close(&worker->process);
    if (worker->log)
        close(worker->log);
    worker->log = 0;
}

void list_starting_with(const char *folder, const char *start, struct strings *paths) {
    const char *name_start = base_name(start);
    struct path inner = path_of("%s/%.*s", folder, (int)(name_start - start), start);
    struct strings names = {0};
    list_folder(inner.text, &names);
    for (size_t i = 0; i < names.count; i++)
        if (starts_with(names.items[i], name_start))
            strings_add(paths, "%s%s", inner.text, names.items[i]);
    strings_free(&names);
}

bool read_input(const char *path, const struct puzzle *puzzle, ts_board *board) {
    size_t size = 0;
    char *bytes = read_file(path, 4096, &size);
    if (bytes)
        puzzle->decode((const uint8_t *)bytes, size, board);
    free(bytes);
    return size > 0;
}

bool write_input(const char *path, const struct puzzle *puzzle, const ts_board *board,
                 struct trouble *trouble) {
    uint8_t bytes[BOARD_BYTES_MAX];
    return write_file(path, bytes, puzzle->encode(board, bytes), WRITE_DISPOSABLE, trouble);
}
