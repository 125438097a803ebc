// Several campaigns, such as the tasks of a job array, as one.
#include "tool/fuzz/campaign.h"

#include <errno.h>
#include <string.h>

// The timeline goes on where the last source's ended, as if one core had run them all.
static void add_run(struct record *record, const struct run *source) {
    size_t index = record_run(record, source->puzzle, source->engine, source->mutant);
    struct run *run = &record->runs.items[index];
    run->executions += source->executions;
    run->seconds += source->seconds;
    run->duplicates += source->duplicates;
    run->boards = run->boards > source->boards ? run->boards : source->boards;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        run->answers[bin] += source->answers[bin];
    run_take_sample(run, true);
}

static bool copy_finding(const char *from, const char *to, struct trouble *trouble) {
    static const char *const suffixes[] = {"orig", "log", "bytes", "out", "in"};
    bool ok = make_folder_for(to, trouble);
    for (size_t i = 0; ok && i < sizeof suffixes / sizeof *suffixes; i++) {
        struct path source = path_of("%s.%s", from, suffixes[i]);
        size_t size = 0;
        char *bytes = read_file(source.text, SIZE_MAX, &size);
        ok = bytes ? write_file(path_of("%s.%s", to, suffixes[i]).text, bytes, size, WRITE_OVER,
                                trouble)
                   : bad_input(trouble, "%s: cannot read: %s", source.text, strerror(errno));
        free(bytes);
    }
    return ok;
}

static bool add_finding(struct campaign *campaign, const char *source, struct finding finding) {
    struct record *record = &campaign->record;
    size_t run = record_run(record, finding.puzzle, finding.engine, finding.mutant);
    for (size_t i = 0; i < record->findings.count; i++) {
        struct finding *known = &record->findings.items[i];
        if (known->puzzle == finding.puzzle && strcmp(known->name, finding.name) == 0) {
            known->duplicates += 1 + finding.duplicates;
            record->runs.items[run].duplicates++;
            return true;
        }
    }
    struct path from = finding_stem(source, &finding);
    struct path to = finding_stem(campaign->folder, &finding);
    *APPEND(&record->findings) = finding;
    record->runs.items[run].findings++;
    return copy_finding(from.text, to.text, &campaign->trouble);
}

static bool add_source(struct campaign *campaign, const char *source, const struct record *other,
                       struct pool *pools) {
    bool ok = true;
    for (size_t i = 0; i < other->runs.count; i++)
        add_run(&campaign->record, &other->runs.items[i]);
    for (size_t i = 0; ok && i < other->findings.count; i++)
        ok = add_finding(campaign, source, other->findings.items[i]);
    for (int p = 0; ok && puzzles[p]; p++)
        ok = pool_load(&pools[p], source, &campaign->trouble);
    for (size_t i = 0; i < other->seeds.count; i++)
        strings_add(&campaign->record.seeds, "%s", other->seeds.items[i]);
    strings_merge(&campaign->record.skipped, &other->skipped);
    return ok;
}

// A source that is named twice would count twice, and the target may be none of them.
static bool are_distinct(const char *target, char *const *sources, size_t count,
                         struct trouble *trouble) {
    struct hashes folders = {0};
    bool ok = true;
    for (size_t i = 0; ok && i <= count; i++) {
        const char *folder = i == 0 ? target : sources[i - 1];
        char real[PATH_MAX];
        ok = !realpath(folder, real) || hashes_add(&folders, hash_bytes(real, strlen(real))) ||
             bad_input(trouble, "%s: this folder is named twice", folder);
    }
    hashes_free(&folders);
    return ok;
}

bool campaign_merge(struct campaign *campaign, char *const *sources, size_t count) {
    struct trouble *trouble = &campaign->trouble;
    struct record *record = &campaign->record;
    if (*record->state)
        return bad_input(trouble, "%s: this folder holds a campaign; merge into a new one",
                         campaign->folder);
    struct pool pools[PUZZLES_MAX];
    for (int p = 0; puzzles[p]; p++)
        pools[p] = (struct pool){.boards.puzzle = puzzles[p]};
    bool ok = are_distinct(campaign->folder, sources, count, trouble);
    // Every report is read before anything is written.
    struct record *others = allocate(count, sizeof *others);
    for (size_t i = 0; ok && i < count; i++)
        ok = record_load(&others[i], sources[i], trouble) &&
             (!path_exists(path_of("%s/work", sources[i]).text) ||
              bad_input(trouble,
                        "%s: this campaign is running or was cut off, and may hold a failure "
                        "that is not filed; resume it for a moment first",
                        sources[i]));
    for (size_t i = 0; i < count; i++) {
        ok = ok && add_source(campaign, sources[i], &others[i], pools);
        record_free(&others[i]);
    }
    free(others);
    for (size_t i = 0; ok && i < record->runs.count; i++) {
        record->runs.items[i].boards =
            pools[puzzle_index(record->runs.items[i].puzzle)].boards.count;
        campaign->executions += record->runs.items[i].executions;
    }
    for (int p = 0; puzzles[p]; p++) {
        ok = ok && pool_save(&pools[p], campaign->folder, trouble);
        pool_free(&pools[p]);
    }
    campaign->has_met_finding = record->findings.count > 0;
    return ok && campaign_publish(campaign, "finished") &&
           (campaign->executions > 0 || broken(trouble, "none of these campaigns checked a board"));
}
