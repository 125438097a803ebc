#include "tool/runner/asked.h"
#include "tool/boards/reach.h"

static const char *const COUNTS[] = {"boards", "settled_by_ref", "questions", "longest_period"};

uint64_t count_of(const json_t *entry, enum asked_count which) {
    return number_in_json(entry, COUNTS[which]);
}

static void add_counts(json_t *asked, const char *key, const uint64_t counts[ASKED_COUNTS],
                       bool may_share_boards) {
    if (!json_is_object(json_object_get(asked, key)))
        json_object_set_new(asked, key, json_object());
    json_t *entry = json_object_get(asked, key);
    for (enum asked_count which = 0; which < ASKED_COUNTS; which++) {
        bool adds_up = which == ASKED_QUESTIONS || (which != ASKED_PERIOD && !may_share_boards);
        uint64_t before = count_of(entry, which);
        uint64_t after = adds_up ? before + counts[which] : MAX(before, counts[which]);
        set_number(entry, COUNTS[which], after);
    }
}

static const char *key_of(const struct selection *selection, const struct selected *solver) {
    return valid_text(joined(selection->puzzle->name, "/", solver->name));
}

void count_asked(json_t *asked, const struct selection *selection,
                 const struct asked_counts *all_counts, const struct reach *reach) {
    const GPtrArray *solvers = selection->solvers;
    for (guint i = 0; i < solvers->len; i++) {
        struct asked_counts counts = all_counts[i];
        add_counts(asked, key_of(selection, selected_at(solvers, i)),
                   (uint64_t[]){counts.boards, counts.settled_by_ref, counts.questions,
                                (uint64_t)counts.longest_period},
                   false);
        if (reach)
            add_reach(json_object_get(asked, key_of(selection, selected_at(solvers, i))), reach);
    }
}

void merge_asked(json_t *asked, json_t *more, bool may_share_boards) {
    FOR_EACH_KEY (key, entry, more) {
        uint64_t counts[ASKED_COUNTS];
        for (enum asked_count which = 0; which < ASKED_COUNTS; which++)
            counts[which] = count_of(entry, which);
        add_counts(asked, key, counts, may_share_boards);
        struct reach reach = {};
        read_reach(entry, &reach);
        add_reach(json_object_get(asked, key), &reach);
    }
}

// A solver of several puzzles needs boards of only one.
void check_all_were_asked(json_t *asked, const struct choice *choice) {
    const struct error *error = NULL;
    FOR_EACH_WHILE (const struct selection *, selection, choice->selections, choice->is_chosen)
        FOR_EACH (const struct selected *, solver, selection->solvers) {
            uint64_t boards = 0;
            FOR_EACH (const struct selection *, other, choice->selections)
                boards += count_of(json_object_get(asked, key_of(other, solver)), ASKED_BOARDS);
            if (boards > 0)
                continue;
            add_counts(asked, key_of(selection, solver), (uint64_t[ASKED_COUNTS]){0}, false);
            if (!error)
                error =
                    broken_error("nothing was checked of %s: it was asked about no board. It takes "
                                 "legal boards of %s ('twinsolve validate' says why one is not).",
                                 solver->name, selection->puzzle->name);
        }
    must(error);
}

const char *name_in_key(const char *key, const struct puzzle *puzzle) {
    size_t length = strlen(puzzle->name);
    return strncmp(key, puzzle->name, length) == 0 && key[length] == '/' ? key + length + 1 : NULL;
}

uint64_t most_asked(json_t *asked, const struct puzzle *puzzle, enum asked_count which) {
    uint64_t most = 0;
    FOR_EACH_KEY (key, entry, asked)
        if (name_in_key(key, puzzle))
            most = MAX(most, count_of(entry, which));
    return most;
}

bool were_all_by_ref(json_t *asked, const struct puzzle *puzzle) {
    return most_asked(asked, puzzle, ASKED_BY_REF) == most_asked(asked, puzzle, ASKED_BOARDS);
}
