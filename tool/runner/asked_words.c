// What each solver was asked, for a person.
#include "tool/boards/reach.h"
#include "tool/runner/asked.h"

const char *names_asked(json_t *asked, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH_KEY (key, entry, asked)
        if (name_in_key(key, puzzle) && count_of(entry, ASKED_BOARDS) > 0)
            strings_add_each(names, name_in_key(key, puzzle));
    return strings_join(names, ", ");
}

static void print_counts(FILE *out, const GPtrArray *names, const json_t *entry, uint64_t questions,
                         const struct puzzle *puzzle) {
    enum { EVERY_PERIOD = 1 << 16 };
    const char *who = strings_join(names, ", ");
    g_autoptr(GString) text = g_string_new("");
    uint64_t by_ref = count_of(entry, ASKED_BY_REF);
    uint64_t period = count_of(entry, ASKED_PERIOD);
    g_string_printf(text, "%s: %s about %s", who, counted(questions, "question"),
                    counted(count_of(entry, ASKED_BOARDS), "board"));
    if (by_ref < count_of(entry, ASKED_BOARDS))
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
        uint64_t fewer = count_of(last, ASKED_BOARDS) - count_of(entry, ASKED_BOARDS);
        if (last && (fewer > count_of(entry, ASKED_BOARDS) / 1000 ||
                     count_of(last, ASKED_PERIOD) != count_of(entry, ASKED_PERIOD))) {
            print_counts(out, names, last, questions, puzzle);
            g_ptr_array_set_size(names, 0);
            questions = 0;
        }
        last = entry;
        strings_add_each(names, name_in_key(key, puzzle));
        questions += count_of(entry, ASKED_QUESTIONS);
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
                count_of(json_object_get(asked, emulated), ASKED_BOARDS) ? ", but it was emulated"
                                                                         : "");
    }
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *source = json_array_get(sources, i);
        if (*text_in_json(source, "built_elsewhere"))
            print_folded(out, 0, "%s was built elsewhere, so it had no coverage and no sanitizers.",
                         text_in_json(source, "built_elsewhere"));
    }
}
