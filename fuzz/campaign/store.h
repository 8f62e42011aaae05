// The files of a campaign's findings, unsorted faults and doubts.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// Makes `buckets` agree with the findings in `out`, which the user may have added to or cleared.
void store_scan_findings(const char *out, json_t *buckets);
// Saves a worker's finding, unless its bucket has one that is no larger.
bool store_finding(const char *out, json_t *buckets, const json_t *message, double seconds,
                   GError **error);
// Saves a worker's doubt, up to a limit.
bool store_doubt(const char *out, const json_t *message, GError **error);
// Saves a fault that a worker held. Returns the path, which the caller frees.
char *store_unsorted(const char *out, const json_t *message, GError **error);
