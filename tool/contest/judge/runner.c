#include "tool/contest/judge/runner.h"
#include "fuzz/boards/output.h"
#include "tool/boards/board_file.h"

#include <poll.h>

enum { MEGABYTE = 1 << 20, OUTPUT_MB = 32, SANITIZER_SLOWDOWN = 5, LEAD = 4 };
// A sanitizer's report may be lost, if the program has closed its standard error.
enum { SANITIZER_EXIT = 88 };

struct attempt {
    struct trial trial;
    struct process process;
    struct attempt_files files;
    double started;
    bool is_due, is_second_try, is_done;
};

// The runs from `told` up to `opened`. One slow run lets the others get only so far ahead, since
// results are told in order.
struct ring {
    struct attempt *runs;
    size_t size, opened, told;
    int running;
    bool has_more;
    double spent[BUILDS]; // seconds
};

void trial_clear(struct trial *trial) {
    g_clear_pointer(&trial->board, free);
    g_clear_pointer(&trial->earlier, g_ptr_array_unref);
}

void trial_copy(struct trial *to, const struct trial *from) {
    trial_clear(to);
    *to = *from;
    to->board = board_duplicate(from->board);
    to->earlier = from->earlier ? g_ptr_array_ref(from->earlier) : NULL;
}

GPtrArray *boards_of_trial(const struct trial *trial) {
    GPtrArray *boards = first_boards(trial->earlier, trial->earlier ? trial->earlier->len : 0);
    g_ptr_array_add(boards, trial->board);
    return boards;
}

double time_limit(const struct runner *runner) {
    const struct language *language = runner->program->language;
    return runner->problem->seconds * language->time_factor + language->extra_seconds;
}

// The limit is on CPU time, so a busy machine accuses no one. The clock catches a sleeper.
struct limits limits_of(const struct runner *runner, enum build build) {
    const struct language *language = runner->program->language;
    bool is_plain = build == PLAIN_BUILD;
    double seconds = time_limit(runner) * (is_plain ? WELL_PAST : SANITIZER_SLOWDOWN);
    int megabytes = promised_megabytes(language, runner->problem) + language->own_megabytes;
    megabytes = is_plain ? megabytes : 4 * MAX(megabytes, USUAL_MEGABYTES);
    return (struct limits){seconds, seconds + 3, (size_t)megabytes * MEGABYTE,
                           (size_t)OUTPUT_MB * MEGABYTE};
}

void start_program(const struct runner *runner, enum build build, double time_factor,
                   const char *input, struct attempt_files *files, struct process *process) {
    g_autoptr(GPtrArray) environment = strings_new();
    struct command command = {
        .arguments = runner->program->commands[build],
        .environment = environment,
        .folder = runner->program->folder,
        .in = files->in = memory_file(input, strlen(input)),
        .out = files->out = output_file(),
        .pipes_out = true,
        .err = files->err = output_file(),
        .limits = limits_of(runner, build),
        .stack_bytes = build == PLAIN_BUILD ? PLAIN_STACK_BYTES : SANITIZED_STACK_BYTES,
    };
    command.limits.wall_seconds *= time_factor;
    command.limits.cpu_seconds *= time_factor;
    if (runner->program->folder)
        give_known_environment(&command);
    if (build == SANITIZED_BUILD) {
        strings_add(environment,
                    "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:handle_abort=1:"
                    "symbolize=%d:exitcode=%d",
                    runner->names_lines, SANITIZER_EXIT);
        strings_add(environment, "UBSAN_OPTIONS=symbolize=%d:exitcode=%d", runner->names_lines,
                    SANITIZER_EXIT);
    }
    futimens(files->in, (struct timespec[]){{0, 0}, {0, UTIME_OMIT}});
    *process = process_start(&command);
}

void close_files(struct attempt_files *files) {
    close_file(&files->in);
    close_file(&files->out);
    close_file(&files->err);
}

