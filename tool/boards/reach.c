#include "tool/boards/reach.h"

void read_reach(json_t *object, struct reach *reach) {
    reach->longest = larger(reach->longest, (int)number_in_json(object, "longest"));
    FOR_EACH_KEY (name, pair, json_object_get(object, "sizes")) {
        int value;
        int most;
        if (json_unpack(pair, "[ii]", &value, &most) == 0)
            reach_note(reach, name, value, most);
    }
}

void add_reach(json_t *object, const struct reach *reach) {
    struct reach both = *reach;
    read_reach(object, &both);
    if (both.count == 0 && both.longest == 0)
        return;
    json_t *sizes = json_object();
    for (const struct reached_size *size = both.sizes; size < both.sizes + both.count; size++)
        json_object_set_new(sizes, valid_text(size->name),
                            json_pack("[ii]", size->value, size->most));
    json_object_update_new(object, json_pack("{si so}", "longest", both.longest, "sizes", sizes));
}

static const char *number_in_words(int number) {
    return joined(number < 0 ? "-" : "", with_commas((uint64_t)llabs(number)));
}

const char *describe_reach(const struct reach *reach, const struct puzzle *puzzle) {
    GString *text = g_string_new("Reached: ");
    for (const struct reached_size *size = reach->sizes; size < reach->sizes + reach->count; size++)
        g_string_append_printf(text, "%s up to %s of %s%s", size->name,
                               number_in_words(size->value), number_in_words(size->most),
                               size + 1 < reach->sizes + reach->count ? ", " : "; ");
    if (puzzle->answer_name)
        g_string_append_printf(text, "the largest answer was %s.", number_in_words(reach->longest));
    else
        g_string_append_printf(text, "the longest play had %s.",
                               counted((uint64_t)reach->longest, puzzle->move_name));
    return text_of(text);
}
