// A campaign's folder, locked, with its record.
#include "tool/commands/fuzz/campaign.h"

struct campaign campaign_new(const char *folder) {
    return (struct campaign){.folder = folder, .record = record_new(), .asked = json_object()};
}

// Making the folder is what claims its name, so two campaigns may start in one second.
static const char *make_new_folder(GError **error) {
    g_autoptr(GDateTime) moment = g_date_time_new_now_local();
    const char *stamp = interned(g_date_time_format(moment, "campaigns/%Y%m%d-%H%M%S"));
    for (int number = 1; make_folders("campaigns", error); number++) {
        const char *folder = number == 1 ? stamp : formatted("%s-%d", stamp, number);
        if (mkdir(folder, 0777) == 0)
            return folder;
        if (errno != EEXIST &&
            !broken(error, "%s: cannot make this folder: %s", folder, strerror(errno)))
            break;
    }
    return NULL;
}

// A folder with no report may hold other things, but none that a campaign would write over.
static bool is_free_to_use(const char *folder, GError **error) {
    static const char *const ours[] = {"report.html", "findings", "boards", "work"};
    for (size_t i = 0; i < G_N_ELEMENTS(ours); i++)
        if (has_entry(folder, ours[i]))
            return bad_input(error,
                             "%s: this folder is no campaign, but has its own '%s'; choose another",
                             folder, ours[i]);
    return true;
}

bool campaign_open(struct campaign *campaign) {
    GError **error = &campaign->error;
    if (!campaign->folder)
        campaign->folder = make_new_folder(error);
    const char *folder = campaign->folder;
    if (!folder || !make_folders(folder, error))
        return false;
    if (take_lock(path_of(folder, ".lock"), &(int){0}, error) != LOCK_TAKEN)
        return bad_input(error, "%s: this folder is in use by another campaign", folder);
    if (!has_entry(folder, "report.json"))
        return is_free_to_use(folder, error);
    struct record *stored = record_load(folder, error);
    campaign->record = stored ? *stored : campaign->record;
    return stored;
}

// The rules may not have been built, so the report is not read as a record. Its page comes back
// with the next call.
void mark_as_failed(const char *folder) {
    const char *path = folder ? path_of(folder, "report.json") : NULL;
    g_autoptr(GError) error = NULL;
    json_t *report = path && path_exists(path) ? load_stored(path, CAMPAIGN_FORMAT, &error) : NULL;
    if (strcmp(text_in_json(report, "state"), "finished") != 0 ||
        take_lock(path_of(folder, ".lock"), &(int){0}, &error) != LOCK_TAKEN) {
        json_decref(report);
        return;
    }
    json_object_set_new(report, "state", json_string("failed"));
    if (save_json(path, report, &error))
        write_beside(folder, "/report.html",
                     "<!doctype html>\n<title>Failed</title>\n<p>The last call of this campaign "
                     "failed before it began. The next one brings the report back.\n",
                     WRITE_OVER, &error);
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

bool campaign_save(struct campaign *campaign) {
    return record_save(&campaign->record, campaign->folder, &campaign->error);
}

bool campaign_publish(struct campaign *campaign, const char *state) {
    campaign->record.state = state;
    if (!campaign_save(campaign))
        return false;
    struct buffer page;
    print_page(buffer_open(&page), &campaign->record, campaign->folder);
    g_autofree char *text = buffer_close(&page);
    return write_beside(campaign->folder, "/report.html", text, WRITE_OVER, &campaign->error);
}
