// The finding of a process that died or hung.
#include "fuzz/puzzles/rules/load.h"
#include "tool/runner/driver_run.h"

enum { REPORT_LINES = 24, RULES_REPORT_LINES = 8, LAST_LINES = 4 };

void finding_free(struct finding *finding) {
    if (!finding)
        return;
    history_free(finding->history);
    free(finding->board);
    free(finding->relative);
    g_free(finding->description);
    g_free(finding->log);
    g_free(finding);
}

// The frames below the solver's own are those of the check, and UBSan's summary says nothing new.
static size_t length_of_trace(const char *start) {
    size_t length = strlen(start);
    const char *const ends[] = {"\n\n",
                                "/fuzz/solvers/external.c:",
                                " in ts_solve",
                                "\nSUMMARY: UndefinedBehavior",
                                "stack backtrace:",
                                "note: run with `RUST_BACKTRACE"};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const char *end = g_strstr_len(start, (gssize)length, ends[i]);
        const char *newline = end ? memrchr(start, '\n', (size_t)(end + 1 - start)) : NULL;
        length = newline ? (size_t)(newline + 1 - start) : length;
    }
    return length;
}

size_t relevant_part(const char *log, const char **start) {
    const char *line = first_match(
        "(?m)^(.*(: runtime error: |panicked at |(ERROR|WARNING): \\w+Sanitizer))", log);
    *start = line ? strstr(log, line) : log + strlen(log);
    return length_of_trace(*start);
}

const struct error *fault_in_rules(const char *log) {
    const struct source *rules = rules_file();
    const char *path = rules ? joined(rules->modules[PLAIN], FAULT_SUFFIX) : NULL;
    g_autofree char *text = path ? try_read_file(path, NULL) : NULL;
    if (!text || !*text)
        return NULL;
    const char *part;
    size_t size = relevant_part(log, &part);
    return input_error("%s%s%s%s", rules->path, text, size ? "\nA sanitizer says:\n" : "",
                       chomped(excerpt_of(part, size, RULES_REPORT_LINES)));
}

// "SUMMARY: AddressSanitizer: heap-buffer-overflow fast/kernel.c:12:3 in solve" names the fault and
// then its place, of which the file's own name is enough. A fault inside memcpy() has only an
// address there, so the first line of source in the trace stands for it.
static const char *fault_in_summary(const char *log) {
    const char *fault = first_match("(?m)^SUMMARY: \\w+Sanitizer: (\\S+)", log);
    const char *place = first_match("(?m)^SUMMARY: \\w+Sanitizer: \\S+ *(?:.*/)?(\\S*)", log);
    const char *caller = first_match("(?m)^ +#1 0x\\S+ in .*[ /](\\S+:\\d+)$", log);
    return fault ? joined(fault, " ", caller && strstr(place, "+0x") ? caller : place) : NULL;
}

// Sets the kind, and returns the words of the signature. `deed` gets what the solver did.
static const char *classify(const struct death *death, struct finding *finding, GString *deed) {
    const char *fault = fault_in_summary(death->log);
    if (fault) {
        finding->kind = g_str_has_prefix(fault, "SEGV") ? CRASH : SANITIZER;
        g_string_assign(deed, "is stopped by a sanitizer");
        return fault;
    }
    if (death->watchdog) {
        finding->kind = HANG;
        g_string_printf(deed, "hangs: it gives no answer in %g s of CPU time",
                        death->watchdog->allowed);
        finding->has_quick_start = has_started_quickly(death->watchdog);
        return "hang";
    }
    finding->kind = CRASH;
    bool has_exited = death->ending.end == END_EXITED;
    g_string_printf(deed, "%s: it %s", has_exited ? "ends the process" : "crashes",
                    describe_ending(death->ending));
    if (!has_exited && death->ending.code == SIGKILL)
        g_string_append(deed, ", as when it takes all the machine's memory");
    return formatted("crash %s %d", has_exited ? "exit" : "signal", death->ending.code);
}