static void start(const struct runner *runner, const struct queue *queue, struct attempt *run) {
    g_autoptr(GPtrArray) boards = boards_of_trial(&run->trial);
    g_autofree char *input = input_text(boards_in(boards), boards->len);
    int costly = 0; // cases, each of which gets the whole limit
    FOR_EACH_WHILE (const ts_board *, board, boards, runner->problem->cases)
        costly += work_of(board) >= COSTLY_WORK;
    run->started = now();
    start_program(runner, run->trial.build,
                  (queue->allows_more_time ? 1.25 : 1) * larger(costly, 1), input, &run->files,
                  &run->process);
}

double take_time_off(char *line) {
    char *tab = strrchr(line, '\t');
    if (!tab)
        return 0;
    *tab = '\0';
    return g_ascii_strtod(tab + 1, NULL) / 1e6;
}

// A program that opens /dev/stdin anew, or maps it, moves only the time of access.
static bool has_been_read(int input) {
    struct stat status;
    return lseek(input, 0, SEEK_CUR) != 0 || fstat(input, &status) != 0 || status.st_atime != 0;
}

// The start of the line on which one of these first stands, or NULL.
static const char *line_with(const char *text, const char *const *marks) {
    for (; *marks; marks++) {
        const char *found = strstr(text, *marks);
        if (!found)
            continue;
        const char *newline = memrchr(text, '\n', (size_t)(found - text));
        return newline ? newline + 1 : text;
    }
    return NULL;
}

static const char *const MEMORY_MARKS[] = {"MemoryError", "bad_alloc", "out of memory", NULL};
static const char *const SANITIZER_MARKS[] = {"Assertion '",
                                              "runtime error: ", "ERROR: AddressSanitizer: ", NULL};
static const char *const CANNOT_START_MARKS[] = {"ReserveShadowMemoryRange failed",
                                                 "Shadow memory range interleaves",
                                                 "error while loading shared libraries", NULL};
// The sanitized build's frames are several times as large, and it needs memory of its own, so these
// are no faults of the program's.
static const char *const NO_FAULT_MARKS[] = {
    "AddressSanitizer: stack-overflow", "AddressSanitizer failed to allocate",
    "AddressSanitizer: out of memory", "ERROR: Failed to mmap", NULL};
// A Java or JavaScript error leads its trace, and a Python one ends it.
static const char *const TRACE_MARKS[] = {"Exception in thread", "panic", NULL};

static enum grade grade_of_failure(struct ending ending, const char *errors, size_t output_size) {
    if (ending.end == END_OF_OUTPUT)
        return output_size > (size_t)OUTPUT_MB * MEGABYTE ? STRAY_OUTPUT : CRASH;
    if (ending.end == END_OF_TIME || ending.end == END_OF_WALL_TIME)
        return TIME_OUT;
    return ending.end == END_OF_MEMORY || line_with(errors, MEMORY_MARKS) ? OUT_OF_MEMORY : CRASH;
}

// The sanitized run follows a right plain one, and is asked only whether a sanitizer objects.
static void grade_sanitized(struct trial *trial, const char *errors) {
    const char *obstacle = line_with(errors, CANNOT_START_MARKS);
    if (obstacle && !ended_well(trial->ending))
        broken("the sanitized build cannot start here, as under a limit on virtual memory; "
               "lift that, or use --no-sanitizers. It says:\n    %.*s",
               (int)strcspn(obstacle, "\n"), obstacle);
    bool has_report = trial->ending.end == END_EXITED && trial->ending.code == SANITIZER_EXIT &&
                      !line_with(errors, NO_FAULT_MARKS);
    trial->reading.grade = has_report ? SANITIZER_REPORT : RIGHT;
    trial->is_sanitized = has_report || ended_well(trial->ending);
}

