// From the inputs that a worker has flagged to findings on disk.
#include "tool/base/clock.h"
#include "tool/checking/triage.h"
#include "tool/fuzz/campaign.h"

#include <string.h>

struct inquiry {
    struct campaign *campaign;
    struct worker *worker;
    size_t run;
    struct pool *pool;
    struct hashes *failed;
    struct triage triage;
    bool is_explained;
};

static void announce(struct campaign *campaign, struct finding *finding) {
    campaign->has_met_finding = true;
    if (!finding->is_met)
        campaign->on_finding(campaign->observer, finding);
    finding->is_met = true;
}

// An earlier call's bug may have been fixed since, and a new one must not hide under its name.
static bool still_fails(struct inquiry *inquiry, struct finding *finding) {
    if (finding->is_met || finding->is_gone || strcmp(finding->kind, UNREPEATABLE) == 0)
        return finding->is_met;
    struct path path = path_of("%s.in", finding_stem(inquiry->campaign->folder, finding).text);
    ts_board board;
    struct evidence evidence = {0};
    finding->is_gone =
        !read_one_board(path.text, finding->puzzle, &board) ||
        !reproduce(&inquiry->triage, &board, &evidence) ||
        (!evidence.is_cut_short && strcmp(evidence.symptom.signature, finding->signature) != 0);
    free(evidence.log);
    return !finding->is_gone;
}

static struct finding *known_finding(struct inquiry *inquiry, const char *signature) {
    const struct record *record = &inquiry->campaign->record;
    for (size_t i = 0; i < record->findings.count; i++) {
        struct finding *finding = &record->findings.items[i];
        if (finding->puzzle == inquiry->triage.launch.puzzle &&
            strcmp(finding->signature, signature) == 0 && still_fails(inquiry, finding))
            return finding;
    }
    return NULL;
}

// The .in goes last: once it is there, so is the rest.
static bool save_files(const char *stem, const struct puzzle *puzzle, const ts_board *original,
                       const struct evidence *evidence, struct trouble *trouble) {
    return make_folder_for(stem, trouble) &&
           write_text(path_of("%s.orig", stem).text, text_of_board(original).text, WRITE_OVER,
                      trouble) &&
           write_text(path_of("%s.log", stem).text, evidence->log, WRITE_OVER, trouble) &&
           write_input(path_of("%s.bytes", stem).text, puzzle, &evidence->board, trouble) &&
           save_board(stem, &evidence->board, ref_answer(puzzle, &evidence->board), WRITE_OVER,
                      trouble);
}

static void file_finding(struct inquiry *inquiry, struct evidence *evidence) {
    struct campaign *campaign = inquiry->campaign;
    struct run *run = &campaign->record.runs.items[inquiry->run];
    struct finding *known = known_finding(inquiry, evidence->symptom.signature);
    if (known) {
        known->duplicates++;
        run->duplicates++;
        announce(campaign, known);
        return;
    }
    struct finding finding = {.puzzle = run->puzzle, .engine = run->engine};
    memcpy(finding.mutant, run->mutant, sizeof finding.mutant);
    memcpy(finding.signature, evidence->symptom.signature, sizeof finding.signature);
    snprintf(finding.kind, sizeof finding.kind, "%s", evidence->symptom.kind);
    name_finding(campaign->folder, &finding);
    ts_board original = evidence->board;
    finding.is_shrunk =
        strcmp(finding.kind, UNREPEATABLE) != 0 && shrink_evidence(&inquiry->triage, evidence);
    if (!save_files(finding_stem(campaign->folder, &finding).text, run->puzzle, &original, evidence,
                    &campaign->trouble))
        return;
    run->findings++;
    struct finding *filed = APPEND(&campaign->record.findings);
    *filed = finding;
    record_save(&campaign->record, campaign->folder, &campaign->trouble);
    announce(campaign, filed);
}

// What is certain failed in the engine, so it is a finding even if it passes alone.
// Returns false if it could not be looked into.
static bool examine_board(struct inquiry *inquiry, const ts_board *board, bool is_certain) {
    struct campaign *campaign = inquiry->campaign;
    uint64_t hash = board_hash(inquiry->triage.launch.puzzle, board);
    if (hashes_have(inquiry->failed, hash)) {
        inquiry->is_explained = true;
        return true;
    }
    struct evidence evidence = {.is_cut_short = true};
    if (seconds_since_stop() < 2)
        reproduce(&inquiry->triage, board, &evidence);
    if (is_certain && !evidence.symptom.kind && !evidence.is_cut_short) {
        free(evidence.log);
        evidence.log = worker_log(inquiry->worker);
        evidence.symptom = (struct symptom){UNREPEATABLE, UNREPEATABLE};
    }
    bool is_examined = !evidence.is_cut_short;
    if (evidence.symptom.kind && campaign->trouble.code == EXIT_CLEAN) {
        hashes_add(inquiry->failed, hash);
        inquiry->is_explained = true;
        if (inquiry->pool)
            pool_withhold(inquiry->pool, board, &campaign->trouble);
        file_finding(inquiry, &evidence);
    }
    free(evidence.log);
    return is_examined && campaign->trouble.code == EXIT_CLEAN;
}

// What a killed campaign left is looked into to the last, since the next step clears it away.
static bool should_examine(const struct inquiry *inquiry) {
    return inquiry->pool ? !campaign_should_end(inquiry->campaign)
                         : inquiry->campaign->trouble.code == EXIT_CLEAN;
}

// A stall that passes alone is the machine's, until there have been too many to believe that.
enum flagged { CERTAIN, SUSPECTED, STALLED };
enum { STALLS_BELIEVED = 5 };

// A file goes once it has been looked into, so each is looked into once.
static void examine_files(struct inquiry *inquiry, const char *start, enum flagged how) {
    struct campaign *campaign = inquiry->campaign;
    struct strings paths = {0};
    list_starting_with(inquiry->worker->folder.text, start, &paths);
    for (size_t i = 0; i < paths.count && should_examine(inquiry); i++) {
        ts_board board;
        if (!read_input(paths.items[i], inquiry->triage.launch.puzzle, &board))
            continue;
        bool is_certain =
            how == CERTAIN || (how == STALLED && ++campaign->stalls > STALLS_BELIEVED);
        if (examine_board(inquiry, &board, is_certain))
            remove(paths.items[i]);
        else
            campaign->has_unexamined = true;
    }
    strings_free(&paths);
}

bool examine_worker(struct campaign *campaign, struct worker *worker, size_t run, struct pool *pool,
                    struct hashes *failed) {
    struct inquiry inquiry = {campaign,
                              worker,
                              run,
                              pool,
                              failed,
                              .triage = {worker->launch,
                                         path_of("%s/work/triage", campaign->folder),
                                         &campaign->trouble}};
    const struct engine *engine = worker->launch.engine;
    examine_files(&inquiry, SPOOL_FOLDER "/" SPOOLED_DISAGREEMENT, CERTAIN);
    examine_files(&inquiry, engine->crashes, CERTAIN);
    examine_files(&inquiry, engine->stalls, STALLED);
    examine_files(&inquiry, SPOOL_FOLDER "/" SPOOLED_SUSPECT, SUSPECTED);
    if (!worker->process.keeper && worker->tally.size_in_hand > 0 && should_examine(&inquiry)) {
        ts_board board;
        worker->launch.puzzle->decode(worker->tally.in_hand, worker->tally.size_in_hand, &board);
        examine_board(&inquiry, &board, false);
    }
    return inquiry.is_explained;
}
