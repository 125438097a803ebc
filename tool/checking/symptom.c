#include "tool/checking/symptom.h"

#include "fuzz/engine/counters.h"
#include "tool/base/paths.h"

#include <ctype.h>
#include <string.h>

static void add_word(struct symptom *symptom, const char *word, size_t length) {
    char *text = symptom->signature;
    size_t end = strlen(text);
    bool is_gap = true;
    for (size_t i = 0; i < length && end + 2 < SIGNATURE_MAX; i++) {
        bool is_plain = isalnum((unsigned char)word[i]);
        if (is_plain && is_gap && end > 0)
            text[end++] = '-';
        if (is_plain)
            text[end++] = (char)tolower((unsigned char)word[i]);
        is_gap = !is_plain;
    }
}

// "SUMMARY: AddressSanitizer: heap-buffer-overflow fast/kernel.c:12:3 in solve"
// names the fault and then its place, of which the file's own name is enough.
static struct symptom of_sanitizer(const char *summary) {
    const char *fault = summary + strlen("Sanitizer: ");
    size_t fault_length = strcspn(fault, " \n");
    const char *place = fault + fault_length + strspn(fault + fault_length, " ");
    const char *slash = memrchr(place, '/', strcspn(place, "\n"));
    place = slash ? slash + 1 : place;
    struct symptom symptom = {.kind = starts_with(fault, "SEGV") ? "crash" : "sanitizer"};
    add_word(&symptom, fault, fault_length);
    add_word(&symptom, place, strcspn(place, " \n"));
    return symptom;
}

struct symptom symptom_of(struct ending ending, const char *log) {
    struct symptom symptom = {0};
    const char *disagreement = strstr(log, LOGGED_DISAGREEMENT);
    const char *summary = strstr(log, "SUMMARY: ");
    summary = summary ? strstr(summary, "Sanitizer: ") : NULL;
    if (disagreement) {
        symptom.kind = "disagreement";
        disagreement += strlen(LOGGED_DISAGREEMENT);
        add_word(&symptom, disagreement, strcspn(disagreement, "\n"));
    } else if (summary) {
        symptom = of_sanitizer(summary);
    } else if (ending.end == END_OF_TIME) {
        symptom = (struct symptom){"hang", "hang"};
    } else if (ending.end == END_SIGNALLED || (ending.end == END_EXITED && ending.code != 0)) {
        symptom.kind = "crash";
        snprintf(symptom.signature, SIGNATURE_MAX, "crash-%s-%d",
                 ending.end == END_EXITED ? "exit" : "signal", ending.code);
    }
    return symptom;
}

size_t telling_part(const char *log, const char **start) {
    const char *disagreement = strstr(log, LOGGED_DISAGREEMENT);
    const char *fault = strstr(log, "runtime error: ");
    fault = fault ? fault : strstr(log, "ERROR: ");
    *start = disagreement ? strchrnul(disagreement, '\n') : fault ? fault : "";
    *start += **start == '\n';
    while (!disagreement && fault && *start > log && (*start)[-1] != '\n')
        --*start;
    const char *end = strstr(*start, "\n\n");
    return end ? (size_t)(end + 1 - *start) : strlen(*start);
}
