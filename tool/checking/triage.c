#include "tool/checking/triage.h"

#include "fuzz/shrink.h"
#include "tool/base/clock.h"
#include "tool/fuzz/worker.h"

#include <string.h>
#include <unistd.h>

// Seconds. A board takes milliseconds, and limits count CPU time, so a busy machine is no hang.
static const double HANG_TIME = 1;
static const double QUICK_HANG_TIME = 0.25;
static const double SYMBOLIZER_TIME = 10;
static const double SHRINK_TIME = 20;
static const double PATIENCE_AFTER_STOP = 2.5;

enum { WIDTH = 16 };

// The target runs the boards in order and stops at the first that fails. Returns the index of
// that board, or -1. The evidence is that board's.
static int try_boards(const struct triage *triage, const ts_board *boards, int count,
                      double seconds, struct evidence *evidence) {
    const struct launch *launch = &triage->launch;
    *evidence = (struct evidence){.board = boards[0], .is_cut_short = true};
    int log = output_file(triage->trouble);
    struct command command = {.folder = triage->folder.text,
                              .err = log,
                              .limits = {.cpu_seconds = seconds, .wall_seconds = 10 + 2 * seconds}};
    set_target_environment(launch, seconds == SYMBOLIZER_TIME, &command);
    strings_add(&command.arguments, "%s", target_path(launch->puzzle, launch->engine->name).text);
    strings_add_all(&command.arguments, launch->engine->rerun_flags);
    bool ok = log >= 0 && make_folders(triage->folder.text, triage->trouble) &&
              write_empty_tally(triage->folder.text, triage->trouble);
    for (int i = 0; ok && i < count; i++) {
        // The AFL++ target takes a bare name that starts with a digit for a number of runs.
        strings_add(&command.arguments, "./input-%d", i);
        ok = write_input(path_of("%s/input-%d", triage->folder.text, i).text, launch->puzzle,
                         &boards[i], triage->trouble);
    }
    struct ending ending = {0};
    ok = ok && process_run(&command, PATIENCE_AFTER_STOP, &ending, triage->trouble);
    command_free(&command);
    evidence->log = must_have(ok ? read_tail(log, 1 << 16, NULL) : strdup(""));
    if (log >= 0)
        close(log);
    if (!ok || ending.end == END_STOPPED)
        return -1;
    struct tally tally = {0};
    read_tally(triage->folder.text, &tally);
    evidence->is_cut_short = false;
    if (tally.size_in_hand == 0 || tally.executions > (uint64_t)count) {
        if (tally.executions == 0 && seconds >= HANG_TIME)
            broken(triage->trouble, "%s %s before it checked a board: %.300s",
                   target_path(launch->puzzle, launch->engine->name).text,
                   describe_ending(ending).text, evidence->log);
        return -1;
    }
    evidence->board = boards[tally.executions - 1];
    evidence->symptom = symptom_of(ending, evidence->log);
    return evidence->symptom.kind ? (int)tally.executions - 1 : -1;
}

bool reproduce(const struct triage *triage, const ts_board *board, struct evidence *evidence) {
    try_boards(triage, board, 1, HANG_TIME, evidence);
    // Names of files and lines are slow to get, so only a sanitizer's report asks for them.
    if (evidence->symptom.kind && strstr(evidence->log, "Sanitizer: ")) {
        struct evidence named;
        bool is_named = try_boards(triage, board, 1, SYMBOLIZER_TIME, &named) == 0;
        free(is_named ? evidence->log : named.log);
        *evidence = is_named ? named : *evidence;
    }
    return triage->trouble->code == EXIT_CLEAN;
}

struct shrinking {
    const struct triage *triage;
    struct symptom symptom; // as a run without names of files gives it
    double deadline;
};

static int first_alike(void *context, const ts_board *candidates, int count) {
    const struct shrinking *shrinking = context;
    for (int first = 0; first < count;) {
        struct evidence evidence;
        int failed = try_boards(shrinking->triage, candidates + first, count - first,
                                QUICK_HANG_TIME, &evidence);
        free(evidence.log);
        if (evidence.is_cut_short || now() > shrinking->deadline ||
            seconds_since_stop() > PATIENCE_AFTER_STOP - 1)
            return SHRINK_GIVE_UP;
        if (failed < 0)
            break;
        if (strcmp(evidence.symptom.signature, shrinking->symptom.signature) == 0)
            return first + failed;
        first += failed + 1;
    }
    return SHRINK_NONE_FAILS;
}

bool shrink_evidence(const struct triage *triage, struct evidence *evidence) {
    struct evidence simpler;
    try_boards(triage, &evidence->board, 1, QUICK_HANG_TIME, &simpler);
    free(simpler.log);
    struct shrinking shrinking = {triage, simpler.symptom, now() + SHRINK_TIME};
    ts_board board = evidence->board;
    bool is_simplest = shrinking.symptom.kind &&
                       shrink(triage->launch.puzzle, &board, WIDTH, first_alike, &shrinking);
    // A candidate may have failed only because of the boards that ran before it.
    bool holds = reproduce(triage, &board, &simpler) &&
                 strcmp(simpler.symptom.signature, evidence->symptom.signature) == 0;
    free(holds ? evidence->log : simpler.log);
    *evidence = holds ? simpler : *evidence;
    return holds && is_simplest;
}