static void append_moment(GString *description, struct moment moment) {
    if (moment.solver == NOT_IN_A_SOLVER) {
        g_string_append(description, "Between two calls, while no solver is running, the ");
    } else if (moment.call_kind == LOADING) {
        g_string_append(description, "As it is loaded, before any call, ");
    } else if (moment.call_kind == EXITING) {
        g_string_append(description, "After its last call, as the process ends, ");
    } else {
        g_string_append(description,
                        moment.call_kind == BATCH ? "Asked in a batch, with " : "Asked with ");
        if (moment.limit == NO_LIMIT)
            g_string_append(description, "no limit");
        else
            g_string_append_printf(description, "a limit of %d", moment.limit);
        g_string_append(description, moment.call_kind == PLAY ? " and for a play, " : ", ");
    }
}

// The process may have moved on since the watchdog saw it hang. An external solver is alone in
// its process, so the destructors that run at the end are its own.
static struct moment moment_of(const struct death *death) {
    const struct activity *activity = death->activity;
    struct moment moment = {activity->solver, activity->limit, activity->call_kind, false};
    moment = death->watchdog ? death->watchdog->moment : moment;
    if (moment.call_kind == EXITING && selected_at(death->solvers, 0)->source)
        moment.solver = 0;
    if (moment.solver < 0 || (guint)moment.solver >= death->solvers->len)
        moment.solver = NOT_IN_A_SOLVER;
    return moment;
}

struct finding *finding_of_death(const struct death *death) {
    struct activity *activity = death->activity;
    struct finding *finding =
        NEW(struct finding, .board = board_duplicate(death->board), .log = g_strdup(death->log));
    struct moment moment = moment_of(death);
    bool is_in_solver = moment.solver != NOT_IN_A_SOLVER;
    finding->place = moment.solver;
    g_strlcpy(finding->solver,
              is_in_solver ? selected_at(death->solvers, (guint)moment.solver)->name : THE_CHECK,
              SOLVER_NAME_SIZE);
    finding->is_on_no_board = moment.call_kind >= CALL_KINDS;

    g_autoptr(GString) deed = g_string_new("");
    const char *words = classify(death, finding, deed);
    g_strlcpy(finding->signature, plain_name(joined(finding->solver, " ", words)), SIGNATURE_SIZE);

    GString *description = g_string_new(shown_board(death->board));
    // While a solver is timed, the activity record has no board.
    bool has_own_board =
        is_in_solver && moment.call_kind < BATCH && rules_of(activity_board(activity));
    g_autofree ts_board *asked = board_from_bytes(activity_board(activity), rules_of(death->board));
    if (has_own_board && board_hash(asked) != board_hash(death->board)) {
        g_string_append_printf(description, "On this board, which the check asks beside it:\n%s",
                               shown_board(asked));
        finding->is_on_relative = true;
        finding->relative = g_steal_pointer(&asked);
    }
    append_moment(description, moment);
    g_string_append_printf(description, "%s %s.\n", finding->solver, deed->str);
    if (is_of_kind(finding, CRASH) || strstr(words, "stack-overflow"))
        g_string_append(description, note_on_stack());
    if (!is_in_solver)
        g_string_append(description,
                        "Either twinsolve is at fault, or a solver has spoiled its memory "
                        "or left a thread running.\n");

    const char *part;
    size_t size = relevant_part(death->log, &part);
    const char *last = last_lines(death->log, LAST_LINES);
    const char *excerpt =
        size ? excerpt_of(part, size, REPORT_LINES) : excerpt_of(last, strlen(last), LAST_LINES);
    g_string_append(description, excerpt);
    // An uninitialised answer is first used by the check, so only its origin is in the solver.
    const char *origin = strstr(death->log, "  Uninitialized value was created");
    if (origin)
        g_string_append(description, excerpt_of(origin, length_of_trace(origin), REPORT_LINES));
    finding->description = g_string_free(description, false);
    return finding;
}
