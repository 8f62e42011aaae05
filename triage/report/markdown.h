#pragma once

#include "triage/group.h"

// A bug report on a triage group, for a person to read over and file. The caller frees it.
char *markdown_draft(const BugGroup *group, const char *backend);
