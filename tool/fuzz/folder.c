// The campaign's folder: opening it, and writing its reports.
#include "tool/fuzz/campaign.h"

#include <string.h>
#include <unistd.h>

// A folder with no report may hold other things, but none that a campaign would write over.
static bool is_free_to_use(const char *folder, struct trouble *trouble) {
    static const char *const ours[] = {"report.html", "findings", "boards", "work"};
    for (size_t i = 0; i < sizeof ours / sizeof *ours; i++)
        if (path_exists(path_of("%s/%s", folder, ours[i]).text))
            return bad_input(trouble,
                             "%s: this folder is no campaign, but has its own '%s'; choose another",
                             folder, ours[i]);
    return true;
}

bool campaign_open(struct campaign *campaign, const char *folder) {
    struct trouble *trouble = &campaign->trouble;
    campaign->folder = folder;
    if (!make_folders(folder, trouble))
        return false;
    int lock = -1;
    enum lock result = take_lock(path_of("%s/.lock", folder).text, &lock, trouble);
    if (result != LOCK_TAKEN)
        return bad_input(trouble, "%s: this folder is in use by another campaign", folder);
    campaign->lock = lock;
    if (path_exists(path_of("%s/report.json", folder).text))
        return record_load(&campaign->record, folder, trouble);
    return is_free_to_use(folder, trouble);
}

void campaign_close(struct campaign *campaign) {
    if (campaign->lock)
        close(campaign->lock);
    campaign->lock = 0;
    record_free(&campaign->record);
}

bool campaign_publish(struct campaign *campaign, const char *state) {
    snprintf(campaign->record.state, sizeof campaign->record.state, "%s", state);
    if (!record_save(&campaign->record, campaign->folder, &campaign->trouble))
        return false;
    struct draft page;
    print_page(draft_open(&page), &campaign->record, campaign->folder);
    return write_draft(path_of("%s/report.html", campaign->folder).text, &page, WRITE_OVER,
                       &campaign->trouble);
}
