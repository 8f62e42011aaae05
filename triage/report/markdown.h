#pragma once

#include "verify/result/result.h"

// A bug report on a triage group, for a person to read over and file. The caller frees it.
char *markdown_draft(json_t *group, const char *backend);
