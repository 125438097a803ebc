// The failure of a process that died or hung.
#include "tool/base/text.h"
#include "tool/runner/driver_run.h"

enum { REPORT_LINES = 24, LAST_LINES = 4 };

void failure_free(struct failure *failure) {
    if (!failure)
        return;
    g_free(failure->solver);
    g_free(failure->signature);
    free(failure->board);
    free(failure->relative);
    g_free(failure->account);
    g_free(failure->log);
    g_free(failure);
}

// The frames below the solver's own are those of the check, and UBSan's summary says nothing new.
static size_t length_of_trace(const char *start) {
    size_t length = strlen(start);
    const char *const ends[] = {"\n\n",
                                "/fuzz/solvers/outside.c:",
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

size_t telling_part(const char *log, const char **start) {
    g_autofree char *line = first_match(
        "(?m)^(.*(: runtime error: |panicked at |(ERROR|WARNING): \\w+Sanitizer))", log);
    *start = line ? strstr(log, line) : log + strlen(log);
    return length_of_trace(*start);
}

// "SUMMARY: AddressSanitizer: heap-buffer-overflow fast/kernel.c:12:3 in solve" names the fault and
// then its place, of which the file's own name is enough. A fault inside memcpy() has only an
// address there, so the first line of source in the trace stands for it.
static char *fault_in_summary(const char *log) {
    g_autofree char *fault = first_match("(?m)^SUMMARY: \\w+Sanitizer: (\\S+)", log);
    g_autofree char *place = first_match("(?m)^SUMMARY: \\w+Sanitizer: \\S+ *(?:.*/)?(\\S*)", log);
    g_autofree char *caller = first_match("(?m)^ +#1 0x\\S+ in .*[ /](\\S+:\\d+)$", log);
    return fault ? g_strconcat(fault, " ", caller && strstr(place, "+0x") ? caller : place, NULL)
                 : NULL;
}

// Sets the kind, and returns the words of the signature. `deed` gets what the solver did.
static char *classify(const struct death *death, struct failure *failure, GString *deed) {
    char *fault = fault_in_summary(death->log);
    if (fault) {
        failure->kind = g_str_has_prefix(fault, "SEGV") ? CRASH : SANITIZER;
        g_string_assign(deed, "is stopped by a sanitizer");
        return fault;
    }
    if (death->watchdog) {
        failure->kind = HANG;
        g_string_printf(deed, "hangs: it gives no answer in %g s of CPU time",
                        death->watchdog->allowed);
        failure->has_quick_start = has_started_quickly(death->watchdog);
        return g_strdup("hang");
    }
    failure->kind = CRASH;
    bool has_exited = death->ending.end == END_EXITED;
    g_string_printf(deed, "%s: it %s", has_exited ? "ends the process" : "crashes",
                    describe_ending(death->ending).text);
    return g_strdup_printf("crash %s %d", has_exited ? "exit" : "signal", death->ending.code);
}

static void append_moment(GString *account, struct moment moment) {
    if (moment.solver == NOT_IN_A_SOLVER) {
        g_string_append(account, "Between two calls, while no solver is running, the ");
    } else if (moment.call_kind == LOADING) {
        g_string_append(account, "As it is loaded, before any call, ");
    } else if (moment.call_kind == EXITING) {
        g_string_append(account, "After its last call, as the process ends, ");
    } else {
        g_string_append(account,
                        moment.call_kind == BATCH ? "Asked in a batch, with " : "Asked with ");
        if (moment.limit == NO_LIMIT)
            g_string_append(account, "no limit");
        else
            g_string_append_printf(account, "a limit of %d", moment.limit);
        g_string_append(account, moment.call_kind == PLAY ? " and for a play, " : ", ");
    }
}

// The process may have moved on since the watchdog saw it hang. A solver from outside is alone in
// its process, so the destructors that run at the end are its own.
static struct moment moment_of(const struct death *death) {
    const struct heartbeat *heartbeat = death->heartbeat;
    struct moment moment = {heartbeat->solver, heartbeat->limit, heartbeat->call_kind, false};
    moment = death->watchdog ? death->watchdog->moment : moment;
    if (moment.call_kind == EXITING && selected_at(death->solvers, 0)->source)
        moment.solver = 0;
    if (moment.solver < 0 || (guint)moment.solver >= death->solvers->len)
        moment.solver = NOT_IN_A_SOLVER;
    return moment;
}

struct failure *failure_of_death(const struct death *death) {
    struct heartbeat *heartbeat = death->heartbeat;
    struct failure *failure = g_new0(struct failure, 1);
    failure->board = board_duplicate(death->board);
    struct moment moment = moment_of(death);
    bool is_in_solver = moment.solver != NOT_IN_A_SOLVER;
    failure->place = moment.solver;
    failure->solver = g_strdup(
        is_in_solver ? selected_at(death->solvers, (guint)moment.solver)->name : THE_CHECK);
    failure->is_on_no_board = moment.call_kind >= CALL_KINDS;
    failure->log = g_strdup(death->log);

    g_autoptr(GString) deed = g_string_new("");
    g_autofree char *words = classify(death, failure, deed);
    g_autofree char *signature = g_strconcat(failure->solver, " ", words, NULL);
    failure->signature = plain_name(signature);

    g_autofree char *text = shown_board(death->board);
    GString *account = g_string_new(text);
    // While a solver is timed, the heartbeat has no board.
    bool has_own_board =
        is_in_solver && moment.call_kind < BATCH && rules_of(heartbeat_board(heartbeat));
    g_autofree ts_board *asked =
        board_from_bytes(heartbeat_board(heartbeat), rules_of(death->board));
    if (has_own_board && board_hash(asked) != board_hash(death->board)) {
        g_autofree char *relative = shown_board(asked);
        g_string_append_printf(account, "On this board, which the check asks beside it:\n%s",
                               relative);
        failure->is_on_relative = true;
        failure->relative = g_steal_pointer(&asked);
    }
    append_moment(account, moment);
    g_string_append_printf(account, "%s %s.\n", failure->solver, deed->str);
    if (!is_in_solver)
        g_string_append(account, "Either twinsolve is at fault, or a solver has spoiled its memory "
                                 "or left a thread running.\n");

    const char *part;
    size_t size = telling_part(death->log, &part);
    const char *last = last_lines(death->log, LAST_LINES);
    g_autofree char *excerpt =
        size ? excerpt_of(part, size, REPORT_LINES) : excerpt_of(last, strlen(last), LAST_LINES);
    g_string_append(account, excerpt);
    // An uninitialised answer is first used by the check, so only its origin is in the solver.
    const char *origin = strstr(death->log, "  Uninitialized value was created");
    g_autofree char *made =
        origin ? excerpt_of(origin, length_of_trace(origin), REPORT_LINES) : NULL;
    g_string_append(account, made ? made : "");
    failure->account = g_string_free(account, false);
    return failure;
}
