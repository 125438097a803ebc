// A campaign's folder, locked, with its record.
#pragma once

#include "tool/fuzz/record.h"

struct campaign {
    const char *folder;
    int lock;
    struct record record;
    GError *error; // once set, the campaign ends
};

struct campaign campaign_new(const char *folder);
// Locks the folder, and reads the campaign that it holds, if any.
bool campaign_open(struct campaign *campaign);
void campaign_close(struct campaign *campaign);

bool campaign_save(struct campaign *campaign);                       // report.json
bool campaign_publish(struct campaign *campaign, const char *state); // that and report.html
