// The HTML page, the drafts of bug reports, and JUnit. Nothing here sends anything anywhere.
#pragma once

#include "triage/report/data.h"

// A test for each rule, case and group, which fails only if its fault is new. The caller frees it.
char *report_junit(const ReportData *data);

// Writes one HTML page that needs no other file, and in the folder `drafts` (may be NULL) a
// Markdown draft for each group.
bool report_write(const ReportData *data, const char *page, const char *drafts, GError **error);
