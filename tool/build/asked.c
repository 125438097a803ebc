// What each solver was asked. Every report takes its counts from here.
#include "tool/boards/reach.h"
#include "tool/build/selection.h"

static const char *const COUNTS[] = {"boards", "settled_by_ref", "questions", "longest_period"};
enum { BOARDS, SETTLED_BY_REF, QUESTIONS, PERIOD, KINDS };

static uint64_t count_of(const json_t *entry, int which) {
    return number_in_json(entry, COUNTS[which]);
}

static void add_counts(json_t *asked, const char *key, const uint64_t counts[KINDS],
                       bool may_share_boards) {
    if (!json_is_object(json_object_get(asked, key)))
        json_object_set_new(asked, key, json_object());
    json_t *entry = json_object_get(asked, key);
    for (int which = 0; which < KINDS; which++) {
        bool adds_up = which == QUESTIONS || (which != PERIOD && !may_share_boards);
        uint64_t before = count_of(entry, which);
        uint64_t after = adds_up ? before + counts[which] : MAX(before, counts[which]);
        set_number(entry, COUNTS[which], after);
    }
}

static const char *key_of(const struct puzzle *puzzle, const struct selected *solver) {
    return valid_text(joined(puzzle->name, "/", solver->name));
}

void count_asked(json_t *asked, const struct selection *selection, const struct puzzle *puzzle,
                 const struct asked_counts *all_counts, const struct reach *reach) {
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    for (guint i = 0; i < solvers->len; i++) {
        struct asked_counts counts = all_counts[i];
        add_counts(asked, key_of(puzzle, selected_at(solvers, i)),
                   (uint64_t[]){counts.boards, counts.settled_by_ref, counts.questions,
                                (uint64_t)counts.longest_period},
                   false);
        if (reach)
            add_reach(json_object_get(asked, key_of(puzzle, selected_at(solvers, i))), reach);
    }
}

void merge_asked(json_t *asked, json_t *more, bool may_share_boards) {
    FOR_EACH_KEY (key, entry, more) {
        uint64_t counts[KINDS];
        for (int which = 0; which < KINDS; which++)
            counts[which] = count_of(entry, which);
        add_counts(asked, key, counts, may_share_boards);
        struct reach reach = {};
        read_reach(entry, &reach);
        add_reach(json_object_get(asked, key), &reach);
    }
}

// A solver of several puzzles needs boards of only one.
void check_all_were_asked(json_t *asked, const struct selection *selection) {
    const struct error *error = NULL;
    for (int p = 0; puzzles[p] && selection->is_chosen; p++)
        FOR_EACH (const struct selected *, solver, solvers_for(selection, puzzles[p])) {
            uint64_t boards = 0;
            for (int other = 0; puzzles[other]; other++)
                boards += count_of(json_object_get(asked, key_of(puzzles[other], solver)), BOARDS);
            if (boards > 0)
                continue;
            add_counts(asked, key_of(puzzles[p], solver), (uint64_t[KINDS]){0}, false);
            if (!error)
                error =
                    broken_error("nothing was checked of %s: it was asked about no board. It takes "
                                 "legal boards of %s ('twinsolve validate' says why one is not).",
                                 solver->name, puzzles[p]->name);
        }
    must(error);
}

static const char *name_in_key(const char *key, const struct puzzle *puzzle) {
    size_t length = strlen(puzzle->name);
    return strncmp(key, puzzle->name, length) == 0 && key[length] == '/' ? key + length + 1 : NULL;
}

uint64_t most_asked(json_t *asked, const struct puzzle *puzzle, const char *count) {
    uint64_t most = 0;
    FOR_EACH_KEY (key, entry, asked)
        if (name_in_key(key, puzzle))
            most = MAX(most, number_in_json(entry, count));
    return most;
}

bool were_all_by_ref(json_t *asked, const struct puzzle *puzzle) {
    return most_asked(asked, puzzle, COUNTS[SETTLED_BY_REF]) ==
           most_asked(asked, puzzle, COUNTS[BOARDS]);
}

const char *names_asked(json_t *asked, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH_KEY (key, entry, asked)
        if (name_in_key(key, puzzle) && count_of(entry, BOARDS) > 0)
            strings_add_each(names, name_in_key(key, puzzle));
    return strings_join(names, ", ");
}

static void print_counts(FILE *out, const GPtrArray *names, const json_t *entry, uint64_t questions,
                         const struct puzzle *puzzle) {
    enum { EVERY_PERIOD = 1 << 16 };
    const char *who = strings_join(names, ", ");
    g_autoptr(GString) text = g_string_new("");
    uint64_t by_ref = count_of(entry, SETTLED_BY_REF);
    uint64_t period = count_of(entry, PERIOD);
    g_string_printf(text, "%s: %s about %s", who, counted(questions, "question"),
                    counted(count_of(entry, BOARDS), "board"));
    if (by_ref < count_of(entry, BOARDS))
        g_string_append_printf(text, " (%s by ref, the rest by textbook%s)", with_commas(by_ref),
                               puzzle->ref_may_give_up && strcmp(who, "fast") != 0 ? " or fast"
                                                                                   : "");
    if (period > 0)
        g_string_append_printf(text, "; looked for counters that wrap after %sup to %s calls",
                               period < EVERY_PERIOD ? "only " : "", with_commas(period));
    print_folded(out, 2, "%s.", text->str);
}

// Solvers that follow one another share a sentence, if they had the same boards. An engine may be
// stopped between two of them, and the sentence then has the smaller count.
void print_asked(FILE *out, json_t *asked, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) names = strings_new();
    const json_t *last = NULL;
    uint64_t questions = 0;
    struct reach reach = {};
    FOR_EACH_KEY (key, entry, asked) {
        if (!name_in_key(key, puzzle))
            continue;
        read_reach(entry, &reach);
        uint64_t fewer = count_of(last, BOARDS) - count_of(entry, BOARDS);
        if (last && (fewer > count_of(entry, BOARDS) / 1000 ||
                     count_of(last, PERIOD) != count_of(entry, PERIOD))) {
            print_counts(out, names, last, questions, puzzle);
            g_ptr_array_set_size(names, 0);
            questions = 0;
        }
        last = entry;
        strings_add_each(names, name_in_key(key, puzzle));
        questions += count_of(entry, QUESTIONS);
    }
    if (last)
        print_counts(out, names, last, questions, puzzle);
    if (reach.count > 0 || reach.longest > 0)
        print_folded(out, 2, "%s", describe_reach(&reach, puzzle));
}

void print_caveats(FILE *out, json_t *asked, const GPtrArray *skipped, json_t *sources) {
    FOR_EACH (const char *, kernel, skipped) {
        const char *emulated = joined(kernel, EMULATED_SUFFIX);
        fprintf(out, "The kernel %s is skipped: the CPU cannot run it%s.\n", kernel,
                count_of(json_object_get(asked, emulated), BOARDS) ? ", but it was emulated" : "");
    }
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *source = json_array_get(sources, i);
        if (*text_in_json(source, "built_elsewhere"))
            print_folded(out, 0, "%s was built elsewhere, so it had no coverage and no sanitizers.",
                         text_in_json(source, "built_elsewhere"));
    }
}
