#include "tool/judge/runner.h"

#include "tool/base/clock.h"
#include "tool/base/text.h"
#include "tool/corpus/board_file.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, OUTPUT_LIMIT_MB = 32, STACK_MB = 256, SANITIZER_SLOWDOWN = 5, LEAD = 4 };

// Seconds. After them, sanitized runs get half of the time, so they cannot crowd out the search.
static const double SANITIZER_HEAD_START = 12;

struct hearing {
    struct trial trial;
    struct process process;
    int out, err;
    double started;
};

// The hearings from `told` up to `opened` are in a ring. One slow run lets the others get only so
// far ahead, since results are told in order.
struct roll {
    struct hearing *hearings;
    size_t size, opened, told;
    int running;
    bool has_more;
    double spent[VARIANTS]; // seconds
};

double time_allowed(const struct court *court, enum variant variant) {
    const struct language *language = court->program->language;
    return (court->problem->seconds * language->time_factor + language->extra_seconds) *
           (variant == SANITIZED ? SANITIZER_SLOWDOWN : 1);
}

static bool start(const struct court *court, struct hearing *hearing) {
    const struct program *program = court->program;
    enum variant variant = hearing->trial.variant;
    struct board_text text = text_of_board(&hearing->trial.board);
    double seconds = time_allowed(court, variant);
    // The limit is on CPU time, so a busy machine accuses no one. The clock catches a sleeper.
    struct command command = {
        .arguments = program->commands[variant],
        .folder = *program->folder.text ? program->folder.text : NULL,
        .in = memory_file(text.text, strlen(text.text), court->trouble),
        .out = hearing->out = output_file(court->trouble),
        .err = hearing->err = output_file(court->trouble),
        .limits = {seconds, seconds + 3,
                   (size_t)MEMORY_LIMIT_MB * MEGABYTE * (variant == PLAIN ? 1 : 4),
                   (size_t)OUTPUT_LIMIT_MB * MEGABYTE},
        .stack_bytes = (size_t)STACK_MB * MEGABYTE,
    };
    if (variant == SANITIZED) {
        strings_add(&command.environment, "ASAN_OPTIONS=detect_leaks=0:symbolize=%d",
                    court->names_lines);
        strings_add(&command.environment, "UBSAN_OPTIONS=symbolize=%d", court->names_lines);
    }
    hearing->started = now();
    bool started = command.in >= 0 && command.out >= 0 && command.err >= 0 &&
                   process_start(&hearing->process, &command, court->trouble);
    strings_free(&command.environment);
    if (command.in >= 0)
        close(command.in);
    return started;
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
static const char *const SANITIZER_MARKS[] = {
    "runtime error: ", "ERROR: AddressSanitizer: ", "Assertion '", NULL};

static enum grade grade_of_failure(struct ending ending, const char *errors, size_t output_size) {
    if (ending.end == END_OF_OUTPUT)
        return output_size > (size_t)OUTPUT_LIMIT_MB * MEGABYTE ? STRAY_OUTPUT : CRASH;
    if (ending.end == END_OF_TIME)
        return TIME_OUT;
    return ending.end == END_OF_MEMORY || line_with(errors, MEMORY_MARKS) ? OUT_OF_MEMORY : CRASH;
}

// The sanitized run follows a right plain one, and is asked only whether a sanitizer objects.
static void grade(const struct court *court, struct hearing *hearing) {
    struct trial *trial = &hearing->trial;
    size_t size = 0;
    char *output =
        must_have(read_tail(hearing->out, (size_t)OUTPUT_LIMIT_MB * MEGABYTE + 1, &size));
    char *errors = must_have(read_tail(hearing->err, MEGABYTE / 8, NULL));
    const char *report = line_with(errors, SANITIZER_MARKS);
    if (trial->variant == SANITIZED) {
        trial->reading.grade = report && !ended_well(trial->ending) ? SANITIZER_REPORT : RIGHT;
        trial->is_sanitized = ended_well(trial->ending) || report;
    } else if (ended_well(trial->ending)) {
        trial->reading =
            read_output(court->puzzle, court->problem, &trial->board, trial->answer, output, size);
    } else {
        trial->reading =
            (struct reading){grade_of_failure(trial->ending, errors, size), .number = NO_NUMBER};
    }
    if (trial->variant == PLAIN) {
        trial->has_output = true;
        trial->output_size = size < EXCERPT_MAX ? size : EXCERPT_MAX;
        memcpy(trial->output, output, trial->output_size);
    }
    // A Java or JavaScript error leads its trace, and a Python one ends it.
    const char *lead =
        report ? report : line_with(errors, (const char *[]){"Exception in thread", NULL});
    snprintf(trial->errors, EXCERPT_MAX, "%s", lead ? lead : last_lines(errors, ERROR_LINES));
    free(output);
    free(errors);
}

static void dismiss(struct hearing *hearing) {
    process_close(&hearing->process);
    const int files[] = {hearing->out, hearing->err};
    for (int i = 0; i < 2; i++)
        if (files[i] > 0)
            close(files[i]);
    hearing->out = hearing->err = 0;
}

static bool conclude(const struct court *court, const struct docket *docket, struct roll *roll,
                     struct hearing *hearing) {
    struct trial *trial = &hearing->trial;
    trial->ending = process_wait(&hearing->process);
    if (trial->ending.end == END_NOT_STARTED)
        return bad_input(court->trouble, "%s %s", court->program->commands[trial->variant].items[0],
                         describe_ending(trial->ending).text);
    grade(court, hearing);
    dismiss(hearing);
    roll->spent[trial->variant] += now() - hearing->started;
    bool can_sanitize = now() < docket->last_start &&
                        roll->spent[SANITIZED] < roll->spent[PLAIN] + SANITIZER_HEAD_START;
    trial->is_done =
        trial->reading.grade != RIGHT || trial->variant == docket->last_variant || !can_sanitize;
    if (trial->is_done)
        return true;
    trial->variant++;
    return start(court, hearing);
}

static bool open_hearings(const struct court *court, const struct docket *docket,
                          struct roll *roll) {
    while (roll->has_more && roll->running < court->jobs &&
           roll->opened - roll->told < roll->size) {
        struct hearing *hearing = &roll->hearings[roll->opened % roll->size];
        *hearing = (struct hearing){
            .trial = {.variant = docket->first_variant, .reading.number = NO_NUMBER}};
        roll->has_more = (roll->opened == 0 || now() < docket->last_start) &&
                         docket->next(docket->context, &hearing->trial.board);
        if (!roll->has_more)
            break;
        hearing->trial.answer = ref_answer(court->puzzle, &hearing->trial.board);
        roll->opened++;
        roll->running++;
        if (!start(court, hearing))
            return false;
    }
    return true;
}

static bool await_endings(const struct court *court, const struct docket *docket,
                          struct roll *roll) {
    struct pollfd *news = allocate(roll->size, sizeof *news);
    for (size_t i = 0; i < roll->size; i++) {
        const struct process *process = &roll->hearings[i].process;
        news[i] = (struct pollfd){.fd = process->keeper ? process->news : -1, .events = POLLIN};
    }
    bool ok = true;
    bool has_news = poll(news, roll->size, 50) > 0;
    for (size_t i = 0; ok && has_news && i < roll->size; i++)
        if (news[i].revents) {
            ok = conclude(court, docket, roll, &roll->hearings[i]);
            roll->running -= roll->hearings[i].trial.is_done;
        }
    free(news);
    return ok;
}

bool hold_trials(const struct court *court, const struct docket *docket) {
    struct roll roll = {.size = (size_t)court->jobs * LEAD, .has_more = true};
    roll.hearings = allocate(roll.size, sizeof *roll.hearings);
    bool is_wanted = true;
    while (is_wanted && !stop_requested() && now() < docket->cut_off &&
           open_hearings(court, docket, &roll) && roll.told < roll.opened &&
           await_endings(court, docket, &roll))
        for (; is_wanted && roll.told < roll.opened &&
               roll.hearings[roll.told % roll.size].trial.is_done;
             roll.told++)
            is_wanted = docket->take(docket->context, &roll.hearings[roll.told % roll.size].trial);
    for (size_t i = 0; i < roll.size; i++)
        dismiss(&roll.hearings[i]);
    free(roll.hearings);
    return court->trouble->code == EXIT_CLEAN;
}
