#include "tool/base/json.h"

#include <errno.h>
#include <string.h>

json_t *load_stored(const char *path, int newest, struct trouble *trouble) {
    size_t size = 0;
    char *text = read_file(path, SIZE_MAX, &size);
    if (!text) {
        bad_input(trouble, "%s: cannot read: %s", path, strerror(errno));
        return NULL;
    }
    json_error_t error;
    json_t *root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &error);
    free(text);
    json_int_t version = json_integer_value(json_object_get(root, "format_version"));
    if (version >= 1 && version <= newest)
        return root;
    if (!root)
        bad_line(trouble, path, error.line, "the file is damaged: %s", error.text);
    else if (version < 1)
        bad_line(trouble, path, 1, "no format_version: this is not a file of twinsolve's");
    else
        bad_line(trouble, path, 1, "format_version %lld needs a newer twinsolve", version);
    json_decref(root);
    return NULL;
}

void print_json(FILE *out, json_t *value) {
    json_dumpf(must_have(value), out, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', out);
    json_decref(value);
}

bool save_json(const char *path, json_t *value, struct trouble *trouble) {
    struct draft draft;
    print_json(draft_open(&draft), value);
    return write_draft(path, &draft, WRITE_OVER, trouble);
}

json_t *json_of_strings(const struct strings *strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(array, json_string(strings->items[i]));
    return array;
}

bool strings_of_json(json_t *array, struct strings *strings) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (!text)
            return false;
        strings_add(strings, "%s", text);
    }
    return json_is_array(array);
}

json_t *json_of_answers(const uint64_t *counts, int bins) {
    json_t *object = json_object();
    for (int bin = 0; bin < bins; bin++) {
        char key[16];
        snprintf(key, sizeof key, "%d", bin - 1);
        if (counts[bin])
            json_object_set_new(object, key, json_integer((json_int_t)counts[bin]));
    }
    return object;
}

bool answers_of_json(json_t *object, uint64_t *counts, int bins) {
    const char *key;
    json_t *count;
    json_object_foreach(object, key, count) {
        char *end;
        long answer = strtol(key, &end, 10);
        if (*end || answer < -1 || answer >= bins - 1 || json_integer_value(count) <= 0)
            return false;
        counts[answer + 1] = (uint64_t)json_integer_value(count);
    }
    return json_is_object(object);
}
