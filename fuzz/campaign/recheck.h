// A campaign that resumes may have a newer backend. A bucket whose finding is fixed must not take a
// new bug for a repeat.
#pragma once

#include "fuzz/campaign/campaign.h"

// Runs the finding of each bucket. One that no longer fails gets "fixed", and forgets its causes
// and its size, so that the next fault with its name is saved and is new.
void recheck_buckets(json_t *buckets, const CampaignOptions *options);
