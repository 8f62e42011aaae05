// What a dossier becomes. Nothing here sends anything anywhere.
#pragma once

#include "fuzz/report/dossier.h"

// A test for each rule, case and group, which fails only if its fault is new. The caller frees it.
char *report_junit(const Dossier *dossier);

// Writes one HTML page that needs no other file, and in the folder `drafts` (may be NULL) a
// Markdown draft for each group.
bool report_write(const Dossier *dossier, const char *page, const char *drafts, GError **error);
