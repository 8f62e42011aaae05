// campaign.json, which a campaign writes and the report reads: tables of counts by name.
#pragma once

#include "triage/layout.h"

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

enum { CAMPAIGN_FORMAT = 1 };

// That of the folder `out`. Refuses a newer format.
json_t *campaign_read(const char *out, GError **error);
// Brings the summary's counts of opcodes up to date.
void campaign_count_opcodes(json_t *record);

// Adds `amount` to the integer under `key`, which may be missing.
void json_add(json_t *object, const char *key, json_int_t amount);
// The same for each of `amounts`. `totals` gets no new key once it has `most_keys`.
void json_add_all(json_t *totals, json_t *amounts, size_t most_keys);
