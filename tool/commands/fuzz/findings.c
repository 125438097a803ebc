// From a board that failed to a finding in the campaign's folder.
#include "tool/commands/fuzz/campaign.h"

static void announce(struct campaign *campaign, struct finding *finding, bool is_new) {
    campaign->has_met_finding = true;
    if (!finding->is_met)
        campaign->on_finding(campaign, finding, is_new);
    finding->is_met = true;
}

// A kernel is the same one whether or not it is emulated.
static bool are_namesakes(const char *one, const char *other) {
    size_t shorter = MIN(strlen(one), strlen(other));
    const char *rest = one[shorter] ? one + shorter : other + shorter;
    return strncmp(one, other, shorter) == 0 && (!*rest || strcmp(rest, EMULATED_SUFFIX) == 0);
}

// Whether this call has the solver that failed, and the sanitizer that saw it. Where no one solver
// is named, it must have the same ones.
static bool can_retry(const struct selection *selection, const struct finding *finding) {
    struct origin now = origin_of(selection, finding->origin.puzzle, finding->origin.engine);
    const char *name = finding->solver ? finding->solver : finding->origin.mutant;
    if (strstr(finding->flags, "--sanitizer memory") && !selection->memory_folder &&
        strcmp(finding->kind, SANITIZER) == 0)
        return false;
    const GPtrArray *solvers = solvers_for(selection, now.puzzle);
    for (guint i = 0; name && i < solvers->len; i++)
        if (are_namesakes(selected_at(solvers, i)->name, name))
            return true;
    bool is_of_the_check =
        !name || g_strv_contains(
                     (const char *[]){THE_CHECK, "ref", "literal", "textbook", "fast", NULL}, name);
    return is_of_the_check && memcmp(&now, &finding->origin, sizeof now) == 0;
}

static void retry(struct campaign *campaign, const struct selection *selection,
                  struct finding *finding) {
    const struct puzzle *puzzle = finding->origin.puzzle;
    g_autofree char *stem = finding_stem(campaign->folder, finding);
    g_autofree char *path = g_strconcat(stem, ".in", NULL);
    g_autofree ts_board *board = read_one_board(path, puzzle);
    if (!board || solvers_that_take(selection, board) == 0)
        return;
    g_autoptr(History) history = history_load(path, puzzle, &campaign->error);
    struct triage triage = {.selection = selection,
                            .puzzle = puzzle,
                            .variant = sanitized_variant(),
                            .error = &campaign->error};
    g_autoptr(Evidence) evidence = reproduce(&triage, board, history);
    campaign->has_unexamined |= triage.is_cut_short && !evidence;
    // Another solver's failure on this board says nothing of this finding.
    const char *now = evidence ? evidence->failure->solver : NULL;
    bool is_own = can_retry(selection, finding) &&
                  (!now || !finding->solver || are_namesakes(now, finding->solver));
    if (evidence && !is_own)
        file_evidence(
            campaign, &triage,
            record_run(&campaign->record, origin_of(selection, puzzle, finding->origin.engine)),
            evidence);
    if (!is_own || (triage.is_cut_short && !evidence))
        return;
    finding->still_fails = evidence || (finding->is_retried && finding->still_fails);
    finding->is_retried = true;
    if (!evidence)
        return;
    finding->signature_now = g_intern_string(evidence->failure->signature);
    finding->flags = selection_flags(selection, puzzle);
    announce(campaign, finding, false);
}

// The newest go first, so that an older one's board is put down to them and not filed again.
void retry_findings(struct campaign *campaign, const struct puzzle *puzzle) {
    const struct record *record = &campaign->record;
    for (size_t i = record->findings->len; i-- > 0 && !campaign->error;)
        for (guint p = 0; p < campaign->selection->parts->len; p++)
            if (finding_at(record, i)->origin.puzzle == puzzle &&
                selection_covers(part_at(campaign->selection, p), puzzle))
                retry(campaign, part_at(campaign->selection, p), finding_at(record, i));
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

void file_evidence(struct campaign *campaign, struct triage *triage, struct run *run,
                   struct evidence *evidence) {
    struct finding *known =
        known_finding(&campaign->record, triage->puzzle, evidence->failure->signature);
    if (known) {
        known->duplicates++;
        run->duplicates++;
        return;
    }

    g_autofree char *stem = file_finding(triage, evidence, campaign->folder, NULL);
    if (!stem)
        return;
    const struct failure *failure = evidence->failure;
    struct finding finding = {
        .origin = run->origin,
        .name = g_intern_string(base_name(stem)),
        .signature = g_intern_string(failure->signature),
        .signature_now = g_intern_string(failure->signature),
        .kind = failure->kind,
        .solver = g_intern_string(failure->solver),
        .flags = selection_flags(triage->selection, triage->puzzle),
        .is_shrunk = evidence->is_shrunk,
        .still_fails = true,
        .is_retried = true,
    };
    run->findings++;
    g_ptr_array_add(campaign->record.findings, g_memdup2(&finding, sizeof finding));
    campaign_save(campaign);
    announce(campaign, finding_at(&campaign->record, campaign->record.findings->len - 1), true);
}

void file_failures(struct campaign *campaign, const struct driver_run *check, struct run *run) {
    g_autoptr(GPtrArray) signatures = strings_new();
    for (guint i = 0; check && i < check->failures->len && !should_end(campaign); i++) {
        const struct failure *failure = check->failures->pdata[i];
        if (strings_have(signatures, failure->signature))
            continue;
        strings_add(signatures, "%s", failure->signature);
        struct triage triage;
        g_autoptr(Evidence) evidence = examine_run(&triage, check, failure, &campaign->error);
        if (evidence)
            file_evidence(campaign, &triage, run, evidence);
        else
            broken(&campaign->error, "stopped before a failure of %s was looked into",
                   failure->solver);
    }
}
