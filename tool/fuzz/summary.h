// The results of a campaign: for a person, as JUnit XML, and for a pull request.
#pragma once

#include "tool/fuzz/folder.h"

char *summarise_campaign(const struct campaign *campaign);
bool write_campaign_junit(struct campaign *campaign, const char *path);
bool append_campaign_markdown(struct campaign *campaign, const char *path);