// A failed assertion of the standard library starts with a signature that would fill the line, and
// the frames that are not the user's say nothing.
static void keep_relevant_part(struct trial *trial, const char *errors) {
    static const char NOISE[] =
        "(?m)^( +#\\d+ .*( /usr/| \\(/(usr/)?lib|sysdeps/|nptl/|stdlib/|csu/|/callers/"
        "|/tool/build/adapters/| _start ).*"
        "|=*|.*(DEADLYSIGNAL|: ABRT |ABORTING|can not provide).*)\n|(?<=\\w)\\(std::.*\\)(?= /)";
    const char *lead = strstr(errors, *SANITIZER_MARKS);
    lead = lead ? lead : line_with(errors, SANITIZER_MARKS);
    lead = lead ? lead : line_with(errors, TRACE_MARKS);
    g_autofree char *kept =
        replace_matches(NOISE, lead ? lead : last_lines(errors, ERROR_LINES), "");
    g_strlcpy(trial->errors, kept, EXCERPT_MAX);
}

static struct reading read_trial(const struct problem *problem, const struct trial *trial,
                                 const char *output, size_t size) {
    if (!problem->print)
        return read_output(problem, trial->board, trial->answer, output, size);
    g_autoptr(GPtrArray) boards = boards_of_trial(trial);
    g_autofree char *earlier =
        expected_output(problem, boards_in(boards), boards->len - 1, spot_checked_answer);
    g_autofree char *own = right_output(problem, trial->board, trial->answer);
    g_autofree char *right = g_strjoin(label_of_case(problem, boards->len - 1), earlier, own, NULL);
    return read_words(right, output, size);
}

static void grade(const struct runner *runner, struct attempt *run) {
    struct trial *trial = &run->trial;
    size_t size = 0;
    g_autofree char *raw_errors = read_tail(run->files.err, MEGABYTE / 8, &size);
    g_autofree char *errors = printable(raw_errors, size);
    keep_relevant_part(trial, errors);
    int code =
        trial->ending.end == END_EXITED && runner->program->has_caller ? trial->ending.code : 0;
    if (code == CANNOT_JUDGE || code == NO_FUNCTION)
        bad_input("%s was not judged:\n%s", runner->program->source, g_strchomp(trial->errors));
    if (trial->build == SANITIZED_BUILD) {
        grade_sanitized(trial, errors);
        return;
    }

    g_autofree char *output = read_tail(run->files.out, (size_t)OUTPUT_MB * MEGABYTE + 1, &size);
    trial->seconds = trial->ending.cpu_seconds;
    if (runner->program->has_caller) {
        const char *own = output;
        for (guint i = 0; trial->earlier && i < trial->earlier->len; i++)
            own = strchrnul(own, '\n') + (strchr(own, '\n') != NULL);
        memmove(output, own, strlen(own) + 1);
        trial->seconds = take_time_off(output);
        size = strlen(output);
    }
    if (ended_well(trial->ending))
        trial->reading = read_trial(runner->problem, trial, output, size);
    else
        trial->reading = (struct reading){.grade = grade_of_failure(trial->ending, errors, size),
                                          .number = NO_NUMBER};
    trial->has_read_input = runner->program->has_caller || has_been_read(run->files.in);
    trial->output_size = MIN(size, EXCERPT_MAX);
    memcpy(trial->output, output, trial->output_size);
}

static void dismiss(struct attempt *run) {
    process_close(&run->process);
    close_files(&run->files);
}

