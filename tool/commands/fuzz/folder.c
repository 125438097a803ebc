// A campaign's folder, locked, with its record.
#include "tool/commands/fuzz/campaign.h"
#include "tool/commands/fuzz/page.h"

struct campaign campaign_new(const char *folder) {
    return (struct campaign){.folder = folder, .record = record_new(), .asked = json_object()};
}

// Making the folder is what claims its name, so two campaigns may start in one second.
static const char *make_new_folder(void) {
    g_autoptr(GDateTime) moment = g_date_time_new_now_local();
    const char *stamp = interned(g_date_time_format(moment, "campaigns/%Y%m%d-%H%M%S"));
    make_folders("campaigns");
    for (int number = 1;; number++) {
        const char *folder = number == 1 ? stamp : formatted("%s-%d", stamp, number);
        if (mkdir(folder, 0777) == 0)
            return folder;
        if (errno != EEXIST)
            broken("%s: cannot make this folder: %s", folder, strerror(errno));
    }
}

// A folder with no report may hold other things, but none that a campaign would write over.
static void check_free_to_use(const char *folder) {
    static const char *const ours[] = {"report.html", "findings", "boards", "work"};
    for (size_t i = 0; i < G_N_ELEMENTS(ours); i++)
        if (has_entry(folder, ours[i]))
            bad_input("%s: this folder is no campaign, but has its own '%s'; choose another",
                      folder, ours[i]);
}

void campaign_open(struct campaign *campaign) {
    if (!campaign->folder)
        campaign->folder = make_new_folder();
    const char *folder = campaign->folder;
    make_folders(folder);
    if (!take_lock(path_of(folder, ".lock")))
        bad_input("%s: this folder is in use by another campaign", folder);
    if (has_entry(folder, "report.json"))
        campaign->record = *record_load(folder, campaign->record.puzzles);
    else
        check_free_to_use(folder);
}

// The rules may not have been built, so the report is not read as a record. Its page comes back
// with the next call.
void mark_as_failed(void *context, struct error *) {
    const struct campaign *campaign = context;
    const char *folder = campaign->folder;
    if (!folder || campaign->record.state)
        return;
    const char *path = path_of(folder, "report.json");
    json_t *report = NULL;
    if (load_stored(path, CAMPAIGN_FORMAT, &report) ||
        strcmp(text_in_json(report, "state"), "finished") != 0 ||
        !take_lock(path_of(folder, ".lock")))
        return;
    json_object_set_new(report, "state", json_string("failed"));
    save_json(path, report);
    write_beside(folder, "/report.html",
                 "<!doctype html>\n<title>Failed</title>\n<p>The last call of this campaign "
                 "failed before it began. The next one brings the report back.\n",
                 WRITE_OVER);
}

void campaign_count(struct campaign *campaign, json_t *asked, bool are_same_boards) {
    merge_asked(campaign->asked, asked, are_same_boards);
    if (!campaign->asked_before)
        campaign->asked_before = json_incref(campaign->record.asked);
    json_decref(campaign->record.asked);
    campaign->record.asked = json_deep_copy(campaign->asked_before);
    merge_asked(campaign->record.asked, campaign->asked, true);
    FOR_EACH_KEY (key, entry, asked)
        if (number_in_json(entry, "boards") > 0 && !strings_have(campaign->record.solvers, key))
            strings_add_each(campaign->record.solvers, key);
    json_decref(asked);
}

void campaign_save(struct campaign *campaign) {
    record_save(&campaign->record, campaign->folder);
}

void campaign_publish(struct campaign *campaign, const char *state) {
    campaign->record.state = state;
    campaign_save(campaign);
    struct buffer page;
    print_page(buffer_open(&page), &campaign->record, campaign->folder);
    g_autofree char *text = buffer_close(&page);
    write_beside(campaign->folder, "/report.html", text, WRITE_OVER);
}
