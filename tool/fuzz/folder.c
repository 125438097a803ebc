#include "tool/fuzz/folder.h"

#include "tool/base/text.h"
#include "tool/fuzz/page.h"

struct campaign campaign_new(const char *folder) {
    return (struct campaign){.folder = folder, .record = record_new()};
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
    const char *folder = campaign->folder;
    GError **error = &campaign->error;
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
    g_clear_error(&campaign->error);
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
