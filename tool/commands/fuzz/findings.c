// From a board that failed to a finding in the campaign's folder.
#include "tool/commands/fuzz/campaign.h"

static void announce(struct campaign *campaign, struct saved_finding *saved, bool is_new) {
    campaign->has_met_finding = true;
    if (!saved->is_met)
        campaign->on_finding(campaign, saved, is_new);
    saved->is_met = true;
}

// A kernel is the same one whether or not it is emulated.
static bool are_namesakes(const char *one, const char *other) {
    size_t shorter = MIN(strlen(one), strlen(other));
    const char *rest = one[shorter] ? one + shorter : other + shorter;
    return strncmp(one, other, shorter) == 0 && (!*rest || strcmp(rest, EMULATED_SUFFIX) == 0);
}

// Whether this call has the solver that failed, and the sanitizer that saw it. Where no one solver
// is named, it must have the same ones.
static bool can_retry(const struct selection *selection, const struct saved_finding *saved) {
    struct origin now = origin_of(selection, saved->origin.engine);
    const char *name = saved->solver ? saved->solver : saved->origin.mutant;
    if (strstr(saved->flags, "--sanitizer memory") && !selection->choice->memory_folder &&
        strcmp(saved->kind, SANITIZER) == 0)
        return false;
    FOR_EACH_WHILE (const struct selected *, solver, selection->solvers, name)
        if (are_namesakes(solver->name, name))
            return true;
    bool is_of_the_check =
        !name || g_strv_contains(
                     (const char *[]){THE_CHECK, "ref", "literal", "textbook", "fast", NULL}, name);
    return is_of_the_check && memcmp(&now, &saved->origin, sizeof now) == 0;
}

static void retry(struct campaign *campaign, const struct selection *selection,
                  struct saved_finding *saved) {
    const struct puzzle *puzzle = saved->origin.puzzle;
    const char *path = joined(finding_stem(campaign->folder, saved), ".in");
    // The user may have deleted it, and new rules may refuse it.
    bool may_lack = !path_exists(path) || campaign->have_rules_changed;
    g_autofree ts_board *board = try_read_board(path, puzzle);
    if (!board && !may_lack)
        g_ptr_array_unref(read_boards(path, &puzzle)); // which says why
    if (!board || solvers_that_take(selection, board) == 0)
        return;
    g_autoptr(LeadUp) lead_up = NULL;
    must(lead_up_load(path, puzzle, &lead_up));
    struct triage triage = {.selection = selection, .variant = SANITIZED};
    g_autoptr(Finding) finding = reproduce(&triage, board, lead_up);
    must(triage.error);
    campaign->has_unexamined |= triage.is_cut_short && !finding;
    // Another solver's failure on this board says nothing of this finding.
    const char *now = finding ? finding->solver : NULL;
    bool is_own = can_retry(selection, saved) &&
                  (!now || !saved->solver || are_namesakes(now, saved->solver));
    if (finding && !is_own)
        add_finding(campaign, &triage,
                    record_run(&campaign->record, origin_of(selection, saved->origin.engine)),
                    finding);
    if (!is_own || (triage.is_cut_short && !finding))
        return;
    saved->still_fails = finding || (saved->is_retried && saved->still_fails);
    saved->is_retried = true;
    if (!finding)
        return;
    saved->signature_now = intern(finding->signature);
    saved->flags = selection_flags(selection);
    announce(campaign, saved, false);
}

// The newest go first, so that an older one's board is put down to them and not saved again.
void retry_findings(struct campaign *campaign, const struct selection *selection) {
    const struct record *record = &campaign->record;
    for (size_t i = record->findings->len; i-- > 0;)
        FOR_EACH (const struct selection *, part, selection->parts)
            if (finding_at(record, i)->origin.puzzle == part->puzzle)
                retry(campaign, part, finding_at(record, i));
}

// Only a finding that has failed in this call counts, so a new bug cannot hide under a fixed one's
// name. A signature keeps only some characters of its solver's name, so that is compared too.
static struct saved_finding *known_finding(const struct record *record, const struct puzzle *puzzle,
                                           const struct finding *finding) {
    FOR_EACH (struct saved_finding *, saved, record->findings)
        if (saved->origin.puzzle == puzzle &&
            g_strcmp0(saved->signature_now, finding->signature) == 0 &&
            (!saved->solver || are_namesakes(saved->solver, valid_text(finding->solver))))
            return saved;
    return NULL;
}

static void announce_latest(void *context, struct error *) {
    struct campaign *campaign = context;
    announce(campaign, finding_at(&campaign->record, campaign->record.findings->len - 1), true);
}

void add_finding(struct campaign *campaign, struct triage *triage, struct run *run,
                 struct finding *finding) {
    struct saved_finding *known =
        known_finding(&campaign->record, triage->selection->puzzle, finding);
    if (known) {
        known->duplicates++;
        run->duplicates++;
        must(triage->error);
        return;
    }

    const char *stem = shrink_and_save_finding(triage, finding, campaign->folder, NULL);
    struct saved_finding *saved =
        NEW(struct saved_finding, .origin = run->origin, .name = intern(base_name(stem)),
            .signature = intern(finding->signature), .signature_now = intern(finding->signature),
            .kind = finding->kind, .solver = valid_text(finding->solver),
            .flags = selection_flags(triage->selection), .is_shrunk = finding->is_shrunk,
            .still_fails = true, .is_retried = true);
    run->findings++;
    g_ptr_array_add(campaign->record.findings, saved);
    {
        ON_FAILURE(announce_latest, campaign);
        campaign_save(campaign);
    }
    announce_latest(campaign, NULL);
    must(triage->error);
}

void save_failures(struct campaign *campaign, const struct driver_run *check, struct run *run) {
    g_autoptr(GPtrArray) signatures = strings_new();
    for (guint i = 0; check && i < check->findings->len && !should_end(campaign); i++) {
        const struct finding *seen = check->findings->pdata[i];
        if (strings_have(signatures, seen->signature))
            continue;
        strings_add_each(signatures, seen->signature);
        struct triage triage;
        g_autoptr(Finding) finding = examine_run(&triage, check, seen);
        if (!finding)
            fail_with(first_error(
                triage.error,
                broken_error("stopped before a failure of %s was looked into", seen->solver)));
        add_finding(campaign, &triage, run, finding);
    }
}
