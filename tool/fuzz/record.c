#include "tool/fuzz/record.h"

#include "tool/base/files.h"
#include "tool/base/text.h"
#include "tool/checking/symptom.h"

#include <string.h>

enum { SAMPLES_MAX = 200 };

size_t record_run(struct record *record, const struct puzzle *puzzle, const struct engine *engine,
                  const char *mutant) {
    for (size_t i = 0; i < record->runs.count; i++) {
        const struct run *run = &record->runs.items[i];
        if (run->puzzle == puzzle && run->engine == engine && strcmp(run->mutant, mutant) == 0)
            return i;
    }
    struct run *run = APPEND(&record->runs);
    *run = (struct run){.puzzle = puzzle, .engine = engine};
    snprintf(run->mutant, sizeof run->mutant, "%s", mutant);
    return record->runs.count - 1;
}

int longest_answer(const struct run *run) {
    int bin = ANSWER_BINS - 1;
    while (bin > 1 && run->answers[bin] == 0)
        bin--;
    return bin - 1;
}

uint64_t run_rate(const struct run *run) {
    return run->seconds > 0 ? (uint64_t)((double)run->executions / run->seconds) : 0;
}

// Samples grow sparser as the run grows longer, so the report stays small.
void run_take_sample(struct run *run, bool is_last) {
    size_t count = run->timeline.count;
    double since = run->seconds - (count ? run->timeline.items[count - 1].seconds : 0);
    if (since <= 0 || (!is_last && since < run->seconds * 2 / SAMPLES_MAX))
        return;
    if (count >= SAMPLES_MAX) {
        run->timeline.count = count / 2;
        for (size_t i = 0; i < count / 2; i++)
            run->timeline.items[i] = run->timeline.items[2 * i];
    }
    *APPEND(&run->timeline) =
        (struct sample){run->seconds, run->executions, run->boards, longest_answer(run)};
}

struct path finding_stem(const char *campaign, const struct finding *finding) {
    return path_of("%s/findings/%s/%s", campaign, finding->puzzle->name, finding->name);
}

char *account_of(const struct finding *finding, const char *campaign) {
    struct path stem = finding_stem(campaign, finding);
    char *board = read_file(path_of("%s.in", stem.text).text, BOARD_TEXT_MAX, NULL);
    char *log = read_file(path_of("%s.log", stem.text).text, 1 << 16, NULL);
    const char *part = NULL;
    size_t size = telling_part(log ? log : "", &part);
    struct draft draft;
    draft_open(&draft);
    if (size > 0 && strcmp(finding->kind, "disagreement") == 0) {
        fwrite(part, 1, size, draft.out); // it starts with the board
    } else {
        fputs(board ? board : "", draft.out);
        print_excerpt(draft.out, part, size, 24);
    }
    if (strcmp(finding->kind, UNREPEATABLE) == 0)
        fputs("This board failed in the engine but passes alone: earlier boards play a part.\n",
              draft.out);
    free(board);
    free(log);
    return draft_close(&draft);
}

void name_finding(const char *campaign, struct finding *finding) {
    snprintf(finding->name, sizeof finding->name, "%s", finding->signature);
    for (int number = 2; path_exists(path_of("%s.in", finding_stem(campaign, finding).text).text);
         number++)
        snprintf(finding->name, sizeof finding->name, "%s-%d", finding->signature, number);
}

void record_free(struct record *record) {
    for (size_t i = 0; i < record->runs.count; i++)
        free(record->runs.items[i].timeline.items);
    free(record->runs.items);
    free(record->findings.items);
    strings_free(&record->seeds);
    strings_free(&record->skipped);
    *record = (struct record){0};
}