// Grades a run that has ended, and starts the board's next one if it has one.
static void follow_up(const struct runner *runner, const struct queue *queue, struct ring *ring,
                      struct attempt *run) {
    struct trial *trial = &run->trial;
    trial->ending = process_wait(&run->process);
    if (trial->ending.end == END_NOT_STARTED)
        fail_with(error_new(runner->program->folder ? EXIT_BROKEN : EXIT_USAGE,
                            joined(runner->program->commands[trial->build]->pdata[0], " ",
                                   describe_ending(trial->ending))));
    if (was_ended_from_outside(trial->ending) && !run->is_second_try) {
        run->is_second_try = true;
        dismiss(run);
        start(runner, queue, run);
        return;
    }
    grade(runner, run);
    dismiss(run);
    ring->spent[trial->build] += now() - run->started;

    // A busy machine can explain the time on the clock.
    if (trial->ending.end == END_OF_WALL_TIME && trial->reading.grade == TIME_OUT &&
        !queue->allows_more_time && !run->is_second_try) {
        run->is_second_try = true;
        start(runner, queue, run);
        return;
    }
    bool can_sanitize = run->is_due || (now() < queue->last_start &&
                                        ring->spent[SANITIZED_BUILD] <
                                            ring->spent[PLAIN_BUILD] + queue->sanitizer_head_start);
    run->is_done =
        trial->reading.grade != RIGHT || trial->build >= queue->last_build || !can_sanitize;
    if (run->is_done)
        return;
    trial->build++;
    start(runner, queue, run);
}

static void open_runs(const struct runner *runner, const struct queue *queue, struct ring *ring) {
    while (ring->has_more && ring->running < runner->jobs &&
           ring->opened - ring->told < ring->size) {
        const ts_board *board = ring->opened == 0 || queue->is_due || now() < queue->last_start
                                    ? queue->next(queue->context)
                                    : NULL;
        ring->has_more = board;
        if (!board)
            break;
        struct attempt *run = &ring->runs[ring->opened++ % ring->size];
        trial_clear(&run->trial);
        *run = (struct attempt){.trial = {.board = board_duplicate(board),
                                          .answer = spot_checked_answer(board),
                                          .reading.number = NO_NUMBER},
                                .is_due = queue->is_due || ring->opened == 1};
        if (queue->earlier && queue->earlier->len > 0)
            run->trial.earlier = copy_boards(queue->earlier, queue->earlier->len);
        ring->running++;
        start(runner, queue, run);
    }
}

static void await_endings(const struct runner *runner, const struct queue *queue,
                          struct ring *ring) {
    struct pollfd news[ring->size];
    for (size_t i = 0; i < ring->size; i++) {
        const struct process *process = &ring->runs[i].process;
        news[i] = (struct pollfd){.fd = process->supervisor ? process->news : -1, .events = POLLIN};
    }
    bool has_news = poll(news, ring->size, 50) > 0;
    for (size_t i = 0; has_news && i < ring->size; i++)
        if (news[i].revents) {
            follow_up(runner, queue, ring, &ring->runs[i]);
            ring->running -= ring->runs[i].is_done;
        }
}

void run_each_alone(const struct runner *runner, const struct queue *queue) {
    struct ring ring = {.size = (size_t)runner->jobs * LEAD, .has_more = true};
    ring.runs = g_new0(struct attempt, ring.size);
    bool is_wanted = true;
    while (is_wanted && !stop_requested() && now() < queue->cut_off) {
        open_runs(runner, queue, &ring);
        if (ring.told == ring.opened)
            break;
        await_endings(runner, queue, &ring);
        while (is_wanted && ring.told < ring.opened && ring.runs[ring.told % ring.size].is_done)
            is_wanted = queue->take(queue->context, &ring.runs[ring.told++ % ring.size].trial);
    }
    for (size_t i = 0; i < ring.size; i++) {
        dismiss(&ring.runs[i]);
        trial_clear(&ring.runs[i].trial);
    }
    g_free(ring.runs);
}

struct one_board {
    const ts_board *board;
    struct trial *trial;
};

static const ts_board *give_once(void *context) {
    return g_steal_pointer(&((struct one_board *)context)->board);
}

static bool keep_trial(void *context, const struct trial *trial) {
    trial_copy(((struct one_board *)context)->trial, trial);
    return false;
}

bool run_board(const struct runner *runner, struct queue queue, const ts_board *board,
               struct trial *trial) {
    trial_clear(trial);
    queue.context = &(struct one_board){board, trial};
    queue.next = give_once;
    queue.take = keep_trial;
    run_each_alone(runner, &queue);
    return trial->board;
}
