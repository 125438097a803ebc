#include "tool/base/base.h"

const struct error *load_stored(const char *path, int newest, json_t **root) {
    size_t size = 0;
    g_autofree char *text = NULL;
    g_autoptr(GError) unread = NULL;
    if (!g_file_get_contents(path, &text, &size, &unread))
        return input_error("%s", unread->message);
    json_error_t cause;
    *root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &cause);
    if (!*root)
        return line_error(path, MAX(cause.line, 1), "the file is damaged: %s", json_cause(&cause));
    json_int_t version = (json_int_t)number_in_json(*root, "format_version");
    if (version < 1)
        return line_error(path, 1, "no format_version: this is not a file of twinsolve's");
    if (version > newest)
        return line_error(path, 1, "format_version %lld needs a newer twinsolve", version);
    return NULL;
}

char *text_of_json(json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(value);
    if (!text)
        g_error("cannot write JSON");
    return g_strjoin("", text, "\n", NULL);
}

void save_json(const char *path, json_t *value) {
    g_autofree char *text = text_of_json(value);
    write_text(path, text, WRITE_OVER);
}

json_t *json_of_text(const char *text) {
    return text ? json_string(valid_text(text)) : json_null();
}

json_t *json_of_strings(const GPtrArray *strings) {
    json_t *array = json_array();
    FOR_EACH (const char *, text, strings)
        json_array_append_new(array, json_of_text(text));
    return array;
}

const char *text_in_json(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool strings_of_json(json_t *array, GPtrArray *strings) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (!text)
            return false;
        strings_add_each(strings, text);
    }
    return json_is_array(array);
}

json_t *json_of_answers(const uint64_t *counts, int bins) {
    json_t *object = json_object();
    for (int bin = 0; bin < bins; bin++)
        if (counts[bin])
            set_number(object, formatted("%d", bin - 1), counts[bin]);
    return object;
}

bool answers_of_json(json_t *object, uint64_t *counts, int bins) {
    FOR_EACH_KEY (key, count, object) {
        char *end;
        long answer = strtol(key, &end, 10);
        if (*end || answer < -1 || answer >= bins - 1 || json_integer_value(count) <= 0)
            return false;
        counts[answer + 1] = (uint64_t)json_integer_value(count);
    }
    return json_is_object(object);
}
