// A campaign's folder, locked, with its record.
#include "tool/commands/fuzz/campaign.h"

#include <errno.h>
#include <sys/stat.h>

struct campaign campaign_new(const char *folder) {
    return (struct campaign){
        .folder = g_strdup(folder), .record = record_new(), .asked = json_object()};
}

// Making the folder is what claims its name, so two campaigns may start in one second.
static char *make_new_folder(GError **error) {
    g_autoptr(GDateTime) moment = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(moment, "campaigns/%Y%m%d-%H%M%S");
    for (int number = 1; make_folders("campaigns", error); number++) {
        g_autofree char *folder =
            number == 1 ? g_strdup(stamp) : g_strdup_printf("%s-%d", stamp, number);
        if (mkdir(folder, 0777) == 0)
            return g_steal_pointer(&folder);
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
    if (!folder)
        return false;
    g_autofree char *lock = g_build_filename(folder, ".lock", NULL);
    if (!make_folders(folder, error))
        return false;
    if (take_lock(lock, &campaign->lock, error) != LOCK_TAKEN)
        return bad_input(error, "%s: this folder is in use by another campaign", folder);
    if (!has_entry(folder, "report.json"))
        return is_free_to_use(folder, error);
    if (record_load(&campaign->record, folder, error))
        return true;
    record_free(&campaign->record);
    campaign->record = record_new();
    return false;
}

void campaign_close(struct campaign *campaign) {
    close_file(&campaign->lock);
    record_free(&campaign->record);
    json_decref(campaign->asked);
    json_decref(campaign->asked_before);
    g_free(campaign->folder);
    g_clear_error(&campaign->error);
}

void campaign_count(struct campaign *campaign, json_t *asked, bool are_same_boards) {
    merge_asked(campaign->asked, asked, are_same_boards);
    if (!campaign->asked_before)
        campaign->asked_before = json_incref(campaign->record.asked);
    json_decref(campaign->record.asked);
    campaign->record.asked = json_deep_copy(campaign->asked_before);
    merge_asked(campaign->record.asked, campaign->asked, true);
    const char *key;
    json_t *entry;
    json_object_foreach (asked, key, entry)
        if (number_in_json(entry, "boards") > 0 && !strings_have(campaign->record.solvers, key))
            strings_add(campaign->record.solvers, "%s", key);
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
