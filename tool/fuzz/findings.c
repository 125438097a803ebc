#include "tool/fuzz/findings.h"

#include "tool/checking/finding_files.h"

struct triage triage_for(const struct filer *filer, const struct subject *subject,
                         const struct puzzle *puzzle) {
    return (struct triage){.subject = subject,
                           .puzzle = puzzle,
                           .variant = sanitized_variant(),
                           .error = &filer->campaign->error,
                           .is_cut_short = false};
}

static void announce(struct filer *filer, struct finding *finding, bool is_new) {
    filer->has_met_finding = true;
    if (!finding->is_met)
        filer->on_finding(filer->observer, finding, is_new);
    finding->is_met = true;
}

static void retry(struct filer *filer, const struct subject *subject, struct finding *finding) {
    const struct puzzle *puzzle = finding->origin.puzzle;
    g_autofree char *stem = finding_stem(filer->campaign->folder, finding);
    g_autofree char *path = g_strconcat(stem, ".in", NULL);
    g_autofree ts_board *board = read_one_board(path, puzzle);
    if (!board || !subject_takes(subject, board))
        return;
    g_autoptr(History) history = history_load(path, puzzle, &filer->campaign->error);
    struct triage triage = triage_for(filer, subject, puzzle);
    g_autoptr(Evidence) evidence = reproduce(&triage, board, history);
    if (triage.is_cut_short && !evidence) {
        filer->has_unexamined = true;
        return;
    }
    finding->still_fails = evidence != NULL;
    if (!evidence)
        return;
    g_autofree char *flags = replay_flags(subject, puzzle);
    finding->signature_now = g_intern_string(evidence->failure->signature);
    finding->flags = g_intern_string(flags);
    announce(filer, finding, false);
}

void retry_findings(struct filer *filer, const struct subject *subject,
                    const struct puzzle *puzzle) {
    const struct record *record = &filer->campaign->record;
    for (size_t i = 0; i < record->findings->len && !filer->campaign->error; i++)
        if (finding_at(record, i)->origin.puzzle == puzzle)
            retry(filer, subject, finding_at(record, i));
}

// Only a finding that has failed in this call counts, so a new bug cannot hide under a fixed one's
// name.
static struct finding *known_finding(const struct record *record, const struct puzzle *puzzle,
                                     const char *signature) {
    for (size_t i = 0; i < record->findings->len; i++) {
        struct finding *finding = finding_at(record, i);
        if (finding->origin.puzzle == puzzle && g_strcmp0(finding->signature_now, signature) == 0)
            return finding;
    }
    return NULL;
}

void file_evidence(struct filer *filer, struct triage *triage, struct run *run,
                   struct evidence *evidence) {
    struct campaign *campaign = filer->campaign;
    struct finding *known =
        known_finding(&campaign->record, triage->puzzle, evidence->failure->signature);
    if (known) {
        known->duplicates++;
        run->duplicates++;
        return;
    }

    shrink_evidence(triage, evidence);
    const struct failure *failure = evidence->failure;
    g_autofree char *folder =
        g_build_filename(campaign->folder, "findings", triage->puzzle->name, NULL);
    g_autofree char *name = free_finding_name(folder, failure->signature);
    g_autofree char *flags = replay_flags(triage->subject, triage->puzzle);
    struct finding finding = {
        .origin = run->origin,
        .name = g_intern_string(name),
        .signature = g_intern_string(failure->signature),
        .signature_now = g_intern_string(failure->signature),
        .kind = failure->kind,
        .solver = g_intern_string(failure->solver),
        .flags = g_intern_string(flags),
        .is_shrunk = evidence->is_shrunk,
        .still_fails = true,
    };
    g_autofree char *stem = finding_stem(campaign->folder, &finding);
    if (!save_finding(stem, evidence, &campaign->error))
        return;
    run->findings++;
    g_ptr_array_add(campaign->record.findings, g_memdup2(&finding, sizeof finding));
    campaign_save(campaign);
    announce(filer, finding_at(&campaign->record, campaign->record.findings->len - 1), true);
}
