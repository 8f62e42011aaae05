#pragma once

#include "fuzz/triage/classify.h"

// What there is to know about a group, as new members for it. Past the desk's deadline it makes do
// with less. `releases` are from releases_find.
json_t *group_study(const Desk *desk, const json_t *group, json_t *releases);
