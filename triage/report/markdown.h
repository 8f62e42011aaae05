#pragma once

#include "triage/gate.h"
#include "triage/group.h"

// A bug report on a triage group, for a person to read over and file. The caller frees it.
char *markdown_draft(const BugGroup *group, const char *backend);
// The answer, for a pull request. The caller frees it.
char *markdown_answer(const Gate *gate);
